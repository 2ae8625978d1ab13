import { refuse, SwardError } from './error.js';
import type { Exports } from './generated/exports.js';

/** A constructor of typed arrays, such as Float32Array. */
export interface ArrayType<T> {
    new (buffer: ArrayBuffer, byteOffset: number, length: number): T;
    readonly BYTES_PER_ELEMENT: number;
}

const MAX_BLOCK_SIZE = 2 ** 31 - 1;

/**
 * The module's memory. Addresses are unsigned here, though WebAssembly returns them as signed.
 * When the memory grows, every view of it becomes empty, so none is kept across an allocation.
 * @internal
 */
export class Heap {
    readonly #exports: Exports;
    readonly #remakers = new WeakMap<object, () => ArrayBufferView>();
    #bytes = new Uint8Array(0);
    #data = new DataView(this.#bytes.buffer);

    constructor(exports: Exports) {
        this.#exports = exports;
    }

    get bytes(): Uint8Array<ArrayBuffer> {
        this.#refresh();
        return this.#bytes;
    }

    get data(): DataView {
        this.#refresh();
        return this.#data;
    }

    #refresh(): void {
        if (this.#bytes.length > 0) return;
        this.#bytes = new Uint8Array(this.#exports.memory.buffer);
        this.#data = new DataView(this.#bytes.buffer);
    }

    allocate(size: number): number {
        const address = size <= MAX_BLOCK_SIZE ? this.#exports.malloc(size) >>> 0 : 0;
        if (!address)
            throw new SwardError('out_of_memory', '', `WebAssembly has no room for ${size} more bytes`);
        return address;
    }

    free(address: number): void {
        this.#exports.free(address);
    }

    /** Returns a view for the host to keep, which `revive` can make again. */
    lend<T extends ArrayBufferView>(Type: ArrayType<T>, address: number, length: number): T {
        const make = (): T => new Type(this.bytes.buffer, address, length);
        const view = make();
        this.#remakers.set(view, make);
        return view;
    }

    /**
     * Returns a view that can be read. `memory` is the buffer from when the call began: making room for
     * one argument may have emptied another, through no fault of the host's.
     */
    revive<T extends ArrayBufferView>(view: T, memory: ArrayBuffer, key: string): T {
        if (!isDetached(view)) return view;
        const remade = view.buffer === memory ? this.#remakers.get(view)?.() : undefined;
        return (remade as T) ?? refuse(key, 'this view was emptied when the memory grew; get it again');
    }
}

function isDetached(view: ArrayBufferView): boolean {
    try {
        new DataView(view.buffer);
        return false;
    } catch {
        return true;
    }
}
