/** Draws explosions: a flash, a fireball that turns to smoke, flying sparks, and dust on the blast wave. */
import type { Outline } from 'sward';
import { Color, MathUtils, Vector3 } from 'three';
import type { Effects } from './effects.ts';
import type { Frame } from './frame.ts';
import { random, scatter } from './random.ts';

const { clamp, smoothstep } = MathUtils;

const SPARK = new Color(0xffd98a);
const [BILLOWS, SPARKS, DUST_PUFFS] = [48, 70, 72];

const [heading, point, tail] = [new Vector3(), new Vector3(), new Vector3()];

/** Returns an explosion's radius, and its age, which reaches 1 as sward removes it. */
function measure({ world, time }: Frame, outline: Outline): { radius: number; age: number } {
    const { radius, start, end } = world.explosionInfoGet(outline.id);
    return { radius, age: clamp((time - start) / (end - start), 0, 1) };
}

/** Sets `heading` to a random direction that does not point down. */
function aim(key: number): Vector3 {
    return heading.set(scatter(key, 1), 1.2 * random(key, 2), scatter(key, 3)).normalize();
}

function drawDust(
    { world }: Frame,
    effects: Effects,
    { centre, radius, inner_radius }: Outline,
    age: number,
): void {
    if (inner_radius === 0) return;
    const width = Math.max(radius - inner_radius, 0.05 * radius);
    for (let i = 0; i < DUST_PUFFS; i++) {
        const angle = (2 * Math.PI * (i + random(i, 1))) / DUST_PUFFS;
        point
            .set(Math.cos(angle), 0, Math.sin(angle))
            .multiplyScalar(radius - width * random(i, 2))
            .add(centre);
        point.y = world.groundAt({ x: point.x, z: point.z }) + 0.25 * width;
        effects.smoke.push(point, 0.4 * width + 0.05 * radius, random(i, 3), 0.22 * (1 - age) ** 2, 0.8);
    }
}

function drawBlast(frame: Frame, effects: Effects, outline: Outline): void {
    const { id, centre } = outline;
    const { radius, age } = measure(frame, outline);
    const growth = 1 - 0.8 * Math.exp(-9 * age);

    for (let i = 0, key = id * BILLOWS; i < BILLOWS; i++, key++) {
        // The hottest billows are in the middle, and are drawn last.
        const out = 1 - i / BILLOWS;
        point.copy(centre).addScaledVector(aim(key), 0.52 * radius * growth * Math.sqrt(out));
        point.y += 0.55 * radius * age * (1.3 - out);
        const size = radius * growth * (0.15 + 0.12 * random(key, 4) + 0.1 * age);
        const heat = (1.3 - 0.35 * out) * (1 - age) ** 1.8;
        effects.fireballs.push(point, size, random(key, 5), 1 - smoothstep(age, 0.4 + 0.2 * out, 1), heat);
    }
    for (let i = 0, key = id * SPARKS; i < SPARKS; i++, key++) {
        aim(key).multiplyScalar(radius * (0.6 + 1.2 * random(key, 6)));
        const fly = (spark: Vector3, t: number): Vector3 => {
            spark.copy(centre).addScaledVector(heading, 1 - Math.exp(-4 * t)).y -= 0.6 * radius * t * t;
            return spark;
        };
        effects.streaks.push(
            fly(tail, 0.8 * age),
            fly(point, age),
            SPARK,
            1 - smoothstep(age, 0.2, 0.8),
            0,
            2,
        );
    }
    point.copy(centre).y += 0.2 * radius;
    effects.glows.push(point, radius, 0, 1.2 * (1 - age) ** 12);
    drawDust(frame, effects, outline, age);
}

export function drawBlasts(frame: Frame, effects: Effects): void {
    for (const outline of frame.outlines)
        if (outline.list === 'explosions') drawBlast(frame, effects, outline);
}
