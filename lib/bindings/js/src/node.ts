import { readFile } from 'node:fs/promises';
import { Sward, type WasmSource } from './sward.js';

export * from './index.js';

/** Starts an instance of the library. By default, it reads the package's sward.wasm. */
export async function loadSward(source?: WasmSource): Promise<Sward> {
    return Sward.instantiate(
        source ?? new Uint8Array(await readFile(new URL('sward.wasm', import.meta.url))),
    );
}
