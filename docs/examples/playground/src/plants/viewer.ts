/** Draws the workshop's plant, or all its levels of detail in a row, as the wind bends it. */
import type { Vec2 } from 'sward';
import { MathUtils, Mesh } from 'three';
import { Orbit } from '../stage/orbit.ts';
import { PlantBatch } from '../stage/plant_batch.ts';
import { Scenery } from '../stage/scenery.ts';
import { Lawn } from './lawn.ts';
import type { Drawing } from './mesh_worker.ts';
import type { Sway } from './sway.ts';
import type { Draft, Workshop } from './workshop.ts';

/** The camera faces +X, with the sun behind it. A plant's front is +Z, so it is turned by YAW to face the camera. */
const VIEWPOINT = { heading: 0, pitch: 7 };
const YAW = -90;

/** How much of the picture's height and width the plants fill. The rest is for their sway and the overlay. */
const FILL = { height: 0.68, width: 0.88 };

/** How fast the camera follows a plant that grows, per second. It lags, so that the growth can be seen. */
const FOLLOW_RATE = 3;

/** A change of the bend that is too small to be worth a new picture. */
const STILL = 1e-4;

export class Viewer {
    readonly #canvas: HTMLCanvasElement;
    readonly #workshop: Workshop;
    readonly #sway: Sway;
    readonly #scenery: Scenery;
    readonly #orbit: Orbit;
    readonly #lawn: Lawn;
    #batches = new Map<Drawing, PlantBatch>();
    /** They are freed after the next picture, or their shaders would be compiled again for it. */
    readonly #retired: PlantBatch[] = [];
    #isWireframe = false;
    #showsAllLevels = false;
    /** The size of each plant, in metres. */
    #size = { width: 1, height: 1 };
    /** The distance that last fitted the plants. The user's zoom is relative to it. */
    #fitted = 0;
    #framedDraft: Draft | undefined;
    /** The bend in the last picture, unless something else has changed since. */
    #drawnBend: Vec2 | undefined;
    #lastTime = 0;

    constructor(canvas: HTMLCanvasElement, workshop: Workshop, sway: Sway) {
        this.#canvas = canvas;
        this.#workshop = workshop;
        this.#sway = sway;
        this.#scenery = new Scenery(canvas);
        this.#lawn = new Lawn(this.#scenery.environment);
        this.#scenery.scene.add(this.#lawn);
        this.#orbit = new Orbit(canvas, this.#scenery.camera);
        this.#orbit.set(VIEWPOINT);
        this.#orbit.onChange = () => this.#invalidate();
        workshop.addEventListener('change', () => this.#restock());
        // The canvas has no size while the other half of the page is on show.
        new ResizeObserver(() => {
            this.#invalidate();
            this.#scenery.renderer.setAnimationLoop(
                canvas.clientHeight > 0 ? (time) => this.#animate(time / 1000) : null,
            );
        }).observe(canvas);
    }

    setWireframe(isOn: boolean): void {
        this.#isWireframe = isOn;
        this.#invalidate();
    }

    setAllLevels(isOn: boolean): void {
        this.#showsAllLevels = isOn;
        this.#restock();
    }

    #invalidate(): void {
        this.#drawnBend = undefined;
    }

    /** Returns what to draw. A plant that is too large is replaced by its finest level that is not. */
    #drawings(): Drawing[] | undefined {
        const { built, chain, isChainStale } = this.#workshop;
        if (!built) return undefined;
        const levels = chain.flatMap(({ drawing }) => drawing ?? []);
        if (this.#showsAllLevels && !isChainStale && levels.length > 0) return levels;
        const drawing = built.model.drawing ?? (isChainStale ? undefined : levels[0]);
        if (!drawing) return undefined;
        // Until the other levels have been rebuilt, the old ones keep their places.
        return this.#showsAllLevels ? levels.toSpliced(0, 1, drawing) : [drawing];
    }

    #restock(): void {
        const drawings = this.#drawings();
        const old = this.#batches;
        const isStocked = drawings?.length === old.size && drawings.every((drawing) => old.has(drawing));
        if (!drawings?.[0] || isStocked) return;

        this.#batches = new Map(
            drawings.map((drawing) => [drawing, old.get(drawing) ?? this.#batchOf(drawing)]),
        );
        for (const [drawing, batch] of old)
            if (!this.#batches.has(drawing)) this.#retired.push(batch.removeFromParent());

        const { min, max } = drawings[0].buffers;
        const reach = Math.max(-min[0], max[0], -min[2], max[2]);
        this.#size = { width: 2 * reach, height: Math.max(max[1], reach / 10) };
        this.#invalidate();
    }

    #batchOf({ buffers, textures }: Drawing): PlantBatch {
        const mesh = { buffers: () => buffers, texture: (section: number) => textures[section] };
        const batch = new PlantBatch(mesh, this.#scenery.environment);
        this.#scenery.scene.add(batch);
        return batch;
    }

    #animate(time: number): void {
        const seconds = time - this.#lastTime;
        this.#lastTime = time;
        if (this.#canvas.clientHeight === 0 || this.#batches.size === 0) return;
        this.#follow(seconds);
        const bend = this.#sway.advance(seconds);
        const drawn = this.#drawnBend;
        if (!drawn || Math.hypot(bend.x - drawn.x, bend.z - drawn.z) > STILL) this.#draw(bend);
    }

    /** Moves the camera toward where the plants fit the picture, or puts it there for another preset. */
    #follow(seconds: number): void {
        const { width, height } = this.#size;
        const aspect = this.#canvas.clientWidth / this.#canvas.clientHeight;
        const span = Math.max(height / FILL.height, (width * this.#batches.size) / FILL.width / aspect);
        const fitting = span / 2 / Math.tan(MathUtils.degToRad(this.#scenery.camera.fov / 2)) + width / 4;
        const orbit = this.#orbit;
        if (this.#framedDraft !== this.#workshop.built?.draft) {
            this.#framedDraft = this.#workshop.built?.draft;
            this.#fitted = fitting;
            orbit.set({ focus: { x: 0, y: height / 2, z: 0 }, distance: fitting });
        } else if (Math.abs(fitting / this.#fitted - 1) > 0.02) {
            const share = 1 - Math.exp(-FOLLOW_RATE * seconds);
            const zoom = (fitting / this.#fitted) ** share;
            this.#fitted *= zoom;
            const y = MathUtils.lerp(orbit.focus.y, height / 2, share);
            orbit.set({ focus: { ...orbit.focus, y }, distance: orbit.distance * zoom });
        }
    }

    #draw(bend: Vec2): void {
        for (const [index, batch] of [...this.#batches.values()].entries()) {
            batch.showOne({ bend, yaw: YAW, z: (index - (this.#batches.size - 1) / 2) * this.#size.width });
            batch.traverse((part) => {
                if (part instanceof Mesh) part.material.wireframe = this.#isWireframe;
            });
        }
        this.#lawn.setBed(2 * this.#fitted);
        this.#scenery.render(this.#orbit.focus, this.#orbit.distance);
        for (const batch of this.#retired.splice(0)) batch.dispose();
        this.#drawnBend = bend;
    }
}
