import type { Status } from './generated/types.js';

/** What a call throws when sward refuses it, or when an argument does not fit its C type. */
export class SwardError extends Error {
    override readonly name = 'SwardError';
    readonly status: Status;
    /** The key at fault, such as "wind.speed", or an empty string. */
    readonly key: string;
    /** Where the fault is, if it is in a text file. Lines and columns count from 1. */
    readonly place: { file: string; line: number; column: number } | undefined;

    constructor(status: Status, key: string, message: string) {
        super(message);
        this.status = status;
        this.key = key;
        const [, file, line, column] = /^(.+?):(\d+):(\d+): /.exec(message) ?? [];
        this.place = file ? { file, line: Number(line), column: Number(column) } : undefined;
    }
}

/** @internal */
export function refuse(key: string, cause: string): never {
    throw new SwardError('bad_input', key, `${key}: ${cause}`);
}

/** @internal */
export function expected(key: string, what: string, found: unknown): never {
    return refuse(key, `expected ${what}, found ${describe(found)}`);
}

function describe(value: unknown): string {
    if (typeof value === 'string') return JSON.stringify(value);
    if (typeof value === 'function') return 'a function';
    if (typeof value !== 'object' || value === null) return String(value);
    return Array.isArray(value) || ArrayBuffer.isView(value) ? 'an array' : 'an object';
}
