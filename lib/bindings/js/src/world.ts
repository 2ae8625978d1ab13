import { refuse } from './error.js';
import { WorldCalls } from './generated/calls.js';
import type { Event } from './generated/types.js';
import type { TypedArray } from './given.js';
import type { ArrayType } from './heap.js';
import { list } from './list.js';

/** A simulated world. */
export class World extends WorldCalls {
    /**
     * Returns a column, such as "plants.bend_x", as a view of the module's memory, with no copy. Do not write
     * to it. It is valid until the world changes, and becomes empty if the memory grows, so get it anew in
     * each frame. Getting one never empties another. `Type`, if given, must be the column's.
     */
    column(name: string): TypedArray;
    column<T extends TypedArray>(name: string, Type: ArrayType<T>): T;
    column(name: string, Type?: ArrayType<TypedArray>): TypedArray {
        const { data, type } = this.columnFind(name);
        return !Type || data instanceof Type ? data : refuse(name, `its values are ${type}`);
    }

    /** Returns what happened during the latest step. */
    events(): Event[] {
        return list((index) => this.eventAt(index));
    }

    /** Returns the statistics of the current frame, by name. */
    metrics(): Record<string, number> {
        return Object.fromEntries(
            list((index) => this.metric(index)).map(({ name, value }) => [name, value]),
        );
    }
}
