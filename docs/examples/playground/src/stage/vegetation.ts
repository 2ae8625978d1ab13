import { type Block, BURNING, type Sward, type World } from 'sward';
import { Frustum, Group, Matrix4, Sphere } from 'three';
import { CLASS_COUNT, type Crowd, classOf, fitBudget } from './detail.ts';
import type { Frame } from './frame.ts';
import type { Environment } from './material.ts';
import { PLANT, type PlantBatch } from './plant_batch.ts';
import { random } from './random.ts';
import { createLevels, TALL } from './species_levels.ts';

/** sward writes the id, the species and the state of fire where a batch keeps values of its own. */
const [ID, SPECIES, FIRE] = [PLANT.tint, PLANT.burning, PLANT.widening];
const LAYOUT = {
    stride: 4 * PLANT.length,
    position: 4 * PLANT.position,
    scale: 4 * PLANT.scale,
    bend: 4 * PLANT.bend,
    fall: 4 * PLANT.fall,
    dissolve: 4 * PLANT.dissolve,
    rotation: 4 * PLANT.rotation,
    stubble: 4 * PLANT.stubble,
    id: 4 * ID,
    species: 4 * SPECIES,
    fire: 4 * FIRE,
};

/** The class of a plant that is out of view. */
const UNSEEN = 255;
/** How far a plant and its shadow reach, as a multiple of its height. */
const REACH = 2.5;
/** Where plants are thinned out, the rest grow wider by up to this factor, and cover the same ground. */
const MOST_WIDENING = 3;
/** Tall plants stand out against the sky, so they get the detail of ones that are this much larger. */
const PROMINENCE = 1.6;

interface Species extends Crowd {
    height: number;
    levels: PlantBatch[];
}

/** Draws a world's plants: those in view, at the levels of detail that a budget allows. */
export class Vegetation extends Group {
    readonly drawn = { plants: 0, triangles: 0 };
    readonly #sward: Sward;
    readonly #environment: Environment;
    /** By id, and in the order in which they were first met. */
    readonly #species: Species[] = [];
    readonly #crowds: Species[] = [];
    readonly #frustum = new Frustum();
    readonly #projection = new Matrix4();
    readonly #bounds = new Sphere();
    #block: Block;
    #classes = new Uint8Array();

    constructor(sward: Sward, environment: Environment) {
        super();
        this.#sward = sward;
        this.#environment = environment;
        this.#block = sward.allocate(LAYOUT.stride);
    }

    update(frame: Frame, budget: number): void {
        const count = this.#fill(frame);
        this.#classify(frame, count);
        fitBudget(this.#crowds, budget);
        this.#deal(count, budget);
    }

    override dispose(): void {
        this.removeFromParent();
        this.#block.dispose();
        for (const { levels } of this.#crowds) for (const batch of levels) batch.dispose();
    }

    /** Has sward write every live plant to the block, and returns their number. */
    #fill({ world, blend }: Frame): number {
        const count = world.column('plants.id').length;
        if (count > this.#classes.length) {
            this.#classes = new Uint8Array(Math.ceil(1.25 * count));
            this.#block.dispose();
            this.#block = this.#sward.allocate(this.#classes.length * LAYOUT.stride);
        }
        const buffer = this.#block.view(Float32Array);
        return world.instancesFill({ ...LAYOUT, buffer, capacity: count, blend });
    }

    #meet(world: World, id: number): Species {
        const desc = world.speciesGet(id) ?? this.#sward.speciesDefaults();
        const species = {
            height: desc.height,
            levels: createLevels(this.#sward, desc, this.#environment),
            counts: new Uint32Array(CLASS_COUNT),
            level: new Uint8Array(CLASS_COUNT),
            share: new Float32Array(CLASS_COUNT),
        };
        this.#species[id] = species;
        this.#crowds.push(species);
        this.add(...species.levels);
        return species;
    }

    /** Finds the class of each plant's apparent size, and counts the plants in each. */
    #classify({ world, camera, focalLength }: Frame, count: number): void {
        this.#projection.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
        this.#frustum.setFromProjectionMatrix(this.#projection);
        for (const { counts } of this.#crowds) counts.fill(0);
        const bounds = this.#bounds;
        let [floats, words] = this.#views();

        for (let row = 0, at = 0; row < count; row++, at += PLANT.length) {
            const id = words[at + SPECIES] ?? 0;
            let species = this.#species[id];
            if (!species) {
                species = this.#meet(world, id);
                // Making meshes may have grown the memory, which empties its views.
                [floats, words] = this.#views();
            }
            const height = species.height * (floats[at + PLANT.scale] ?? 0);
            bounds.center.fromArray(floats, at + PLANT.position);
            bounds.radius = REACH * height;
            this.#classes[row] = UNSEEN;
            if (!this.#frustum.intersectsSphere(bounds)) continue;
            const pixels = (focalLength * height) / bounds.center.distanceTo(camera.position);
            const size = classOf(
                species.height >= TALL ? PROMINENCE * pixels : pixels,
                random(words[at + ID] ?? 0, 1),
            );
            this.#classes[row] = size;
            species.counts[size] = (species.counts[size] ?? 0) + 1;
        }
    }

    /** Hands each plant that is to be drawn to the batch of its level. */
    #deal(count: number, budget: number): void {
        const [floats, words] = this.#views();
        let [plants, triangles] = [0, 0];
        for (let row = 0, at = 0; row < count; row++, at += PLANT.length) {
            const size = this.#classes[row] ?? UNSEEN;
            const species = this.#species[words[at + SPECIES] ?? 0];
            if (size === UNSEEN || !species) continue;
            const id = words[at + ID] ?? 0;
            const share = species.share[size] ?? 0;
            const batch = species.levels[species.level[size] ?? 0];
            if (random(id, 2) >= share || !batch || triangles + batch.triangles > budget) continue;
            const isBurning = ((words[at + FIRE] ?? 0) & 0xff) === BURNING;
            batch.push(floats, at, random(id, 3), isBurning, Math.min(1 / Math.sqrt(share), MOST_WIDENING));
            plants++;
            triangles += batch.triangles;
        }
        for (const { levels } of this.#crowds) for (const batch of levels) batch.flush();
        Object.assign(this.drawn, { plants, triangles });
    }

    #views(): [Float32Array, Uint32Array] {
        return [this.#block.view(Float32Array), this.#block.view(Uint32Array)];
    }
}
