/** The plants that the user can start from. */
import { list, type MeshDesc, type Sward } from 'sward';
import type { Catalog, Values } from './parameters.ts';

export interface Preset {
    name: string;
    type: string;
    /** The value of each parameter of its generator. */
    values: Values;
    /** The built-in species that has its mesh, or else one of its type. */
    base: string;
    isMeshOfBase: boolean;
}

/** Lists the schema's presets, without those that are other names for an earlier one. */
export function listPresets(sward: Sward, catalog: Catalog): Preset[] {
    const valuesOf = (mesh: MeshDesc | undefined): Values =>
        new Map(list((i) => sward.meshParameter(mesh, i)).map(({ key, value }) => [key, JSON.parse(value)]));
    const textOf = (mesh: MeshDesc | undefined): string => JSON.stringify([...valuesOf(mesh)]);
    const species = catalog.builtInSpecies.map((name) => ({ name, mesh: sward.speciesBase({}, name).mesh }));

    const presets = new Map<string, Preset>();
    for (const name of catalog.presets) {
        const mesh = sward.meshPreset({}, name);
        const text = textOf(mesh);
        const owner = species.find((builtIn) => textOf(builtIn.mesh) === text);
        const base = owner ?? species.find((builtIn) => builtIn.mesh?.type === mesh.type);
        if (base && !presets.has(text))
            presets.set(text, {
                name,
                type: mesh.type,
                values: valuesOf(mesh),
                base: base.name,
                isMeshOfBase: !!owner,
            });
    }
    return [...presets.values()];
}
