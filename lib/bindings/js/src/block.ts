import { Handle } from './handle.js';
import type { ArrayType } from './heap.js';
import type { Runtime } from './runtime.js';

/** Bytes in the module's memory. sward fills a view of them with no copy, as the `buffer` of a description. */
export class Block extends Handle {
    /** @internal */
    readonly kind = 'block';
    /** Its size in bytes. */
    readonly size: number;

    /** @internal */
    constructor(runtime: Runtime, size: number) {
        super(runtime, runtime.heap.allocate(size));
        this.size = size;
        runtime.heap.bytes.fill(0, this.address, this.address + size);
    }

    /** Returns a view of the whole block. It becomes empty when the memory grows, so get it anew for each use. */
    view<T extends ArrayBufferView>(Type: ArrayType<T>): T {
        return this.runtime.heap.lend(Type, this.address, Math.floor(this.size / Type.BYTES_PER_ELEMENT));
    }

    /** @internal */
    protected destroy(address: number): void {
        this.runtime.heap.free(address);
    }
}
