/** Samples the land on one grid, which is fine in a patch and ever coarser out to the horizon. */
import type { Place, Vec2, World } from 'sward';
import { BufferAttribute, BufferGeometry, MathUtils } from 'three';
import { noise } from './noise.ts';
import type { Patch } from './patch.ts';

const { clamp, lerp, smoothstep } = MathUtils;

const PATCH_CELLS = 200;
const LEAST_CELL = 0.5;
/** Outside the patch, each cell is this much wider than the last. */
const GROWTH = 1.15;
/** How far the land reaches beyond the patch, in metres and in widths of the patch. */
const [HORIZON, HORIZON_PATCHES] = [2000, 8];
/** sward gives the height of a bridge's deck, and not of the bed under it, which is drawn this deep. */
const DEPTH_UNDER_DECK = 0.6;

/** Returns the coordinates of the grid's lines along one axis. */
function gridLines(from: number, to: number, cell: number, reach: number): number[] {
    const cells = Math.ceil((to - from) / cell);
    const lines = Array.from({ length: cells + 1 }, (_, i) => from + ((to - from) * i) / cells);
    for (let width = cell, out = cell; out < reach; width *= GROWTH, out += width) {
        lines.unshift(from - out);
        lines.push(to + out);
    }
    return lines;
}

/** The height of the scenery so many metres beyond a world's edge. It goes from the edge's height to hills on a plain. */
function sceneryAt({ x, z }: Vec2, beyond: number, edge: number, plain: number): number {
    if (beyond === 0) return edge;
    const near = 14 * noise(x / 70, z / 70) * smoothstep(beyond, 4, 130);
    const far = 170 * noise(x / 380, z / 380) ** 2 + 45 * noise(x / 140, z / 140);
    return (
        lerp(edge, plain, smoothstep(beyond, 5, 70 + 3 * Math.abs(edge - plain))) +
        near +
        far * smoothstep(beyond, 120, 1100)
    );
}

/** Returns two triangles for each cell that has a wanted corner. */
function triangulate(columns: number, rows: number, isWanted: (vertex: number) => boolean): number[] {
    const indices: number[] = [];
    for (let row = 1; row < rows; row++)
        for (let d = row * columns + 1; d < (row + 1) * columns; d++) {
            const [a, b, c] = [d - columns - 1, d - columns, d - 1];
            if (isWanted(a) || isWanted(b) || isWanted(c) || isWanted(d)) indices.push(a, c, b, b, c, d);
        }
    return indices;
}

/** Returns the ground and the water. They share their vertices, whose attributes shaders/water.glsl explains. */
export function sampleLand(world: World, patch: Patch): { ground: BufferGeometry; water: BufferGeometry } {
    const { min, max } = world.extent();
    const side = Math.max(patch.max.x - patch.min.x, patch.max.z - patch.min.z);
    const [cell, reach] = [Math.max(side / PATCH_CELLS, LEAST_CELL), HORIZON + HORIZON_PATCHES * side];
    const xs = gridLines(patch.min.x, patch.max.x, cell, reach);
    const zs = gridLines(patch.min.z, patch.max.z, cell, reach);
    const inside = (x: number, z: number): Vec2 => ({ x: clamp(x, min.x, max.x), z: clamp(z, min.z, max.z) });
    const places = zs.flatMap((z) => world.placesAt(xs.map((x) => inside(x, z))));

    const plain = places.reduce((sum, { ground }) => sum + ground, 0) / places.length;

    const position = new BufferAttribute(new Float32Array(3 * places.length), 3);
    const site = new BufferAttribute(new Float32Array(4 * places.length), 4);
    const neighbours = [0, -1, 1, -xs.length, xs.length].concat(
        [-1, 1].flatMap((i) => [i - xs.length, i + xs.length]),
    );
    const waterBy = (i: number): Place | undefined => {
        const offset = neighbours.find((offset) => places[i + offset]?.water);
        return offset === undefined ? undefined : places[i + offset];
    };
    for (const [i, place] of places.entries()) {
        const point = { x: xs[i % xs.length] ?? 0, z: zs[Math.floor(i / xs.length)] ?? 0 };
        const edge = inside(point.x, point.z);
        const isDeck = place.water && place.ground > place.water_level;
        const ground = isDeck ? place.water_level - DEPTH_UNDER_DECK : place.ground;
        const y = sceneryAt(point, Math.hypot(point.x - edge.x, point.z - edge.z), ground, plain);
        const water = waterBy(i);
        position.setXYZ(i, point.x, y, point.z);
        site.setXYZW(
            i,
            water ? water.water_level - y : -1,
            water?.flow.x ?? 0,
            water?.flow.z ?? 0,
            Number(place.forest),
        );
    }

    const surface = (isWanted: (vertex: number) => boolean): BufferGeometry =>
        new BufferGeometry()
            .setAttribute('position', position)
            .setAttribute('site', site)
            .setIndex(triangulate(xs.length, zs.length, isWanted));
    const ground = surface(() => true);
    ground.computeVertexNormals();
    return { ground, water: surface((i) => places[i]?.water === true && site.getX(i) > 0) };
}
