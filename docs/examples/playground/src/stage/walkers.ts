/** Draws walkers as figures that stride the way they move. */
import { Quaternion, Vector3 } from 'three';
import type { Frame } from './frame.ts';
import { type Paint, paint, type Solids } from './solids.ts';

const COATS = [0xd8432c, 0x2f6fc4, 0xe8b02a, 0x8a4fb0].map((color) => paint(color));
const [TROUSERS, SKIN, STRAW, PACK] = [paint(0x39445c), paint(0xe2b08c), paint(0xe9cf8a), paint(0x8a6238)];

/** Radians of the stride in a second, for a figure that is a metre tall. */
const CADENCE = 8.5;

const [foot, facing, from, to, size] = [
    new Vector3(),
    new Quaternion(),
    new Vector3(),
    new Vector3(),
    new Vector3(),
];

/** `phase` is that of the stride, and `stride` the angle through which a leg swings. */
function drawFigure(solids: Solids, height: number, coat: Paint, phase: number, stride: number): void {
    // A figure is 1 tall and faces +Z.
    const place = (point: Vector3, x: number, y: number, z: number): Vector3 =>
        point.set(x, y, z).multiplyScalar(height).applyQuaternion(facing).add(foot);
    const limb = (
        x: number,
        top: number,
        length: number,
        angle: number,
        flex: number,
        radius: number,
        paint: Paint,
    ) => {
        const [y, z] = [top - length * Math.cos(angle), length * Math.sin(angle)];
        solids.capsule(place(from, x, top, 0), place(to, x, y, z), radius * height, paint);
        place(from, x, y - length * Math.cos(angle + flex), z + length * Math.sin(angle + flex));
        solids.capsule(from, to, 0.85 * radius * height, paint);
    };
    for (const side of [-1, 1]) {
        const swing = side * stride * Math.sin(phase);
        const knee = 1.6 * stride * Math.max(side * Math.cos(phase), 0);
        limb(0.052 * side, 0.49, 0.23, swing, -knee, 0.046, TROUSERS);
        limb(0.118 * side, 0.77, 0.15, -swing, 0.2 + stride, 0.033, coat);
    }
    solids.capsule(place(from, 0, 0.54, 0), place(to, 0, 0.73, 0.01), 0.096 * height, coat);
    solids.capsule(place(from, 0, 0.62, -0.11), place(to, 0, 0.72, -0.1), 0.068 * height, PACK);
    solids.ball(place(from, 0, 0.89, 0.015), 0.064 * height, SKIN);
    solids.ball(place(from, 0, 0.935, 0.012), 0.06 * height, STRAW);
    solids.spheres.push(from, facing, size.set(0.27, 0.03, 0.27).multiplyScalar(height), STRAW);
}

export function drawWalkers({ world, blend, time }: Frame, solids: Solids): void {
    const poses = world.poses('walkers', blend);
    for (const [row, id] of world.column('walkers.id', Uint32Array).slice().entries()) {
        const { velocity, height } = world.walkerInfoGet(id);
        const stride = Math.min((0.7 * Math.hypot(velocity.x, velocity.z)) / height, 0.7);
        foot.fromArray(poses, 7 * row);
        facing.setFromAxisAngle(from.set(0, 1, 0), stride > 0.01 ? Math.atan2(velocity.x, velocity.z) : 0);
        drawFigure(
            solids,
            height,
            COATS[id % COATS.length] ?? PACK,
            (CADENCE * time) / Math.sqrt(height) + id,
            stride,
        );
    }
}
