import { Sward, type WasmSource } from './sward.js';

export * from './index.js';

/** Starts an instance of the library. By default, it fetches the sward.wasm that lies beside this file. */
export async function loadSward(source?: WasmSource): Promise<Sward> {
    return Sward.instantiate(source ?? (await download(new URL('./sward.wasm', import.meta.url))));
}

async function download(url: URL): Promise<ArrayBuffer> {
    const response = await fetch(url);
    if (!response.ok)
        throw new Error(`${url}: status ${response.status}; serve it, or pass its bytes to loadSward`);
    return response.arrayBuffer();
}
