import { StorageCalls } from './generated/calls.js';
import { list } from './list.js';

/** Files by their paths. A string stands for its UTF-8. */
export type Files = Readonly<Record<string, Uint8Array | string>>;

/** A set of files, which stands in for the disk. */
export class Storage extends StorageCalls {
    /** Returns a copy of each file that it keeps in memory, by path. */
    files(): Record<string, Uint8Array<ArrayBuffer>> {
        return Object.fromEntries(list((index) => this.file(index)).map(({ path, bytes }) => [path, bytes]));
    }
}
