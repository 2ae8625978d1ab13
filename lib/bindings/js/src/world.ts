import { readArray } from './arrays.js';
import { refuse } from './error.js';
import { WorldCalls } from './generated/calls.js';
import { list as listCodec, pose } from './generated/layouts.js';
import type { Event, List, Vec2 } from './generated/types.js';
import type { TypedArray } from './given.js';
import type { ArrayType } from './heap.js';
import { type Land, readLand } from './land.js';
import { list } from './list.js';
import { float64, uint32 } from './scalars.js';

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

    /** As posesFill, but in one array: for each row, the position's x, y and z, and the rotation's x, y, z and w. */
    poses(table: List, blend = 1): Float64Array<ArrayBuffer> {
        return this.runtime.call((call, exports) => {
            const [rawTable, rawBlend] = [
                listCodec.toRaw(call, table, 'table'),
                float64.toRaw(call, blend, 'blend'),
            ];
            const count = call.allocate(uint32.size);
            const fill = (at: number, capacity: number): number => {
                call.check(
                    exports.sward_poses_fill(
                        this.address,
                        rawTable,
                        rawBlend,
                        at,
                        capacity,
                        count,
                        call.error,
                    ),
                );
                return uint32.read(call.heap, count);
            };
            const rows = fill(0, 0);
            const at = call.allocate(rows * pose.size);
            fill(at, rows);
            return readArray(call.heap, float64, at, (rows * pose.size) / float64.size);
        });
    }

    /** Samples the ground and the water on a grid from corner to corner, which is by default the whole world. */
    land(columns: number, rows: number, extent: { min: Vec2; max: Vec2 } = this.extent()): Land {
        return this.runtime.call((call) => readLand(call, this.address, { columns, rows, ...extent }));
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
