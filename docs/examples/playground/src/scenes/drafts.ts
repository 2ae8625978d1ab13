import type { Source } from '../simulation/simulation.ts';
import { EXAMPLES, fetchExample } from './examples.ts';
import { decodeScene, type Files, placeFiles } from './files.ts';
import { Shelf } from './shelf.ts';

/** A scene as the user has it. */
export interface Draft {
    name: string;
    /** What the editor holds, which may have mistakes. */
    text: string;
    /** What it held when the scene was opened. */
    original: string;
    /** The latest text that made a world. */
    lastGood?: string;
}

const MOST_FILE_BYTES = 256e6;

/** The examples and the user's own scenes, each with its edits and its files. */
export class Drafts {
    readonly #drafts: Shelf<Draft>;
    readonly #files: Shelf<Files>;
    readonly #exampleFiles = new Map<string, Files>();

    static async open(onFailure: () => void): Promise<Drafts> {
        return new Drafts(
            await Shelf.open('sward drafts', onFailure),
            await Shelf.open('sward files', onFailure),
        );
    }

    private constructor(drafts: Shelf<Draft>, files: Shelf<Files>) {
        this.#drafts = drafts;
        this.#files = files;
    }

    ownNames(): string[] {
        return this.#drafts.names().filter((name) => !EXAMPLES.has(name));
    }

    isEdited(name: string): boolean {
        const draft = this.#drafts.get(name);
        return draft?.text !== draft?.original;
    }

    /** `name` is that of an example, or one of `ownNames`. */
    async get(name: string): Promise<Draft> {
        if (!EXAMPLES.has(name)) return this.#drafts.get(name) as Draft;
        const { text, files } = await fetchExample(name);
        this.#exampleFiles.set(name, files);
        return { name, text, lastGood: text, ...this.#drafts.get(name), original: text };
    }

    save(draft: Draft): void {
        if (EXAMPLES.has(draft.name) && draft.text === draft.original) this.#drafts.delete(draft.name);
        else this.#drafts.set(draft.name, draft);
    }

    remove(name: string): void {
        this.#drafts.delete(name);
        this.#files.delete(name);
    }

    /** Tells whether a text is an example just as it is served, which is known to suit a browser. */
    isStock({ name, original }: Draft, text: string): boolean {
        return EXAMPLES.has(name) && text === original && !this.#files.get(name);
    }

    sourceOf(name: string, text: string): Source {
        const files = { ...this.#exampleFiles.get(name), ...this.#files.get(name) };
        return { name, text, files: placeFiles(text, files) };
    }

    /** Adds each scene among some files, and returns the first one's name. With none, the files join `current`. */
    async add(chosen: File[], current: string): Promise<string> {
        if (chosen.reduce((bytes, file) => bytes + file.size, 0) > MOST_FILE_BYTES)
            throw new Error(
                `These files are too large for a browser: it takes ${MOST_FILE_BYTES / 1e6} MB at most.`,
            );
        const read = await Promise.all(chosen.map(async (file) => [file.name, await bytesOf(file)] as const));
        const isScene = ([name]: (typeof read)[number]): boolean => /\.jsonc?$/i.test(name);
        const files = Object.fromEntries(read.filter((file) => !isScene(file)));

        const names = read.filter(isScene).map(([fileName, bytes]) => {
            const [name, text] = [this.#freeName(fileName), decodeScene(bytes)];
            this.#drafts.set(name, { ...this.#drafts.get(name), name, text, original: text });
            return name;
        });
        for (const name of names.length ? names : [current])
            this.#files.set(name, { ...this.#files.get(name), ...files });
        return names[0] ?? current;
    }

    /** Returns a name that needs no quotes in a shell, and that replaces no example and no edit. */
    #freeName(fileName: string): string {
        const stem = fileName.replace(/\.\w+$/, '').replace(/^-|[^\p{L}\p{N}.-]/gu, '_') || 'scene';
        let name = stem;
        for (let copy = 2; EXAMPLES.has(name) || this.isEdited(name); copy++) name = `${stem}-${copy}`;
        return name;
    }
}

async function bytesOf(file: File): Promise<Uint8Array<ArrayBuffer>> {
    try {
        return new Uint8Array(await file.arrayBuffer());
    } catch {
        throw new Error(`${file.name} cannot be read. If it is a folder, open the files in it.`);
    }
}
