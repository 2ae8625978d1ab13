/** Draws the flames, sparks and smoke of burning plants, burning bodies and open flames. */
import { BURNING, type Outline } from 'sward';
import { MathUtils, Vector3 } from 'three';
import type { Effects } from './effects.ts';
import type { Frame } from './frame.ts';
import { random, scatter } from './random.ts';
import { TALL } from './species_levels.ts';

const { degToRad, smoothstep } = MathUtils;

/** In a larger fire, only about this many low plants get flames, which are larger to make up for it. */
const MOST_FLAMES = 2500;
/** About this many plants at most give off smoke and sparks. */
const MOST_PLUMES = 90;
const LEAST_PLANTS_PER_PLUME = 9;
const BLAZE_FLAMES = 30;
const PUFFS = 5;
const PUFF_SECONDS = 4.5;
const SPARK_SECONDS = 1.3;

const [base, point] = [new Vector3(), new Vector3()];

/** Draws a flame at `point`, which leans with the wind. */
function drawFlame({ wind, camera }: Frame, effects: Effects, key: number, height: number): void {
    const right = camera.matrixWorld.elements;
    const lean = Math.tanh((wind.x * right[0] + wind.z * right[2]) / 9);
    effects.flames.push(point, height * (0.7 + 0.6 * random(key, 4)), random(key, 5), 0.9, 0.6 * lean);
}

/** Draws the smoke and the sparks that rise from a fire of some size at `base`. */
function drawPlume(
    { time, wind }: Frame,
    effects: Effects,
    key: number,
    size: number,
    strength: number,
): void {
    const rise = (puff: number, seconds: number, height: number, drift: number): number => {
        const cycles = time / seconds + random(key, 6) + puff / PUFFS;
        const [age, salt] = [cycles % 1, 8 * (PUFFS * Math.floor(cycles) + puff)];
        point.set(
            scatter(key, salt) + drift * wind.x * age ** 0.4,
            height,
            scatter(key, salt + 1) + drift * wind.z * age ** 0.4,
        );
        point.multiplyScalar(age).add(base);
        point.y += 0.5 * size;
        return age;
    };
    for (let puff = 0; puff < PUFFS; puff++) {
        let age = rise(puff, PUFF_SECONDS, 5 + 3 * size, 0.8);
        const opacity = 0.5 * strength * smoothstep(age, 0, 0.1) * (1 - age) ** 2;
        effects.smoke.push(
            point,
            0.45 * size + (1.3 + 0.5 * size) * age,
            random(key, puff),
            opacity,
            0.05 + 0.6 * age,
        );
        if (puff % 2 === 0) continue;
        age = rise(puff, SPARK_SECONDS, 2 + size, 0.4);
        effects.glows.push(point, 0.06, 0, 3 * strength * (1 - age));
    }
    effects.glows.push(base, 2 * size + 0.8, 0, 0.05 * strength);
}

/** Draws flames that fill a ball round `base`. */
function drawBlaze(frame: Frame, effects: Effects, key: number, radius: number, strength: number): void {
    for (let i = 0; i < BLAZE_FLAMES; i++) {
        const flame = BLAZE_FLAMES * key + i;
        point
            .set(scatter(flame, 1), scatter(flame, 2) - 0.4, scatter(flame, 3))
            .multiplyScalar(0.75 * radius);
        point.add(base);
        drawFlame(frame, effects, flame, (0.4 + 1.1 * radius) * strength);
    }
    drawPlume(frame, effects, key, 1.3 * radius, strength);
}

function drawBurningPlants(frame: Frame, effects: Effects): void {
    const { world } = frame;
    const firstRow = world.column('plants.fire', Uint8Array).indexOf(BURNING);
    if (firstRow < 0) return;
    const heights = Array.from(
        { length: world.speciesCount() },
        (_, id) => world.speciesGet(id)?.height ?? 0,
    );
    const fire = world.column('plants.fire', Uint8Array);
    const [ids, species] = [
        world.column('plants.id', Uint32Array),
        world.column('plants.species', Uint32Array),
    ];
    const floats = (name: string): Float32Array => world.column(`plants.${name}`, Float32Array);
    const [x, y, z, scales] = [floats('x'), floats('y'), floats('z'), floats('scale')];
    const [dissolves, falls] = [floats('dissolve'), floats('fall')];
    let burning = 0;
    for (let row = firstRow; row >= 0; row = fire.indexOf(BURNING, row + 1)) burning++;
    const spread = Math.max(burning / MOST_FLAMES, 1);
    const plantsPerPlume = Math.max(burning / MOST_PLUMES, LEAST_PLANTS_PER_PLUME);
    const crowding = Math.min(Math.sqrt(plantsPerPlume / LEAST_PLANTS_PER_PLUME), 2.5);

    for (let row = firstRow; row >= 0; row = fire.indexOf(BURNING, row + 1)) {
        const [id, dissolve] = [ids[row] ?? 0, dissolves[row] ?? 0];
        const height = (heights[species[row] ?? 0] ?? 0) * (scales[row] ?? 0) * (1 - 0.7 * (falls[row] ?? 0));
        // A plant flares up at once, and dies down slowly.
        const strength = (0.3 + 0.7 * smoothstep(dissolve, 0, 0.1)) * (1 - smoothstep(dissolve, 0.15, 1));
        base.set(x[row] ?? 0, y[row] ?? 0, z[row] ?? 0);
        if (height >= TALL) {
            base.y += height * (0.6 - 0.4 * dissolve);
            drawBlaze(frame, effects, id, 0.3 * height, strength);
            continue;
        }
        point.copy(base);
        const size = (0.65 + height) * Math.min(spread ** 0.3, 3);
        if (random(id, 7) * spread < 1)
            drawFlame(frame, effects, id, size * strength * (0.6 + random(id, 9) ** 4));
        // A plume fades as the fire grows past its rank, and does not just vanish.
        const rank = random(id, 8) * plantsPerPlume;
        if (rank < 1)
            drawPlume(
                frame,
                effects,
                id,
                size * crowding,
                Math.min(4 * (1 - rank), 1) * Math.sin(Math.PI * dissolve),
            );
    }
}

/** Draws an open flame: a small fire, or the jet of a flamethrower. */
function drawSource(frame: Frame, effects: Effects, { id, centre, radius, cone, direction }: Outline): void {
    base.copy(centre);
    if (cone >= 360) {
        base.y += 0.2;
        drawBlaze(frame, effects, id, Math.min(0.5 * radius, 0.6), 1);
        return;
    }
    for (let i = 0; i < 40; i++) {
        const age = (1.5 * frame.time + random(i, 1)) % 1;
        const angle = degToRad(direction + 0.4 * cone * scatter(i, 2));
        point.set(Math.cos(angle), 0.1 * age, -Math.sin(angle)).multiplyScalar(age * radius);
        effects.fireballs.push(
            point.add(base),
            0.1 + 0.16 * radius * age,
            random(i, 3),
            1 - age ** 3,
            1.1 - 0.6 * age,
        );
    }
}

export function drawFire(frame: Frame, effects: Effects): void {
    drawBurningPlants(frame, effects);
    for (const outline of frame.outlines) {
        if (outline.list === 'fires') drawSource(frame, effects, outline);
        if (outline.list !== 'body_fires') continue;
        const reach = outline.radius || Math.max(outline.size.x, outline.size.z) / 2;
        const radius = reach - frame.world.bodyGet(outline.id).fuel.spread_radius;
        base.copy(outline.centre).y += 0.5 * radius;
        drawBlaze(frame, effects, outline.id, radius + 0.25, 1);
    }
}
