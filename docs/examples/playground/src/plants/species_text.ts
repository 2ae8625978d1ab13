/** Writes a plant as a scene and the command line take it. */

import type { Model, Recipe } from './mesh_worker.ts';
import type { Value, Values } from './parameters.ts';
import type { Preset } from './presets.ts';

interface Tree {
    [key: string]: Tree | Value;
}

export interface Species {
    name: string;
    preset: Preset;
    /** What differs from the preset, and from its base. */
    mesh: Values;
    sway: Values;
    /** The heights of its mesh and of its base, in metres. */
    height: number;
    baseHeight: number;
}

/** A scene scales a mesh to its species' height. Within this fraction, the base's height will do. */
const HEIGHT_TOLERANCE = 0.1;

/** Returns a scene that has only this species. */
export function speciesJson({ name, preset, mesh, sway, height, baseHeight }: Species): string {
    const species: Tree = { base: preset.base };
    if (Math.abs(height / baseHeight - 1) > HEIGHT_TOLERANCE) species.height = Number(height.toPrecision(3));
    for (const [path, value] of sway) put(species, path, value);
    if (!preset.isMeshOfBase) put(species, 'mesh.preset', preset.name);
    for (const [path, value] of mesh) put(species, `mesh.${path}`, value);
    const text = JSON.stringify({ species: { [name]: species } }, null, 2);
    // Each vector goes on one line. A string cannot match, since its line breaks are escaped.
    return `${text.replaceAll(/\[\n[^\]]*\]/g, (vector) => `[${JSON.parse(vector).join(', ')}]`)}\n`;
}

function put(tree: Tree, path: string, value: Value): void {
    const [key = '', ...rest] = path.split('.');
    if (rest.length === 0) {
        tree[key] = value;
    } else {
        tree[key] ??= {};
        put(tree[key] as Tree, rest.join('.'), value);
    }
}

export function overridesOf(mesh: Values): string[] {
    return [...mesh].map(([path, value]) => `${path}=${JSON.stringify(value)}`);
}

/** Returns the command that writes the same file as a download. */
export function commandLine({ preset, overrides, textures }: Recipe, model: Model, file: string): string {
    return [
        `sward plant ${preset}`,
        ...overrides.map((override) => `--set ${/[["]/.test(override) ? `'${override}'` : override}`),
        ...(textures ? ['--textures'] : []),
        ...(model.budget ? [`--triangles ${model.budget}`] : []),
        ...(model.level === 'billboard' ? ['--billboard'] : []),
        `-o ${file}`,
    ].join(' ');
}
