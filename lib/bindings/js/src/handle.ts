/// <reference lib="esnext.disposable" preserve="true" />
import { expected, refuse } from './error.js';
import type { Call, Runtime } from './runtime.js';

/** Something in the module's memory, which lives until it, or its module, is disposed. */
export abstract class Handle {
    /** @internal The name of its type in C. */
    abstract readonly kind: string;
    /** @internal The handle that this one cannot outlive, such as a writer's storage. */
    owner: Handle | undefined;
    readonly #runtime: Runtime;
    #address: number;
    #cleanups: (() => void)[] = [];
    /** How many calls of its own are under way, each of which may be running a callback. */
    #calls = 0;

    /** @internal */
    constructor(runtime: Runtime, address: number) {
        this.#runtime = runtime;
        this.#address = address;
        runtime.handles.add(this);
    }

    /** Frees it. A second call does nothing, and any other use then throws. */
    dispose(): void {
        if (!this.#address) return;
        this.#refuseInCallback();
        for (const handle of this.runtime.handles) if (handle.owner === this) handle.dispose();
        this.destroy(this.#address);
        this.forget();
    }

    [Symbol.dispose](): void {
        this.dispose();
    }

    /** @internal */
    get runtime(): Runtime {
        return this.#runtime;
    }

    /** @internal */
    get address(): number {
        return this.#address || refuse(this.kind, 'it has been disposed');
    }

    /** @internal Gives its address to a call that only reads it. */
    lend(call: Call): number {
        this.#calls++;
        call.defer(() => this.#calls--);
        return this.address;
    }

    /** @internal */
    lendToChange(call: Call): number {
        this.#refuseInCallback();
        return this.lend(call);
    }

    #refuseInCallback(): void {
        if (this.#calls > 0)
            refuse(this.kind, 'its own callback cannot change or dispose it; do that afterwards');
    }

    /** @internal */
    protected abstract destroy(address: number): void;

    /** @internal Runs `cleanup` once the library has freed it. */
    defer(cleanup: () => void): void {
        this.#cleanups.push(cleanup);
    }

    /** @internal Notes that the library has freed it. */
    forget(): void {
        this.#address = 0;
        this.runtime.handles.delete(this);
        for (const cleanup of this.#cleanups.splice(0)) cleanup();
    }
}

/** @internal Checks an argument that should be a handle. */
export function addressOf(runtime: Runtime, kind: string, value: unknown, key: string): number {
    if (!(value instanceof Handle) || value.kind !== kind) return expected(key, `a ${kind}`, value);
    return value.runtime === runtime ? value.address : refuse(key, 'it belongs to another loadSward()');
}
