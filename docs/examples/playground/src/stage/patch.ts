import type { Vec2 } from 'sward';
import { MathUtils } from 'three';
import type { Frame } from './frame.ts';

/** A rectangle of land. */
export interface Patch {
    min: Vec2;
    max: Vec2;
}

/**
 * Returns the part of the world that is worth drawing finely: all of a small one, or a square round the focus.
 * It moves and grows in large steps, so what is made for it lasts.
 */
export function patchInView({ world, focus, distance }: Frame): Patch {
    const { min, max } = world.extent();
    const side = 2 ** Math.ceil(Math.log2(Math.max(4 * distance, 128)));
    const start = (axis: keyof Vec2): number => {
        const centre = (Math.round((4 * focus[axis]) / side) * side) / 4;
        return MathUtils.clamp(centre - side / 2, min[axis], Math.max(max[axis] - side, min[axis]));
    };
    const [x, z] = [start('x'), start('z')];
    return { min: { x, z }, max: { x: Math.min(x + side, max.x), z: Math.min(z + side, max.z) } };
}
