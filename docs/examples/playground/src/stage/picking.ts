import type { Vec3 } from 'sward';
import { type Ray, Vector3 } from 'three';
import type { Floor } from './orbit.ts';

/** Returns where a ray first meets the floor, if that is within its bounds and `reach` metres. */
export function pickFloor(floor: Floor, ray: Ray, reach: number): Vec3 | undefined {
    const point = new Vector3();
    const isUnder = (t: number): boolean => ray.at(t, point).y < floor.heightAt(point.x, point.z);
    let [over, under] = [0, 0.1];
    for (; !isUnder(under); under = 1.02 * under + 0.1) {
        if (under > reach) return undefined;
        over = under;
    }
    for (let i = 0; i < 16; i++) {
        const middle = (over + under) / 2;
        if (isUnder(middle)) under = middle;
        else over = middle;
    }
    const { x, y, z } = point;
    return x >= floor.min.x && x <= floor.max.x && z >= floor.min.z && z <= floor.max.z
        ? { x, y, z }
        : undefined;
}
