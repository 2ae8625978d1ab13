import { expected } from './error.js';
import { place, vec2 } from './generated/layouts.js';
import type { Vec2 } from './generated/types.js';
import type { Call } from './runtime.js';
import { bool, float64 } from './scalars.js';

/** Heights in metres, row by row from north to south, and from west to east within a row. */
export interface Land {
    /** That of the ground, or of a crossing's deck. */
    ground: Float32Array<ArrayBuffer>;
    /** That of the water's surface, or NaN on dry land. */
    water: Float32Array<ArrayBuffer>;
}

interface Grid {
    columns: number;
    rows: number;
    min: Vec2;
    max: Vec2;
}

/** @internal Runs sward_places_at a row at a time, and makes no object for a point. */
export function readLand(call: Call, world: number, { columns, rows, min, max }: Grid): Land {
    for (const [key, count] of Object.entries({ columns, rows }))
        if (!Number.isInteger(count) || count < 2) expected(key, 'an integer of at least 2', count);
    const land = { ground: new Float32Array(columns * rows), water: new Float32Array(columns * rows) };
    const [points, places] = [call.allocate(columns * vec2.size), call.allocate(columns * place.size)];
    const { x, z } = vec2.members;
    const { ground, water, water_level } = place.members;

    for (let row = 0; row < rows; row++) {
        for (let column = 0, at = points; column < columns; column++, at += vec2.size) {
            x.write(call, at, min.x + ((max.x - min.x) * column) / (columns - 1), 'x', true);
            z.write(call, at, min.z + ((max.z - min.z) * row) / (rows - 1), 'z', true);
        }
        call.runtime.exports.sward_places_at(world, points, columns, places);
        for (let i = row * columns, at = places; i < (row + 1) * columns; i++, at += place.size) {
            land.ground[i] = float64.read(call.heap, at + ground.offset);
            const isWet = bool.read(call.heap, at + water.offset);
            land.water[i] = isWet ? float64.read(call.heap, at + water_level.offset) : Number.NaN;
        }
    }
    return land;
}
