/** Draws projectiles and embers as points of light with a tail. */
import { Color, Vector3 } from 'three';
import type { Effects } from './effects.ts';
import { type Frame, readTable } from './frame.ts';

/** The tail shows the last so many seconds of the flight. */
const TRACERS = [
    { table: 'projectiles', color: new Color(0xfff0c0), radius: 0.5, seconds: 0.07 },
    { table: 'embers', color: new Color(0xff8a2a), radius: 0.22, seconds: 0.1 },
] as const;

const [head, tail] = [new Vector3(), new Vector3()];

export function drawTracers({ world, blend }: Frame, effects: Effects): void {
    for (const { table, color, radius, seconds } of TRACERS) {
        const poses = world.poses(table, blend);
        const at = readTable(world, table);
        for (let row = 0; 7 * row < poses.length; row++) {
            head.fromArray(poses, 7 * row);
            tail.set(at('vx', row), at('vy', row), at('vz', row)).multiplyScalar(-seconds).add(head);
            effects.streaks.push(tail, head, color, 0.9, 0, 3);
            effects.glows.push(head, radius, 0, 2.5);
        }
    }
}
