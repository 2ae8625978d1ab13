import type { Vec2 } from 'sward';
import { MathUtils, type PerspectiveCamera, Vector3 } from 'three';

const { clamp, degToRad } = MathUtils;

const DEGREES_PER_PIXEL = 0.25;
const PIXELS_PER_KEY = 24;
const ARROWS: Record<string, [number, number]> = {
    ArrowLeft: [1, 0],
    ArrowRight: [-1, 0],
    ArrowUp: [0, 1],
    ArrowDown: [0, -1],
};
const ZOOM_KEYS: Record<string, number> = { '+': 0.85, '=': 0.85, '-': 1 / 0.85 };

/** Where a camera is. Angles are in degrees. */
export interface Viewpoint {
    /** The point that it circles, which by default is on the ground. */
    focus: Vec2 & { y?: number };
    distance: number;
    /** The direction that it faces, as sward gives directions: 0 is +X, and 90 is -Z. */
    heading: number;
    /** How far it looks down. */
    pitch: number;
}

/** The land that a camera stays over. */
export interface Floor {
    min: Vec2;
    max: Vec2;
    heightAt(x: number, z: number): number;
}

/** Moves a camera round a focus, by pointer, touch and keys. */
export class Orbit {
    readonly focus = new Vector3();
    distance = 10;
    heading = 90;
    pitch = 20;
    /** Whether the left button and a single finger orbit. The other gestures always work. */
    primary = true;
    floor: Floor | undefined;
    onChange = (): void => {};

    readonly #canvas: HTMLCanvasElement;
    readonly #camera: PerspectiveCamera;
    readonly #pointers = new Map<number, PointerEvent>();
    readonly #listening = new AbortController();

    constructor(canvas: HTMLCanvasElement, camera: PerspectiveCamera) {
        this.#canvas = canvas;
        this.#camera = camera;
        const options = { signal: this.#listening.signal, passive: false };
        canvas.style.touchAction = 'none';
        canvas.addEventListener('pointerdown', (event) => this.#press(event), options);
        canvas.addEventListener('pointermove', (event) => this.#drag(event), options);
        for (const type of ['pointerup', 'pointercancel'] as const)
            canvas.addEventListener(type, (event) => this.#pointers.delete(event.pointerId), options);
        canvas.addEventListener('wheel', (event) => this.#roll(event), options);
        canvas.addEventListener('keydown', (event) => this.#type(event), options);
        canvas.addEventListener('contextmenu', (event) => event.preventDefault(), options);
        this.set({});
    }

    set({
        focus,
        distance = this.distance,
        heading = this.heading,
        pitch = this.pitch,
    }: Partial<Viewpoint>): void {
        const { floor } = this;
        if (focus) {
            const x = floor ? clamp(focus.x, floor.min.x, floor.max.x) : focus.x;
            const z = floor ? clamp(focus.z, floor.min.z, floor.max.z) : focus.z;
            this.focus.set(x, focus.y ?? floor?.heightAt(x, z) ?? this.focus.y, z);
        }
        this.distance = clamp(distance, floor ? 2 : 0.05, 3000);
        this.heading = heading;
        this.pitch = clamp(pitch, 2, 89);

        const { position } = this.#camera;
        position.setFromSphericalCoords(this.distance, degToRad(90 - this.pitch), degToRad(heading - 90));
        position.add(this.focus);
        if (floor) position.y = Math.max(position.y, floor.heightAt(position.x, position.z) + 1);
        this.#camera.lookAt(this.focus);
        // From low down, it looks a little over the focus, to show more sky than ground.
        if (floor) this.#camera.rotateX(degToRad(8 * Math.max(1 - this.pitch / 40, 0)));
        this.#camera.updateMatrixWorld();
        this.onChange();
    }

    dispose(): void {
        this.#listening.abort();
    }

    #turn(right: number, down: number): void {
        this.set({
            heading: this.heading - right * DEGREES_PER_PIXEL,
            pitch: this.pitch + down * DEGREES_PER_PIXEL,
        });
    }

    /** Drags the ground by so many pixels. */
    #pan(right: number, down: number): void {
        const metres = this.distance / this.#canvas.clientHeight;
        const [cos, sin] = [Math.cos(degToRad(this.heading)), Math.sin(degToRad(this.heading))];
        const x = this.focus.x + metres * (down * cos - right * sin);
        const z = this.focus.z - metres * (down * sin + right * cos);
        this.set({ focus: { x, z } });
    }

    #zoom(factor: number): void {
        this.set({ distance: this.distance * factor });
    }

    #press(event: PointerEvent): void {
        this.#pointers.set(event.pointerId, event);
        this.#canvas.setPointerCapture(event.pointerId);
    }

    #drag(event: PointerEvent): void {
        const last = this.#pointers.get(event.pointerId);
        if (!last) return;
        this.#pointers.set(event.pointerId, event);
        const [right, down] = [event.clientX - last.clientX, event.clientY - last.clientY];
        const other = [...this.#pointers.values()].find((pointer) => pointer !== event);
        if (other) {
            const gap = ({ clientX, clientY }: PointerEvent): number =>
                Math.hypot(clientX - other.clientX, clientY - other.clientY) + 1;
            this.#zoom(gap(last) / gap(event));
            this.#pan(right / 2, down / 2);
        } else if (event.shiftKey || event.buttons & 4) this.#pan(right, down);
        else if (this.primary || event.buttons & 2) this.#turn(right, down);
    }

    #roll(event: WheelEvent): void {
        event.preventDefault();
        this.#zoom(Math.exp(clamp(event.deltaY, -200, 200) / 800));
    }

    #type(event: KeyboardEvent): void {
        const [arrow, zoom] = [ARROWS[event.key], ZOOM_KEYS[event.key]];
        if (event.ctrlKey || event.metaKey || event.altKey) return;
        if (zoom) this.#zoom(zoom);
        else if (!arrow) return;
        else if (event.shiftKey) this.#turn(arrow[0] * PIXELS_PER_KEY, arrow[1] * PIXELS_PER_KEY);
        else this.#pan(arrow[0] * PIXELS_PER_KEY, arrow[1] * PIXELS_PER_KEY);
        event.preventDefault();
    }
}
