import { expected, refuse, SwardError } from './error.js';
import type { Exports } from './generated/exports.js';
import { errorInfo } from './generated/layouts.js';
import type { Handle } from './handle.js';
import { Heap } from './heap.js';
import { explainNoDisk } from './wasi.js';

/** @internal The class of each handle, by the name of its type in C. */
export type Classes = Record<string, new (runtime: Runtime, address: number) => Handle>;

/** The host's functions for one call, by the name of their type in C. */
type Callbacks = Map<string, unknown>;

const SCRATCH_SIZE = 1 << 16;
const ALIGNMENT = 8;

/** @internal One instance of the WebAssembly module. */
export class Runtime {
    readonly heap: Heap;
    readonly handles = new Set<Handle>();
    /** Callbacks, by the number that the library passes back as their context. */
    readonly contexts = new Map<number, Callbacks>();
    /** A stack for arguments and results. Small calls therefore never grow the memory. */
    readonly scratch: { top: number; end: number };
    #current: Call | undefined;

    constructor(
        readonly exports: Exports,
        readonly classes: Classes,
    ) {
        this.heap = new Heap(exports);
        const top = this.heap.allocate(SCRATCH_SIZE);
        this.scratch = { top, end: top + SCRATCH_SIZE };
    }

    /** Runs `body`, which makes one call to the library, and frees what it allocated for that. */
    call<T>(body: (call: Call, exports: Exports) => T): T {
        const [outer, top] = [this.#current, this.scratch.top];
        const call = new Call(this);
        this.#current = call;
        try {
            const result = body(call, this.exports);
            call.rethrow();
            return result;
        } finally {
            call.end();
            this.#current = outer;
            this.scratch.top = top;
        }
    }

    /**
     * Runs one of the host's callbacks for the library. An exception must not unwind through C, so it is
     * thrown again when the call returns, and meanwhile the library gets 0, which asks it to stop.
     */
    answer<F>(context: number, type: string, invoke: (callback: F) => number): number {
        const call = this.#current;
        if (call?.thrown) return 0;
        try {
            return invoke(this.contexts.get(context)?.get(type) as F);
        } catch (error) {
            if (call) call.thrown = { error };
            return 0;
        }
    }
}

/** @internal What one call to the library needs while it runs. */
export class Call {
    readonly heap: Heap;
    thrown: { error: unknown } | undefined;
    readonly #memory: ArrayBuffer;
    readonly #cleanups: (() => void)[] = [];
    #context = 0;
    #error = 0;

    constructor(readonly runtime: Runtime) {
        this.heap = runtime.heap;
        this.#memory = this.heap.bytes.buffer;
    }

    /** Returns zeroed bytes that last until the call ends. */
    allocate(size: number): number {
        const scratch = this.runtime.scratch;
        let address = scratch.top;
        if (address + size <= scratch.end) {
            scratch.top += Math.ceil(size / ALIGNMENT) * ALIGNMENT;
        } else {
            address = this.heap.allocate(size);
            this.defer(() => this.heap.free(address));
        }
        this.heap.bytes.fill(0, address, address + size);
        return address;
    }

    /** Returns an array argument in a state to be read, which lasts until the next allocation. */
    readable<T>(array: T, key: string): T {
        return ArrayBuffer.isView(array) ? this.heap.revive(array, this.#memory, key) : array;
    }

    /** Runs `cleanup` when the call ends. The latest runs first. */
    defer(cleanup: () => void): void {
        this.#cleanups.push(cleanup);
    }

    end(): void {
        for (const cleanup of this.#cleanups.reverse()) cleanup();
        this.runtime.contexts.delete(this.#context);
    }

    /** The address of the call's sward_error. */
    get error(): number {
        this.#error ||= this.allocate(errorInfo.size);
        return this.#error;
    }

    check(status: number): void {
        if (status === 0) return;
        this.rethrow();
        const error = errorInfo.read(this.heap, this.#error);
        throw new SwardError(error.status, error.key, explainNoDisk(error.message));
    }

    rethrow(): void {
        if (this.thrown) throw this.thrown.error;
    }

    /** Keeps one of the host's callbacks, and returns the context to pass with it. */
    register(type: string, callback: unknown, key: string): number {
        if (typeof callback !== 'function') expected(key, 'a function', callback);
        const contexts = this.runtime.contexts;
        if (!this.#context) {
            do this.#context++;
            while (contexts.has(this.#context));
            contexts.set(this.#context, new Map());
        }
        contexts.get(this.#context)?.set(type, callback);
        return this.#context;
    }

    /** Wraps what the library has created. The call's callbacks then live as long as that does. */
    adopt<T extends Handle>(kind: string, address: number, owner?: Handle): T {
        const Class = this.runtime.classes[kind] ?? refuse(kind, 'there is no class for it');
        const handle = new Class(this.runtime, address);
        const context = this.#context;
        this.#context = 0;
        handle.owner = owner;
        handle.defer(() => this.runtime.contexts.delete(context));
        return handle as T;
    }
}
