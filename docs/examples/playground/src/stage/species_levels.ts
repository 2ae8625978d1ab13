import type { DetailDesc, SpeciesDesc, Sward } from 'sward';
import type { Environment } from './material.ts';
import { PlantBatch } from './plant_batch.ts';

/**
 * From this height in metres, a plant has textures, a billboard and a shadow. A lower one has none of them,
 * and is darker toward its root instead.
 */
export const TALL = 2.5;
const MOST_TRIANGLES = 24_000;
const TEXTURE_SIZE = 128;

/** Makes a batch for each of a species' levels of detail, from the finest to the coarsest. */
export function createLevels(sward: Sward, species: SpeciesDesc, environment: Environment): PlantBatch[] {
    const { height, mesh: desc = sward.meshPreset({}, 'grass') } = species;
    const isTall = height >= TALL;
    const finest = { height, triangles: MOST_TRIANGLES, textures: isTall, texture_size: TEXTURE_SIZE };
    const create = (detail: Partial<DetailDesc>): PlantBatch => {
        using mesh = sward.meshCreate(desc, { ...finest, ...detail });
        return new PlantBatch(mesh, environment, isTall);
    };
    const { count, triangles, min_triangles } = sward.meshLodChain(desc, finest);
    const budgets = triangles.slice(0, count);
    const last = isTall
        ? { billboard: true, triangles: 0 }
        : { triangles: Math.max(Math.min(...budgets) >> 2, min_triangles) };
    return [...budgets.map((triangles) => create({ triangles })), create(last)];
}
