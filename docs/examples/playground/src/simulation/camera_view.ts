import { ON_GROUND, SwardError, type Vec2, type ViewId, type World } from 'sward';

const NAME = "the playground's camera";
/** The view takes the first of these radii that shows no more than MOST_SHOWN plants. */
const RADII = [120, 90, 64, 48, 32, 24, 16, 8, 4];
const MOST_SHOWN = 150_000;

/**
 * Shows the tiled plants round the camera. Its calls go into the input log like any others. They are not the
 * timeline's actions, because a view never affects play, and so looking about in the past keeps the future.
 */
export class CameraView {
    readonly radius: number;
    readonly #world: World;

    constructor(world: World) {
        this.#world = world;
        this.radius = RADII.find((radius) => this.#plantsWithin(radius) <= MOST_SHOWN) ?? 1;
    }

    /** Moves the view in the next step, if the camera has strayed from its middle. */
    follow(focus: Vec2): void {
        const id = this.#find();
        if (id === undefined) this.#world.viewAdd(this.#viewAt(focus));
        else if (this.#distanceTo(id, focus) > 0.1) this.#world.viewUpdate(id, this.#viewAt(focus));
    }

    /** Moves the view with no step, as only a new view can. The tiles that it leaves stay until there is one. */
    jump(focus: Vec2): void {
        const id = this.#find();
        if (id !== undefined) {
            const isFull = this.#world.column('plants.id').length > 4 * MOST_SHOWN;
            if (isFull || this.#distanceTo(id, focus) < 0.3) return;
            this.#world.viewRemove(id);
        }
        this.#world.viewAdd(this.#viewAt(focus));
    }

    #viewAt({ x, z }: Vec2) {
        return { name: NAME, position: { x, y: ON_GROUND, z }, radius: this.radius };
    }

    /** In radii. */
    #distanceTo(id: ViewId, focus: Vec2): number {
        const { x, z } = this.#world.viewGet(id).position;
        return Math.hypot(focus.x - x, focus.z - z) / this.radius;
    }

    /** A checkpoint may hold another id for the view, or no view, so it goes by its name. */
    #find(): ViewId | undefined {
        try {
            return this.#world.viewFind(NAME);
        } catch (error) {
            if (error instanceof SwardError) return undefined;
            throw error;
        }
    }

    /** Has sward estimate a view that starts later, and so makes no plants. */
    #plantsWithin(radius: number): number {
        const before = this.#world.tileSummaryGet().view_rows;
        const id = this.#world.viewAdd({ position: { x: 0, y: 0, z: 0 }, radius, start: 1 });
        const after = this.#world.tileSummaryGet().view_rows;
        this.#world.viewRemove(id);
        return Number(after - before);
    }
}
