/** Draws showers. */
import type { Outline } from 'sward';
import { Color, MathUtils, Vector3 } from 'three';
import type { Effects } from './effects.ts';
import type { Frame } from './frame.ts';
import { random } from './random.ts';

const DROP = new Color(0xdce9f5);
const [MOST_DROPS, DROPS_PER_SQUARE_METRE] = [5000, 14];
const FALL_SECONDS = 0.9;

const [middle, fall, head, tail] = [new Vector3(), new Vector3(), new Vector3(), new Vector3()];

/** Sets `head` to a random point of the disc round `middle`. */
function pickInDisc(key: number, salt: number, radius: number): Vector3 {
    const out = radius * Math.sqrt(random(key, 2 * salt));
    return head.setFromCylindricalCoords(out, 2 * Math.PI * random(key, 2 * salt + 1), 0).add(middle);
}

function drawShower(
    { time, wind, focus, distance }: Frame,
    effects: Effects,
    { centre, radius }: Outline,
): void {
    // Of a shower that is wider than the view, only the part round the focus is drawn.
    const isWide = radius > 1.2 * distance;
    const reach = isWide ? 1.2 * distance : radius;
    const height = MathUtils.clamp(0.8 * reach, 6, 60);
    middle.copy(isWide ? focus : centre);
    fall.set(0.03 * wind.x, -1, 0.03 * wind.z).multiplyScalar(height);

    const drops = Math.min(DROPS_PER_SQUARE_METRE * Math.PI * reach ** 2, MOST_DROPS);
    for (let i = 0; i < drops; i++) {
        const cycles = time / FALL_SECONDS + random(i);
        pickInDisc(i, 1 + Math.floor(cycles), reach);
        if (Math.hypot(head.x - centre.x, head.z - centre.z) > radius) continue;
        head.addScaledVector(fall, 1.1 * (cycles % 1) - 1);
        effects.streaks.push(
            tail.copy(head).addScaledVector(fall, -0.07),
            head,
            DROP,
            Math.min(1.5 * (cycles % 1), 0.5),
            0.3,
            1.2,
        );
    }
}

/** Returns how overcast the sky is, from 0 to 1, which depends on how much of the view the rain fills. */
export function drawRain(frame: Frame, effects: Effects): number {
    const { focus, distance } = frame;
    let overcast = 0;
    for (const outline of frame.outlines) {
        if (outline.list !== 'rain') continue;
        drawShower(frame, effects, outline);
        const inside = outline.radius - Math.hypot(focus.x - outline.centre.x, focus.z - outline.centre.z);
        overcast = Math.max(overcast, MathUtils.smoothstep(inside, 0, 2 * distance));
    }
    return overcast;
}
