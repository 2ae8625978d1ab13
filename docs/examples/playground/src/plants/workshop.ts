/** The plant that is being made: its parameters, and its meshes, which it rebuilds as they change. */
import { messageOf } from '../page/dom.ts';
import { Builder } from './builder.ts';
import type { Level, Model, Recipe } from './mesh_worker.ts';
import type { Parameter, Value, Values } from './parameters.ts';
import type { Preset } from './presets.ts';
import { Settings } from './settings.ts';
import { overridesOf } from './species_text.ts';
import type { Sway } from './sway.ts';

/** A mesh with more triangles than this is drawn only if the user insists. */
const MOST_TRIANGLES = 300_000;

/** The other levels of detail are built once nothing has changed for this many milliseconds. */
const CHAIN_DELAY = 200;

/** The changes to one preset. They are kept while another is on show. */
export interface Draft {
    preset: Preset;
    mesh: Settings;
    sway: Settings;
    baseHeight: number;
}

/** The last mesh that sward accepted, and what it was made from. */
export interface Built {
    draft: Draft;
    changes: Values;
    recipe: Recipe;
    model: Model;
}

/** It sends a "change" event when any of its public members changes. */
export class Workshop extends EventTarget {
    draft: Draft;
    built: Built | undefined;
    /** Every level of detail. It lags behind `built`, and is empty after another preset is chosen. */
    chain: Model[] = [];
    isChainStale = true;
    /** Why the chain could not be built, if it could not. */
    chainError = '';
    isBuilding = false;
    textures = true;
    readonly drafts: Draft[];
    readonly #sway: Sway;
    readonly #builder = new Builder();
    readonly #chainBuilder = new Builder();
    #level: Level = 0;
    #mostTriangles = MOST_TRIANGLES;
    #chainTimer = 0;

    constructor(presets: Preset[], sway: Sway, swayParameters: Parameter[]) {
        super();
        this.#sway = sway;
        this.drafts = presets.map((preset) => this.#draftOf(preset, swayParameters));
        this.draft = this.drafts[0] as Draft;
        this.choose(this.draft);
    }

    choose(draft: Draft): void {
        this.draft = draft;
        this.#level = 0;
        this.#mostTriangles = MOST_TRIANGLES;
        draft.sway.reapply();
        draft.mesh.reapply();
    }

    setLevel(level: Level): void {
        this.#level = level;
        this.draft.mesh.reapply();
    }

    setTextures(textures: boolean): void {
        this.textures = textures;
        this.draft.mesh.reapply();
    }

    /** Raises the limit to the size of the plant that is being held back. */
    drawAnyway(): void {
        this.#mostTriangles = this.built?.model.triangles ?? MOST_TRIANGLES;
        this.draft.mesh.reapply();
    }

    /** Exports what is on show. */
    files(
        { recipe, model }: Built,
        name: string,
        extension: string,
    ): Promise<Record<string, Uint8Array<ArrayBuffer>>> {
        return this.#builder.run('files', recipe, model.level, model.budget, name, extension);
    }

    #draftOf(preset: Preset, swayParameters: Parameter[]): Draft {
        const base = this.#sway.builtIn(preset.base);
        const swayValues = new Map(
            swayParameters.map(({ path }) => [path, Reflect.get(base, path) as Value]),
        );
        const draft: Draft = {
            preset,
            mesh: new Settings(preset.values, (changes) => this.#build(draft, changes)),
            sway: new Settings(swayValues, (changes) => this.#sway.setSpecies(preset.base, changes)),
            baseHeight: base.height,
        };
        for (const settings of [draft.mesh, draft.sway])
            settings.addEventListener('change', () => this.#notify());
        return draft;
    }

    async #build(draft: Draft, changes: Values): Promise<void> {
        const recipe = {
            preset: draft.preset.name,
            overrides: overridesOf(changes),
            textures: this.textures,
        };
        this.isBuilding = true;
        this.#notify();
        try {
            const model = await this.#builder.run('level', recipe, this.#level, this.#mostTriangles);
            if (draft !== this.draft) return;
            if (draft !== this.built?.draft) this.chain = [];
            if (JSON.stringify(recipe) !== JSON.stringify(this.built?.recipe)) this.#scheduleChain(recipe);
            this.built = { draft, changes, recipe, model };
        } finally {
            this.isBuilding = false;
        }
    }

    #scheduleChain(recipe: Recipe): void {
        this.isChainStale = true;
        this.#chainBuilder.cancel();
        clearTimeout(this.#chainTimer);
        this.#chainTimer = setTimeout(async () => {
            try {
                this.chain = await this.#chainBuilder.run('chain', recipe, MOST_TRIANGLES);
                this.chainError = '';
            } catch (error) {
                this.chain = [];
                this.chainError = messageOf(error);
            }
            this.isChainStale = false;
            this.#notify();
        }, CHAIN_DELAY);
    }

    #notify(): void {
        this.dispatchEvent(new Event('change'));
    }
}
