/** Codecs for structs, which are plain objects in JavaScript. */
import { lendBuffer, readArray, writeArray } from './arrays.js';
import { expected, refuse } from './error.js';
import type { Exports } from './generated/exports.js';
import type { Heap } from './heap.js';
import type { Call } from './runtime.js';
import { bool, type Codec, encodeText, text, uint32 } from './scalars.js';

/** One member. Its functions take the address of the whole struct. */
export interface Member {
    readonly offset: number;
    read(heap: Heap, struct: number): unknown;
    write(call: Call, struct: number, value: unknown, key: string, isBlank: boolean): void;
}

/** Computes something from the other members of a struct. */
type Derived<T> = (heap: Heap, struct: number) => T;

interface Rules {
    /** Writes the defaults. */
    init?: (exports: Exports, at: number) => void;
    /** Whether it starts with `struct_size`. */
    isSized?: boolean;
    /** Whether it is only numbers, which must all be given unless there are defaults beneath. */
    isFlat?: boolean;
    /** A member that must always be given. */
    required?: string;
}

export class Struct<T, Members extends Record<string, Member> = Record<string, Member>> implements Codec<T> {
    readonly #entries: [string, Member][];

    constructor(
        readonly size: number,
        readonly members: Members,
        readonly rules: Rules,
    ) {
        this.#entries = Object.entries(members);
    }

    /** Allocates one with its defaults, for the library to fill in. */
    create(call: Call): number {
        const at = call.allocate(this.size);
        this.#initialize(call, at);
        return at;
    }

    read(heap: Heap, at: number): T {
        return this.readWithout(heap, at, []) as T;
    }

    readWithout<Name extends string>(heap: Heap, at: number, skipped: Name[]): Omit<T, Name> {
        const object: Record<string, unknown> = {};
        for (const [name, member] of this.#entries) {
            const value = skipped.includes(name as Name) ? undefined : member.read(heap, at);
            if (value !== undefined) object[name] = value;
        }
        return object as T;
    }

    write(call: Call, at: number, value: unknown, key: string, isBlank: boolean): void {
        if (typeof value !== 'object' || value === null || 'length' in value)
            expected(key || 'desc', 'an object', value);
        const prefix = key && `${key}.`;
        for (const name of Object.keys(value))
            if (!Object.hasOwn(this.members, name))
                refuse(prefix + name, `unknown key; the keys are ${Object.keys(this.members).join(', ')}`);

        if (isBlank) this.#initialize(call, at);
        const isStillBlank = isBlank && !this.rules.init;
        // Whoever gives a part such as `bend` means to turn it on.
        if (this.members.given) bool.write(call, at + this.members.given.offset, true, key, false);
        for (const [name, member] of this.#entries) {
            const given = (value as Record<string, unknown>)[name];
            if (given !== undefined) member.write(call, at, given, prefix + name, isStillBlank);
            else if (name === this.rules.required || (isStillBlank && this.rules.isFlat))
                refuse(prefix + name, 'it must be given');
        }
    }

    #initialize(call: Call, at: number): void {
        if (this.rules.isSized) call.heap.data.setUint32(at, this.size, true);
        this.rules.init?.(call.runtime.exports, at);
    }
}

/** The type comes in a call of its own, so that those of the members can be inferred. */
export function struct<T>() {
    return <Members extends Record<string, Member>>(size: number, members: Members, rules: Rules) =>
        new Struct<T, Members>(size, members, rules);
}

export function field(offset: number, codec: Codec<unknown>): Member {
    return {
        offset,
        read: (heap, struct) => codec.read(heap, struct + offset),
        write: (call, struct, value, key, isBlank) => codec.write(call, struct + offset, value, key, isBlank),
    };
}

/** A member that has a meaning only if `applies`. */
export function when(applies: Derived<boolean>, member: Member): Member {
    return {
        ...member,
        read: (heap, struct) => (applies(heap, struct) ? member.read(heap, struct) : undefined),
    };
}

/** A pointer to an array, whose count of groups of `group` values is in another member. Arrays may share one. */
export function counted(
    offset: number,
    of: Codec<unknown>,
    countOffset: number,
    group = 1,
): Member & { countOffset: number } {
    return {
        offset,
        countOffset,
        read(heap, struct) {
            const at = uint32.read(heap, struct + offset);
            return readArray(heap, of, at, at && group * uint32.read(heap, struct + countOffset));
        },
        write(call, struct, value, key) {
            const { address, length } = writeArray(call, of, value, key);
            if (length === 0) return;
            const shared = group * uint32.read(call.heap, struct + countOffset);
            if (length % group) refuse(key, `it has ${length} values, and needs a multiple of ${group}`);
            if (shared && shared !== length) refuse(key, `it has ${length} values, and needs ${shared}`);
            uint32.write(call, struct + offset, address, key, false);
            uint32.write(call, struct + countOffset, length / group, key, false);
        },
    };
}

/** A pointer to a text, whose length is in another member. Only the host gives these. */
export function countedText(offset: number, sizeOffset: number): Member {
    return {
        offset,
        read: () => undefined,
        write(call, struct, value, key) {
            text.write(call, struct + offset, value, key, false);
            uint32.write(call, struct + sizeOffset, encodeText(value, key).length - 1, key, false);
        },
    };
}

/** A pointer to numbers, whose type and length follow from earlier members. It is read with no copy. */
export function shaped(offset: number, shape: Derived<[Codec<unknown>, number]>): Member {
    return {
        offset,
        read(heap, struct) {
            const [of, length] = shape(heap, struct);
            return of.Array && heap.lend(of.Array, uint32.read(heap, struct + offset), length);
        },
        write(call, struct, value, key) {
            const [of, needed] = shape(call.heap, struct);
            const { address, length } = writeArray(call, of, value, key);
            if (length !== needed) refuse(key, `it has ${length} values, and needs ${needed}`);
            uint32.write(call, struct + offset, address, key, false);
        },
    };
}

/** A pointer to bytes that the library writes to, whose size follows from earlier members. */
export function buffer(offset: number, size: Derived<number>): Member {
    return {
        offset,
        read: () => undefined,
        write: (call, struct, value, key) =>
            uint32.write(
                call,
                struct + offset,
                lendBuffer(call, value, size(call.heap, struct), key),
                key,
                false,
            ),
    };
}

/** A pointer to a function of the C type `type`, whose context is in another member. */
export function callback(
    offset: number,
    type: string,
    address: (exports: Exports) => number,
    contextOffset: number,
): Member {
    return {
        offset,
        read: () => undefined,
        write(call, struct, value, key) {
            uint32.write(call, struct + contextOffset, call.register(type, value, key), key, false);
            uint32.write(call, struct + offset, address(call.runtime.exports), key, false);
        },
    };
}
