import { Group } from 'three';
import type { Environment } from './material.ts';
import { Sprites } from './sprites.ts';
import { Strokes } from './strokes.ts';

/**
 * What fire, blasts, rain and overlays are drawn with. No particle is kept from frame to frame: each is worked
 * out from its source and the time, so that going back in time shows the same picture.
 */
export class Effects extends Group {
    readonly smoke: Sprites;
    readonly fireballs: Sprites;
    readonly flames: Sprites;
    readonly glows: Sprites;
    readonly streaks: Strokes;
    readonly marks: Strokes;
    readonly #batches: (Sprites | Strokes)[];

    constructor(environment: Environment) {
        super();
        this.smoke = new Sprites('SMOKE', environment);
        this.fireballs = new Sprites('FIREBALL', environment);
        this.flames = new Sprites('FLAME', environment);
        this.glows = new Sprites('GLOW', environment);
        this.streaks = new Strokes(environment, false);
        this.marks = new Strokes(environment, true);
        this.#batches = [this.smoke, this.fireballs, this.flames, this.glows, this.streaks, this.marks];
        this.add(...this.#batches);
    }

    flush({ clientWidth, clientHeight }: HTMLCanvasElement): void {
        this.streaks.viewport.set(clientWidth, clientHeight);
        this.marks.viewport.set(clientWidth, clientHeight);
        for (const batch of this.#batches) batch.flush();
    }

    override dispose(): void {
        for (const batch of this.#batches) batch.dispose();
    }
}
