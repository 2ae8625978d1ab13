/** Draws sources of fire, and the flames of burning bodies. */
import type { Outline } from 'sward';
import { MathUtils, Vector3 } from 'three';
import type { Effects } from './effects.ts';
import { drawBlaze, drawPlume } from './flames.ts';
import type { Frame } from './frame.ts';
import { random, scatter } from './random.ts';

const [PLUMES, JET_BILLOWS] = [3, 40];

const position = new Vector3();

function drawBonfire(frame: Frame, effects: Effects, { id, centre }: Outline, size: number): void {
    const fire = { key: PLUMES * id, position, size, strength: 1 };
    position.copy(centre).y += 0.3 * size;
    drawBlaze(frame, effects, fire);
    for (let i = 0; i < PLUMES; i++, fire.key++) drawPlume(frame, effects, fire);
}

/** Draws the jet of a flamethrower. */
function drawJet({ time }: Frame, effects: Effects, { centre, radius, cone, direction }: Outline): void {
    for (let i = 0; i < JET_BILLOWS; i++) {
        const age = (1.5 * time + random(i, 1)) % 1;
        const angle = MathUtils.degToRad(direction + 0.4 * cone * scatter(i, 2));
        position.set(Math.cos(angle), 0.1 * age, -Math.sin(angle));
        position.multiplyScalar(age * radius).add(centre);
        effects.fireballs.push(
            position,
            0.1 + 0.16 * radius * age,
            random(i, 3),
            1 - age ** 3,
            1.3 - 0.6 * age,
        );
    }
}

export function drawOpenFires(frame: Frame, effects: Effects): void {
    for (const outline of frame.outlines) {
        const { list, id, radius, size, cone } = outline;
        if (list === 'fires' && cone < 360) drawJet(frame, effects, outline);
        else if (list === 'fires') drawBonfire(frame, effects, outline, Math.min(0.5 * radius, 0.6));
        else if (list === 'body_fires') {
            // This outline is the body's own, widened by the reach of its flames.
            const reach = frame.world.bodyGet(id).fuel.spread_radius;
            drawBonfire(frame, effects, outline, (radius || Math.max(size.x, size.z) / 2) - reach + 0.25);
        }
    }
}
