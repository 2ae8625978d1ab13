/** Copying arrays into and out of the module's memory. */
import { expected, refuse } from './error.js';
import type { Heap } from './heap.js';
import type { Call } from './runtime.js';
import { type Codec, encodeText, readText, uint8, uint32 } from './scalars.js';

/** Bytes of any meaning. They may also be given as a string, for its UTF-8. */
export const raw: Codec<number> = { ...uint8 };

/** An array that has been copied into the module's memory. An empty one is NULL. */
export interface Span {
    address: number;
    length: number;
}

/** Copies numbers into a typed array, and anything else into a plain one. */
export function readArray<T>(heap: Heap, of: Codec<unknown>, at: number, length: number): T {
    return (
        of.Array ? new of.Array(heap.bytes.buffer, at, length).slice() : readEach(heap, of, at, length)
    ) as T;
}

export function writeArray(call: Call, of: Codec<unknown>, value: unknown, key: string): Span {
    const given = of === raw && typeof value === 'string' ? new TextEncoder().encode(value) : value;
    if (of === raw && !(given instanceof Uint8Array)) expected(key, 'a Uint8Array or a string', given);
    const { length } = elementsOf(call, given, key);
    if (length === 0) return { address: 0, length };

    const address = call.allocate(length * of.size);
    const elements = elementsOf(call, given, key);
    if (of.Array && ArrayBuffer.isView(elements) && elements instanceof of.Array) {
        call.heap.bytes.set(bytesOf(elements), address);
    } else {
        writeEach(call, of, address, elements, key, true);
    }
    return { address, length };
}

/**
 * Returns the address of a buffer that the library is to write to. One that is not in the module's memory
 * is copied there, and back when the call ends.
 */
export function lendBuffer(call: Call, buffer: unknown, size: number, key: string): number {
    if (!ArrayBuffer.isView(buffer)) return expected(key, 'a typed array', buffer);
    const view = call.readable(buffer, key);
    if (view.byteLength < size) refuse(key, `it has ${view.byteLength} bytes, and needs ${size}`);
    if (view.buffer === call.heap.bytes.buffer) return view.byteOffset;

    const bytes = bytesOf(view).subarray(0, Math.max(size, 0));
    const at = call.allocate(bytes.length);
    call.heap.bytes.set(bytes, at);
    call.defer(() => bytes.set(call.heap.bytes.subarray(at, at + bytes.length)));
    return at;
}

const FIRST_GUESS_SIZE = 1 << 15;

/** Gets every result of a function that takes a capacity and reports a count. */
export function collect<T>(
    call: Call,
    of: Codec<unknown>,
    fill: (at: number, capacity: number, count: number) => void,
): T {
    const count = call.allocate(uint32.size);
    for (let capacity = Math.floor(FIRST_GUESS_SIZE / of.size); ; ) {
        const at = call.allocate(capacity * of.size);
        fill(at, capacity, count);
        const length = uint32.read(call.heap, count);
        if (length <= capacity) return readArray(call.heap, of, at, length);
        capacity = length;
    }
}

/** An array that lies inside a struct. */
export function fixed<T>(of: Codec<T>, length: number): Codec<T[]> {
    return {
        size: length * of.size,
        read: (heap, at) => readEach(heap, of, at, length),
        write(call, at, value, key, isBlank) {
            const elements = elementsOf(call, value, key);
            if (elements.length !== length)
                refuse(key, `it has ${elements.length} values, and needs ${length}`);
            writeEach(call, of, at, elements, key, isBlank);
        },
    };
}

/** A string that lies inside a struct. */
export function chars(size: number): Codec<string> {
    return {
        size,
        read: readText,
        write(call, at, value, key) {
            const bytes = encodeText(value, key);
            if (bytes.length > size) refuse(key, `it must be shorter than ${size} bytes`);
            call.heap.bytes.set(bytes, at);
        },
    };
}

function elementsOf(call: Call, value: unknown, key: string): ArrayLike<unknown> {
    const isArray = Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);
    return isArray ? call.readable(value as ArrayLike<unknown>, key) : expected(key, 'an array', value);
}

function bytesOf(view: ArrayBufferView): Uint8Array {
    return new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
}

function readEach<T>(heap: Heap, of: Codec<T>, at: number, length: number): T[] {
    const values: T[] = [];
    for (let i = 0; i < length; i++) values.push(of.read(heap, at + i * of.size));
    return values;
}

function writeEach(
    call: Call,
    of: Codec<unknown>,
    at: number,
    values: ArrayLike<unknown>,
    key: string,
    isBlank: boolean,
): void {
    for (let i = 0; i < values.length; i++)
        of.write(call, at + i * of.size, values[i], `${key}[${i}]`, isBlank);
}
