/** Generates meshes away from the page's thread, so that a huge plant cannot freeze it. */
import { type DetailDesc, loadSward, type MeshBuffers, type MeshDesc, type SectionTexture } from 'sward';
import { messageOf } from '../page/dom.ts';

/** An index in the chain of levels of detail, or its end. */
export type Level = number | 'billboard';

/** What `sward plant` would be given. */
export interface Recipe {
    preset: string;
    /** In the form of --set. */
    overrides: string[];
    textures: boolean;
}

export interface Model {
    level: Level;
    /** The budget that gives this level, or 0 for none. */
    budget: number;
    triangles: number;
    height: number;
    /** It is left out if the mesh has too many triangles to draw. */
    drawing?: Drawing;
}

/** A copy of a mesh, with the texture of each section. */
export interface Drawing {
    buffers: MeshBuffers;
    textures: (SectionTexture | undefined)[];
}

const loading = loadSward();
let sward: Awaited<typeof loading>;

function descOf({ preset, overrides }: Recipe): MeshDesc {
    return sward.meshOverride(sward.meshPreset({}, preset), overrides);
}

function planChain(recipe: Recipe): { budgets: number[]; hasBillboard: boolean } {
    const chain = sward.meshLodChain(descOf(recipe), { textures: recipe.textures });
    return { budgets: [0, ...chain.triangles.slice(1, chain.count)], hasBillboard: chain.has_billboard };
}

function detailOf({ textures }: Recipe, level: Level, budget: number): Partial<DetailDesc> {
    return { textures, triangles: budget, billboard: level === 'billboard' };
}

function build(recipe: Recipe, level: Level, budget: number, mostTriangles: number): Model {
    using mesh = sward.meshCreate(descOf(recipe), detailOf(recipe, level, budget));
    const buffers = mesh.buffers();
    const triangles = buffers.indices.length / 3;
    const textures = buffers.sections.map((_, index) => mesh.texture(index));
    const drawing = triangles <= mostTriangles ? { buffers, textures } : undefined;
    return { level, budget, triangles, height: buffers.height, drawing };
}

const jobs = {
    /** Builds one level, or the last before the billboard if the chain is shorter than that. */
    level(recipe: Recipe, level: Level, mostTriangles: number): Model {
        if (level === 0 || level === 'billboard') return build(recipe, level, 0, mostTriangles);
        const budgets = planChain(recipe).budgets.slice(0, level + 1);
        return build(recipe, budgets.length - 1, budgets.at(-1) ?? 0, mostTriangles);
    },

    chain(recipe: Recipe, mostTriangles: number): Model[] {
        const { budgets, hasBillboard } = planChain(recipe);
        const levels = budgets.map((budget, level) => build(recipe, level, budget, mostTriangles));
        return hasBillboard ? [...levels, build(recipe, 'billboard', 0, mostTriangles)] : levels;
    },

    /** Returns the files of an export, by their names. */
    files(recipe: Recipe, level: Level, budget: number, name: string, extension: string) {
        using mesh = sward.meshCreate(descOf(recipe), detailOf(recipe, level, budget));
        return sward.capture((storage) => mesh.write(name, { path: `${name}.${extension}`, storage }));
    },
};

export type Jobs = typeof jobs;

addEventListener('message', async ({ data, ports: [reply] }) => {
    try {
        sward = await loading;
        reply?.postMessage({ result: Reflect.apply(jobs[data.job as keyof Jobs], jobs, data.args) });
    } catch (error) {
        reply?.postMessage({ error: messageOf(error) });
    }
});
