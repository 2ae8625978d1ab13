import { DoubleSide, PlaneGeometry, type Vector3Like } from 'three';
import { Batch } from './batch.ts';
import { createMaterial, type Environment } from './material.ts';
import sprite from './shaders/sprite.glsl';

/** The kinds that shaders/sprite.glsl draws, from the back to the front. */
const KINDS = ['SMOKE', 'FIREBALL', 'FLAME', 'GLOW'] as const;

/** Pictures that face the camera. */
export class Sprites extends Batch {
    constructor(kind: (typeof KINDS)[number], environment: Environment) {
        super(['place', 'look']);
        this.renderOrder = 1 + KINDS.indexOf(kind);
        this.addShape(
            new PlaneGeometry(2, 2),
            createMaterial(environment, sprite, {
                defines: { [kind]: true },
                side: DoubleSide,
                forceSinglePass: true,
                transparent: true,
                premultipliedAlpha: true,
                depthWrite: false,
            }),
        );
    }

    /**
     * `size` is a radius, or a flame's height. `seed` and `opacity` go from 0 to 1. `tone` is how pale smoke is,
     * how hot a fireball is, or how far a flame leans to the right of the picture.
     */
    push({ x, y, z }: Vector3Like, size: number, seed: number, opacity: number, tone = 0): void {
        const at = this.next();
        this.put(at, x, y, z, size);
        this.put(at + 4, seed, opacity, tone, 0);
    }
}
