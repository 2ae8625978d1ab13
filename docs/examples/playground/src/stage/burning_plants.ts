/** Draws the flames and smoke of plants. In a large fire only some get them, and theirs are larger. */
import { BURNING } from 'sward';
import { MathUtils, Vector3 } from 'three';
import type { Effects } from './effects.ts';
import { BLAZE_FLAMES, drawBlaze, drawFlame, drawPlume, type Fire } from './flames.ts';
import type { Frame } from './frame.ts';
import { random } from './random.ts';
import { TALL } from './species_levels.ts';

const { smoothstep } = MathUtils;

/** Low plants have about this many at most, and so do tall ones. */
const [MOST_FLAMES, MOST_PLUMES] = [2500, 90];
/** In a small fire, one low plant in so many has a plume. */
const PLANTS_PER_PLUME = 9;

const fire: Fire = { key: 0, position: new Vector3(), size: 0, strength: 0 };

/** Draws `fire` as the foot of one of `count` low plants. */
function drawLow(frame: Frame, effects: Effects, height: number, dissolve: number, count: number): void {
    const perFlame = Math.max(count / MOST_FLAMES, 1);
    fire.size = (0.65 + height) * Math.min(perFlame ** 0.3, 3);
    if (random(fire.key, 7) * perFlame < 1) drawFlame(frame, effects, fire);

    // A plume fades as the fire grows past its rank, and does not just vanish.
    const perPlume = Math.max(count / MOST_PLUMES, PLANTS_PER_PLUME);
    const rank = random(fire.key, 8) * perPlume;
    fire.size *= Math.min(Math.sqrt(perPlume / PLANTS_PER_PLUME), 2.5);
    fire.strength = Math.min(4 * (1 - rank), 1) * Math.sin(Math.PI * dissolve);
    if (rank < 1) drawPlume(frame, effects, fire);
}

/** The same for a tall plant, which burns down from its crown. */
function drawTall(frame: Frame, effects: Effects, height: number, dissolve: number, count: number): void {
    fire.position.y += height * (0.6 - 0.4 * dissolve);
    fire.size = 0.3 * height;
    drawBlaze(frame, effects, fire, Math.min(MOST_FLAMES / count, BLAZE_FLAMES));
    fire.size *= 1.4;
    fire.strength *= 2;
    if (random(fire.key, 8) * count < MOST_PLUMES) drawPlume(frame, effects, fire);
}

export function drawBurningPlants(frame: Frame, effects: Effects): void {
    const { world } = frame;
    const first = world.column('plants.fire', Uint8Array).indexOf(BURNING);
    if (first < 0) return;
    const heights = Array.from(
        { length: world.speciesCount() },
        (_, id) => world.speciesGet(id)?.height ?? 0,
    );
    const floats = (name: string): Float32Array => world.column(`plants.${name}`, Float32Array);
    const [x, y, z, scales] = [floats('x'), floats('y'), floats('z'), floats('scale')];
    const [dissolves, falls] = [floats('dissolve'), floats('fall')];
    const ids = world.column('plants.id', Uint32Array);
    const species = world.column('plants.species', Uint32Array);
    const fires = world.column('plants.fire', Uint8Array);
    const heightOf = (row: number): number =>
        (heights[species[row] ?? 0] ?? 0) * (scales[row] ?? 0) * (1 - 0.7 * (falls[row] ?? 0));

    let [low, tall] = [0, 0];
    for (let row = first; row >= 0; row = fires.indexOf(BURNING, row + 1))
        if (heightOf(row) < TALL) low++;
        else tall++;

    for (let row = first; row >= 0; row = fires.indexOf(BURNING, row + 1)) {
        const height = heightOf(row);
        const dissolve = dissolves[row] ?? 0;
        fire.key = ids[row] ?? 0;
        fire.position.set(x[row] ?? 0, y[row] ?? 0, z[row] ?? 0);
        // A plant flares up at once, and dies down slowly.
        fire.strength = (0.3 + 0.7 * smoothstep(dissolve, 0, 0.1)) * (1 - smoothstep(dissolve, 0.15, 1));
        if (height < TALL) drawLow(frame, effects, height, dissolve, low);
        else drawTall(frame, effects, height, dissolve, tall);
    }
}
