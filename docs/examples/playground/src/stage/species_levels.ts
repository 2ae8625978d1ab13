import type { SpeciesDesc, Sward } from 'sward';
import type { Environment } from './material.ts';
import { PlantBatch } from './plant_batch.ts';

/** Lower plants cast no shadows. They are darker toward the root instead. */
const LEAST_SHADOW_HEIGHT = 1.2;

/** Makes a batch for each of a species' levels of detail, from the finest to the coarsest. */
export function createLevels(sward: Sward, species: SpeciesDesc, environment: Environment): PlantBatch[] {
    const { height, mesh: desc = sward.meshPreset({}, 'grass') } = species;
    return [0, 1, 2].map((lod) => {
        using mesh = sward.meshCreate(desc, { height, lod });
        return new PlantBatch(mesh, environment, height >= LEAST_SHADOW_HEIGHT);
    });
}
