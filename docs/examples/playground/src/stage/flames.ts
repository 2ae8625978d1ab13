/** Draws the parts of a fire: flames, and plumes of smoke and sparks. A `key` tells one from another. */
import { MathUtils, Vector3 } from 'three';
import type { Effects } from './effects.ts';
import type { Frame } from './frame.ts';
import { random, scatter } from './random.ts';

export const BLAZE_FLAMES = 30;
const PUFFS = 5;
const PUFF_SECONDS = 4.5;
const SPARK_SECONDS = 1.3;

/** Something that burns. */
export interface Fire {
    key: number;
    position: Vector3;
    /** In metres. */
    size: number;
    /** 1 is that of a grass fire at its height. */
    strength: number;
}

const point = new Vector3();

function drawTongue(
    { wind, camera }: Frame,
    effects: Effects,
    key: number,
    foot: Vector3,
    height: number,
): void {
    const right = camera.matrixWorld.elements;
    const lean = Math.tanh((wind.x * right[0] + wind.z * right[2]) / 9);
    effects.flames.push(foot, height * (0.7 + 0.6 * random(key, 4)), random(key, 5), 0.9, 0.6 * lean);
}

/** Draws one flame, which leans with the wind. A few are much taller than the rest. */
export function drawFlame(frame: Frame, effects: Effects, { key, position, size, strength }: Fire): void {
    drawTongue(frame, effects, key, position, size * strength * (0.6 + random(key, 9) ** 4));
}

/** Draws flames that fill a ball, whose radius is the fire's size. */
export function drawBlaze(frame: Frame, effects: Effects, fire: Fire, flames = BLAZE_FLAMES): void {
    for (let i = 0, key = BLAZE_FLAMES * fire.key; i < flames; i++, key++) {
        point.set(scatter(key, 1), scatter(key, 2) - 0.4, scatter(key, 3));
        point.multiplyScalar(0.75 * fire.size).add(fire.position);
        drawTongue(frame, effects, key, point, (0.4 + 1.1 * fire.size) * fire.strength);
    }
}

/** Sets `point` to where a particle is, and returns its age from 0 to 1. It then starts again on a new path. */
function rise(
    { time, wind }: Frame,
    fire: Fire,
    puff: number,
    seconds: number,
    height: number,
    drift: number,
): number {
    const { key, position, size } = fire;
    const cycles = time / seconds + random(key, 6) + puff / PUFFS;
    const age = cycles % 1;
    const salt = 8 * (PUFFS * Math.floor(cycles) + puff);
    const blown = drift * age ** 0.4;
    point.set(scatter(key, salt) + blown * wind.x, height, scatter(key, salt + 1) + blown * wind.z);
    point.multiplyScalar(age).add(position).y += 0.5 * size;
    return age;
}

/** Draws the smoke and the sparks that rise from a fire, and the glow round it. */
export function drawPlume(frame: Frame, effects: Effects, fire: Fire): void {
    const { key, position, size, strength } = fire;
    for (let puff = 0; puff < PUFFS; puff++) {
        const age = rise(frame, fire, puff, PUFF_SECONDS, 5 + 3 * size, 0.8);
        const opacity = 0.5 * strength * MathUtils.smoothstep(age, 0, 0.1) * (1 - age) ** 2;
        const radius = 0.45 * size + (1.3 + 0.5 * size) * age;
        effects.smoke.push(point, radius, random(key, puff), opacity, 0.05 + 0.6 * age);
    }
    for (let spark = 1; spark < PUFFS; spark += 2) {
        const age = rise(frame, fire, spark, SPARK_SECONDS, 2 + size, 0.4);
        effects.glows.push(point, 0.06, 0, 3 * strength * (1 - age));
    }
    effects.glows.push(position, 2 * size + 0.8, 0, 0.05 * strength);
}
