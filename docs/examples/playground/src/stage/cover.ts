import type { Block, Sward } from 'sward';
import { DataTexture, LinearFilter, LinearMipmapLinearFilter } from 'three';
import type { Frame } from './frame.ts';
import type { Environment } from './material.ts';
import type { Patch } from './patch.ts';

const TEXELS = 192;
const LEAST_TEXEL = 0.4;
/** So many plants in a square metre shade the ground fully. */
const DENSE = 6;

/** A map of the plants from above, from which the ground takes its scorch, its stubble and the light of fires. */
export class Cover {
    readonly #environment: Environment;
    readonly #block: Block;
    readonly #bytes = new Uint8ClampedArray(4 * TEXELS * TEXELS);
    readonly #texture = new DataTexture(new Uint8Array(this.#bytes.buffer), TEXELS, TEXELS);

    constructor(sward: Sward, environment: Environment) {
        this.#environment = environment;
        this.#block = sward.allocate(4 * this.#bytes.length);
        this.#texture.magFilter = LinearFilter;
        this.#texture.minFilter = LinearMipmapLinearFilter;
        this.#texture.generateMipmaps = true;
        environment.cover.value = this.#texture;
    }

    update({ world }: Frame, { min, max }: Patch): void {
        const side = Math.max(max.x - min.x, max.z - min.z, LEAST_TEXEL * TEXELS);
        world.textureFill({
            buffer: this.#block.view(Float32Array),
            stride: 16,
            width: TEXELS,
            height: TEXELS,
            min,
            max: { x: min.x + side, z: min.z + side },
            scorch: 0,
            flame: 4,
            cut: 8,
            plants: 12,
        });
        const floats = this.#block.view(Float32Array);
        const perPlant = 255 / (DENSE * (side / TEXELS) ** 2);
        for (let i = 0; i < floats.length; i++)
            this.#bytes[i] = (floats[i] ?? 0) * (i % 4 === 3 ? perPlant : 255);
        this.#texture.needsUpdate = true;
        this.#environment.coverArea.value.set(min.x, min.z, 1 / side, 1 / side);
    }

    dispose(): void {
        this.#block.dispose();
        this.#texture.dispose();
    }
}
