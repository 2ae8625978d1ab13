const FEWEST = 150_000;
/** In seconds. The first is above 1 / 30, the rate to which a browser may hold a page to save power. */
const [SLOW_FRAME, FAST_FRAME] = [0.04, 0.02];

/** Trades the plants' detail for a smooth picture on a slow GPU. */
export class TriangleBudget {
    readonly full: number;
    #current: number;

    constructor(full: number) {
        this.full = full;
        this.#current = full;
    }

    /** Returns the triangles for the next frame, given how long the last one took. */
    after(seconds: number): number {
        if (seconds > SLOW_FRAME) this.#current *= 1 - Math.min(seconds, 0.3);
        else if (seconds < FAST_FRAME) this.#current *= 1.002;
        this.#current = Math.min(Math.max(this.#current, FEWEST), this.full);
        return Math.round(this.#current);
    }
}
