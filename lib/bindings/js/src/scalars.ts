/** Codecs for the values that WebAssembly passes in a register. */
import { expected } from './error.js';
import type { TypedArray } from './given.js';
import { addressOf } from './handle.js';
import type { ArrayType, Heap } from './heap.js';
import type { Call } from './runtime.js';

/** Converts between a C type in the module's memory and a JavaScript value. */
export interface Codec<T> {
    readonly size: number;
    read(heap: Heap, at: number): T;
    /** `key` names the value in errors. `isBlank` says that the memory has zeros, and not defaults. */
    write(call: Call, at: number, value: unknown, key: string, isBlank: boolean): void;
    /** The typed array that holds such values, if one does. */
    readonly Array?: ArrayType<TypedArray>;
}

export interface Scalar<T, Raw = number> extends Codec<T> {
    toRaw(call: Call, value: unknown, key: string): Raw;
    fromRaw(heap: Heap, raw: Raw): T;
}

/** How a raw value lies in memory. */
interface Cell<Raw> {
    size: number;
    get(data: DataView, at: number): Raw;
    set(data: DataView, at: number, raw: Raw): void;
}

const BYTE: Cell<number> = {
    size: 1,
    get: (data, at) => data.getUint8(at),
    set: (data, at, raw) => data.setUint8(at, raw),
};
const HALF: Cell<number> = {
    size: 2,
    get: (data, at) => data.getUint16(at, true),
    set: (data, at, raw) => data.setUint16(at, raw, true),
};
const WORD: Cell<number> = {
    size: 4,
    get: (data, at) => data.getInt32(at, true),
    set: (data, at, raw) => data.setInt32(at, raw, true),
};
const LONG: Cell<bigint> = {
    size: 8,
    get: (data, at) => data.getBigInt64(at, true),
    set: (data, at, raw) => data.setBigInt64(at, raw, true),
};
const FLOAT: Cell<number> = {
    size: 4,
    get: (data, at) => data.getFloat32(at, true),
    set: (data, at, raw) => data.setFloat32(at, raw, true),
};
const DOUBLE: Cell<number> = {
    size: 8,
    get: (data, at) => data.getFloat64(at, true),
    set: (data, at, raw) => data.setFloat64(at, raw, true),
};

function scalar<T, Raw>(
    cell: Cell<Raw>,
    toRaw: Scalar<T, Raw>['toRaw'],
    fromRaw: Scalar<T, Raw>['fromRaw'],
): Scalar<T, Raw> {
    return {
        size: cell.size,
        toRaw,
        fromRaw,
        read: (heap, at) => fromRaw(heap, cell.get(heap.data, at)),
        write(call, at, value, key) {
            const raw = toRaw(call, value, key); // This comes first, because it may grow the memory.
            cell.set(call.heap.data, at, raw);
        },
    };
}

function integer(cell: Cell<number>, min: number, max: number, Type: ArrayType<TypedArray>): Scalar<number> {
    const toRaw = (_: Call, value: unknown, key: string): number =>
        typeof value === 'number' && Number.isInteger(value) && value >= min && value <= max
            ? value
            : expected(key, `an integer from ${min} to ${max}`, value);
    return { ...scalar(cell, toRaw, (_, raw) => (min < 0 ? raw : raw >>> 0)), Array: Type };
}

function real(cell: Cell<number>, Type: ArrayType<TypedArray>): Scalar<number> {
    const toRaw = (_: Call, value: unknown, key: string): number =>
        typeof value === 'number' ? value : expected(key, 'a number', value);
    return { ...scalar(cell, toRaw, (_, raw) => raw), Array: Type };
}

export const uint8 = integer(BYTE, 0, 2 ** 8 - 1, Uint8Array);
export const uint16 = integer(HALF, 0, 2 ** 16 - 1, Uint16Array);
export const uint32 = integer(WORD, 0, 2 ** 32 - 1, Uint32Array);
export const int32 = integer(WORD, -(2 ** 31), 2 ** 31 - 1, Int32Array);
export const float32 = real(FLOAT, Float32Array);
export const float64 = real(DOUBLE, Float64Array);

export const bool = scalar<boolean, number>(
    BYTE,
    (_, value, key) => (typeof value === 'boolean' ? Number(value) : expected(key, 'true or false', value)),
    (_, raw) => raw !== 0,
);

/** These are frames, which a number holds exactly. */
export const int64 = scalar<number, bigint>(
    LONG,
    (_, value, key) =>
        Number.isSafeInteger(value) ? BigInt(value as number) : expected(key, 'an integer', value),
    (_, raw) => Number(raw),
);

export const uint64: Scalar<bigint, bigint> = {
    ...scalar<bigint, bigint>(
        LONG,
        (_, value, key) => {
            const whole = Number.isSafeInteger(value) ? BigInt(value as number) : value;
            if (typeof whole === 'bigint' && whole === BigInt.asUintN(64, whole)) return whole;
            return expected(key, 'an unsigned integer of 64 bits, as a bigint if it is over 2^53', value);
        },
        (_, raw) => BigInt.asUintN(64, raw),
    ),
    Array: BigUint64Array,
};

export function enumeration<Name extends string>(values: Record<Name, number>): Scalar<Name> {
    const names = new Map(Object.entries<number>(values).map(([name, value]) => [value, name as Name]));
    return scalar(
        WORD,
        (_, name, key) =>
            typeof name === 'string' && Object.hasOwn(values, name)
                ? values[name as Name]
                : expected(key, `one of ${[...names.values()].join(', ')}`, name),
        (_, raw) => names.get(raw) as Name,
    );
}

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export function readText(heap: Heap, at: number): string {
    return decoder.decode(heap.bytes.subarray(at, heap.bytes.indexOf(0, at)));
}

export function encodeText(value: unknown, key: string): Uint8Array {
    if (typeof value !== 'string' || value.includes('\0')) expected(key, 'a string with no null', value);
    return encoder.encode(`${value}\0`);
}

/** A pointer to a string. NULL reads as undefined. */
export const text = scalar<string | undefined, number>(
    WORD,
    (call, value, key) => {
        const bytes = encodeText(value, key);
        const at = call.allocate(bytes.length);
        call.heap.bytes.set(bytes, at);
        return at;
    },
    (heap, raw) => (raw ? readText(heap, raw >>> 0) : undefined),
);

/** A pointer to one value. NULL reads as undefined. */
export function pointer<T>(to: Codec<T>): Scalar<T | undefined> {
    return scalar(
        WORD,
        (call, value, key) => {
            const at = call.allocate(to.size);
            to.write(call, at, value, key, true);
            return at;
        },
        (heap, raw) => (raw ? to.read(heap, raw >>> 0) : undefined),
    );
}

/** A pointer to an opaque type. No description that the library gives back has one. */
export function handle(kind: string): Scalar<undefined> {
    return scalar<undefined, number>(
        WORD,
        (call, value, key) => addressOf(call.runtime, kind, value, key),
        () => undefined,
    );
}
