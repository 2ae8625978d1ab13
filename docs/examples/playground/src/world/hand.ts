import type { Vec2 } from 'sward';
import type { Tool } from '../simulation/tools.ts';
import type { Theatre } from './theatre.ts';

/** Holds a tool, and uses it under the pointer or, while Enter is down, at the camera's focus. */
export class Hand {
    readonly #theatre: Theatre;
    #tool: Tool | undefined;
    #color = '';
    /** During a stroke, where the tool was last used. */
    #last: Vec2 | undefined;

    constructor(theatre: Theatre) {
        this.#theatre = theatre;
        const { canvas } = theatre;
        canvas.addEventListener('pointerdown', (event) => this.#onPointerDown(event));
        canvas.addEventListener('pointermove', (event) => this.#onPointerMove(event));
        canvas.addEventListener('pointerleave', () => this.#aim(undefined));
        canvas.addEventListener('focus', () => this.#refreshCursor());
        canvas.addEventListener('keydown', (event) => this.#onKeyDown(event));
        canvas.addEventListener('keyup', ({ key }) => key === 'Enter' && this.#release());
        for (const type of ['pointerup', 'pointercancel', 'blur'])
            canvas.addEventListener(type, () => this.#release());
    }

    /** With no tool, the pointer orbits. */
    take(tool: Tool | undefined, color = ''): void {
        const { canvas, stage } = this.#theatre;
        [this.#tool, this.#color] = [tool, color];
        stage.orbit.primary = !tool;
        canvas.style.cursor = tool ? 'crosshair' : 'grab';
        this.#release();
        this.#refreshCursor();
    }

    /** Keeps the ring where it is. With none, someone who uses the keyboard gets one at the focus. */
    #refreshCursor(): void {
        const { canvas, stage } = this.#theatre;
        this.#aim(stage.cursor?.position ?? (canvas.matches(':focus-visible') ? this.#focus() : undefined));
    }

    #onPointerDown(event: PointerEvent): void {
        // A second finger turns a stroke into a move of the camera.
        this.#release();
        if (!this.#tool || !event.isPrimary || event.button !== 0 || event.shiftKey) return;
        this.#theatre.canvas.setPointerCapture(event.pointerId);
        this.#press(this.#theatre.stage.pick(event.clientX, event.clientY));
    }

    #onPointerMove(event: PointerEvent): void {
        if (this.#tool) this.#move(this.#theatre.stage.pick(event.clientX, event.clientY));
    }

    /** The stage has seen the key first, so an arrow has already moved the focus. */
    #onKeyDown({ key, repeat }: KeyboardEvent): void {
        if (key === 'Enter' && !repeat) this.#press(this.#focus());
        if (key.startsWith('Arrow')) this.#move(this.#focus());
    }

    #focus(): Vec2 {
        const { x, z } = this.#theatre.stage.orbit.focus;
        return { x, z };
    }

    #press(at: Vec2 | undefined): void {
        this.#aim(at);
        if (at) this.#use(at, at);
    }

    #move(to: Vec2 | undefined): void {
        const [from, tool] = [this.#last, this.#tool];
        this.#aim(to);
        if (tool && from && to && Math.hypot(to.x - from.x, to.z - from.z) >= tool.spacing)
            this.#use(to, from);
    }

    #release(): void {
        this.#last = undefined;
    }

    #use(to: Vec2, from: Vec2): void {
        const tool = this.#tool;
        this.#last = to;
        if (tool) this.#theatre.act((world) => tool.use(world, to, from));
    }

    #aim(position: Vec2 | undefined): void {
        const { stage } = this.#theatre;
        const cursor = position && this.#tool && { position, radius: this.#tool.radius, color: this.#color };
        if (cursor || stage.cursor) this.#theatre.wake();
        stage.cursor = cursor;
    }
}
