import type { World } from 'sward';
import { BufferGeometry, Group, Mesh, type ShaderMaterial } from 'three';
import { sampleLand } from './land_grid.ts';
import { createMaterial, type Environment } from './material.ts';
import type { Patch } from './patch.ts';
import ground from './shaders/ground.glsl';
import water from './shaders/water.glsl';

/** Draws a world's terrain and water, and hills round it. */
export class Land extends Group {
    readonly #ground: Mesh<BufferGeometry, ShaderMaterial>;
    readonly #water: Mesh<BufferGeometry, ShaderMaterial>;
    #sampled = '';

    constructor(environment: Environment) {
        super();
        this.#ground = new Mesh(new BufferGeometry(), createMaterial(environment, ground));
        this.#water = new Mesh(
            new BufferGeometry(),
            createMaterial(environment, water, { transparent: true }),
        );
        // After the plants, which hide much of it.
        this.#ground.renderOrder = 1;
        this.#water.frustumCulled = false;
        this.add(this.#ground, this.#water);
    }

    update(world: World, patch: Patch): void {
        const key = JSON.stringify(patch);
        if (key === this.#sampled) return;
        this.#sampled = key;
        this.#ground.geometry.dispose();
        this.#water.geometry.dispose();
        ({ ground: this.#ground.geometry, water: this.#water.geometry } = sampleLand(world, patch));
    }

    override dispose(): void {
        this.removeFromParent();
        for (const { geometry, material } of [this.#ground, this.#water]) {
            geometry.dispose();
            material.dispose();
        }
    }
}
