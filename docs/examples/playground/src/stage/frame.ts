import type { Outline, Vec2, Vec3, World } from 'sward';
import { MathUtils, type PerspectiveCamera } from 'three';

/** All that a picture depends on. */
export interface Frame {
    world: World;
    /** From 0, for the world's previous frame, to 1 for its current one. */
    blend: number;
    /** The world's time at that blend, in seconds. */
    time: number;
    outlines: readonly Outline[];
    camera: PerspectiveCamera;
    /** The point that the camera circles, and how far away it is. */
    focus: Vec3;
    distance: number;
    /** The global wind without its gusts, which would shake a whole column of smoke at once. */
    wind: Vec2;
    /** The height in pixels of something a metre tall and a metre away. */
    focalLength: number;
}

/** Returns a reader of some columns of a table. Use it before the next call that may allocate. */
export function readTable(world: World, table: string): (column: string, row: number) => number {
    const columns: Record<string, ArrayLike<number | bigint>> = {};
    return (column, row) => {
        columns[column] ??= world.column(`${table}.${column}`);
        return Number(columns[column][row]);
    };
}

export function meanWind(world: World): Vec2 {
    const { speed, direction } = world.windGet();
    const [mean, angle] = [(speed.min + speed.max) / 2, MathUtils.degToRad(direction)];
    return { x: mean * Math.cos(angle), z: -mean * Math.sin(angle) };
}
