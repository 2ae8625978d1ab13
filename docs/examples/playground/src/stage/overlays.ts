/** Draws what cannot be seen: the wind, the reach of forces, and a tool's cursor. */
import type { List, Outline, Vec2, World } from 'sward';
import { Color, MathUtils, Vector3 } from 'three';
import type { Frame } from './frame.ts';
import type { Strokes } from './strokes.ts';

/** A ring on the ground. `color` is as in CSS. */
export interface Cursor {
    position: Vec2;
    radius: number;
    color: string;
}

const FORCE_COLORS: Partial<Record<List, Color>> = {
    benders: new Color(0xffe14d),
    cutters: new Color(0xff5fd2),
    wind_zones: new Color(0x4de1ff),
    shelters: new Color(0xffffff),
    explosions: new Color(0xff5a3c),
};
const [CALM, GALE, SHADE] = [new Color(0xe6fbff), new Color(0xff4f9a), new Color(0x10202a)];
/** The speed in m/s that gets the colour of a gale. */
const GALE_SPEED = 25;
const ARROWS_FROM_FOCUS = 11;
const LIFT = 0.15;

const [from, to, neck, color] = [new Vector3(), new Vector3(), new Vector3(), new Color()];

function onGround(world: World, point: Vector3, x: number, z: number, lift = LIFT): Vector3 {
    return point.set(x, world.groundAt({ x, z }) + lift, z);
}

/** Lays a closed line on the ground. `pointAt` gives its offset from the centre, for a share of the way round. */
function drawLoop(
    world: World,
    marks: Strokes,
    centre: Vec2,
    ink: Color,
    pointAt: (share: number) => Vec2,
): void {
    for (const [pass, opacity, width] of [
        [SHADE, 0.35, 4.5],
        [ink, 1, 2],
    ] as const)
        for (let i = 0; i <= 48; i++) {
            const { x, z } = pointAt(i / 48);
            onGround(world, to, centre.x + x, centre.z + z);
            if (i > 0) marks.push(from, to, pass, opacity, width);
            from.copy(to);
        }
}

function drawRing(world: World, marks: Strokes, centre: Vec2, radius: number, ink: Color): void {
    drawLoop(world, marks, centre, ink, (share) => ({
        x: radius * Math.cos(2 * Math.PI * share),
        z: radius * Math.sin(2 * Math.PI * share),
    }));
}

function drawBox(world: World, marks: Strokes, { centre, size, direction }: Outline, ink: Color): void {
    const [cos, sin] = [Math.cos(MathUtils.degToRad(direction)), Math.sin(MathUtils.degToRad(direction))];
    drawLoop(world, marks, centre, ink, (share) => {
        // This pushes a point of a circle out to the square round it.
        const [u, v] = [Math.cos(2 * Math.PI * share), Math.sin(2 * Math.PI * share)];
        const out = 0.5 / Math.max(Math.abs(u), Math.abs(v));
        const [x, z] = [u * out * size.x, v * out * size.z];
        return { x: x * cos + z * sin, z: z * cos - x * sin };
    });
}

export function drawCursor({ world }: Frame, marks: Strokes, cursor: Cursor): void {
    drawRing(world, marks, cursor.position, cursor.radius, color.set(cursor.color));
}

export function drawForces({ world, outlines }: Frame, marks: Strokes): void {
    for (const outline of outlines) {
        const { list, id, centre, radius, inner_radius } = outline;
        const bend = list === 'walkers' ? world.walkerGet(id).bend : undefined;
        const ink = FORCE_COLORS[bend?.given ? 'benders' : list];
        if (!ink) continue;
        if (radius === 0) drawBox(world, marks, outline, ink);
        else drawRing(world, marks, centre, bend?.radius ?? radius, ink);
        if (inner_radius > 0) drawRing(world, marks, centre, inner_radius, ink);
    }
}

/** Draws a grid of arrows round the focus. They are longer and redder in a stronger wind. */
export function drawWind({ world, focus, distance }: Frame, marks: Strokes): void {
    const spacing = 2 ** Math.round(Math.log2(distance / 9));
    const { min, max } = world.extent();
    for (let row = -ARROWS_FROM_FOCUS; row <= ARROWS_FROM_FOCUS; row++)
        for (let column = -ARROWS_FROM_FOCUS; column <= ARROWS_FROM_FOCUS; column++) {
            const x = (Math.round(focus.x / spacing) + column) * spacing;
            const z = (Math.round(focus.z / spacing) + row) * spacing;
            const opacity = Math.min(3 * (1 - Math.hypot(row, column) / ARROWS_FROM_FOCUS), 0.95);
            if (opacity <= 0 || x < min.x || x > max.x || z < min.z || z > max.z) continue;
            onGround(world, from, x, z, 1);
            const speed = to.copy(world.windAt({ x, y: from.y, z })).length();
            if (speed === 0) continue;
            to.setLength(0.9 * spacing * Math.tanh(speed / 8)).add(from);
            neck.lerpVectors(from, to, 0.65);
            color.lerpColors(CALM, GALE, Math.min(speed / GALE_SPEED, 1));
            marks.push(from, neck, color, opacity, 1, 2);
            marks.push(neck, to, color, opacity, 7, 0);
        }
}
