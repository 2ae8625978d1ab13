import { Block } from './block.js';
import { expected } from './error.js';
import type { Scene } from './generated/calls.js';
import { CLASSES, callbacksFor, SwardCalls } from './generated/calls.js';
import type { Exports } from './generated/exports.js';
import type { Image } from './generated/types.js';
import { Mesh } from './mesh.js';
import { decodePng } from './png.js';
import { Runtime } from './runtime.js';
import { type Files, Storage } from './storage.js';
import { wasiWithoutFiles } from './wasi.js';
import { World } from './world.js';

/** The bytes of sward.wasm. */
export type WasmSource = ArrayBuffer | Uint8Array<ArrayBuffer>;

export interface SceneOptions {
    /** Names the scene in errors. The paths inside it are relative to this one's folder. ["scene.json"] */
    path?: string;
    /** Changes in the form of --set, such as "wind.speed=12". */
    overrides?: readonly string[];
    /** The files that the scene names. */
    files?: Files;
}

/** One instance of the library, with a memory of its own. */
export class Sward extends SwardCalls {
    /** @internal */
    static async instantiate(source: WasmSource): Promise<Sward> {
        const module = await WebAssembly.compile(source);
        const instance = await WebAssembly.instantiate(module, {
            wasi_snapshot_preview1: wasiWithoutFiles(module),
            host: callbacksFor(() => runtime),
        });
        const exports = instance.exports as unknown as Exports;
        exports._initialize();
        const classes = { ...CLASSES, sward_world: World, sward_mesh: Mesh, sward_storage: Storage };
        const runtime: Runtime = new Runtime(exports, classes);
        return new Sward(runtime);
    }

    /** Loads and validates a scene, which is JSON text or an object. */
    async loadScene(scene: string | object, options: SceneOptions = {}): Promise<Scene> {
        const { path = 'scene.json', overrides = [], files = {} } = options;
        const isText = typeof scene === 'string' || scene instanceof Uint8Array;
        const storage = this.storageCreate();
        try {
            for (const [name, contents] of Object.entries(files)) storage.put(name, contents);
            storage.put(path, isText ? scene : JSON.stringify(scene, null, 2));
            return await this.#loadWithImages(storage, path, overrides);
        } finally {
            storage.dispose();
        }
    }

    /** Decoding is asynchronous and loading is not, so each new image ends one attempt, and is ready for the next. */
    async #loadWithImages(storage: Storage, path: string, overrides: readonly string[]): Promise<Scene> {
        const images: Promise<Image>[] = [];
        for (;;) {
            const decoded = await Promise.allSettled(images);
            let next = 0;
            try {
                return this.sceneLoad({
                    path,
                    overrides,
                    storage,
                    decode_image(bytes, reply) {
                        const image = decoded[next++];
                        if (!image) images.push(decodePng(bytes));
                        if (image?.status !== 'fulfilled') throw image?.reason;
                        reply.image(image.value);
                    },
                });
            } catch (error) {
                if (images.length === decoded.length) throw error;
            }
        }
    }

    /** Returns the JSON Schema of scenes. */
    schema(): Record<string, unknown> {
        const pieces: string[] = [];
        this.sceneSchema((piece) => pieces.push(piece));
        return JSON.parse(pieces.join(''));
    }

    /** Returns the files that `write` puts in a new storage, such as an export or an input log. */
    capture(write: (storage: Storage) => void): Record<string, Uint8Array<ArrayBuffer>> {
        const storage = this.storageCreate();
        try {
            write(storage);
            return storage.files();
        } finally {
            storage.dispose();
        }
    }

    /** Allocates zeroed bytes that sward can fill with no copy. */
    allocate(size: number): Block {
        if (!Number.isInteger(size) || size < 0) expected('size', 'a number of bytes', size);
        return new Block(this.runtime, size);
    }

    /** The size of the module's memory in bytes. It never shrinks, and ends at 4 GiB. */
    memorySize(): number {
        return this.runtime.heap.bytes.length;
    }

    /** Disposes every world, scene and other handle that it has made. */
    dispose(): void {
        for (const handle of this.runtime.handles) handle.dispose();
    }

    [Symbol.dispose](): void {
        this.dispose();
    }
}
