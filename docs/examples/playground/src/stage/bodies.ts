import { type BodyDesc, BURNING, BURNT, SwardError, type TypedArray, type World } from 'sward';
import { BufferGeometry, Group, Quaternion, Vector3 } from 'three';
import type { Frame } from './frame.ts';
import type { Environment } from './material.ts';
import { type Paint, Pattern, paint, SolidBatch, type Solids } from './solids.ts';

const STONE = paint(0xa8a294, Pattern.stone);
const CRATE = paint(0xb08850, Pattern.crate);
const EXPLOSIVE = paint(0xc8452e, Pattern.crate);
const CLAY = paint(0xcf8452);
const FIRE_PAINTS: Record<number, Paint> = {
    [BURNING]: paint(0x30241c, Pattern.coals),
    [BURNT]: paint(0x262422),
};

const UNSCALED = new Vector3(1, 1, 1);
const [centre, rotation, from, to] = [new Vector3(), new Quaternion(), new Vector3(), new Vector3()];

/** Draws a body at `centre` and `rotation`. */
type Drawing = (paint: Paint) => void;

function paintOf({ shape, mass, explosion }: BodyDesc): Paint {
    if (mass === 0 || shape === 'mesh' || shape === 'hull') return STONE;
    if (shape !== 'box') return CLAY;
    return explosion.given ? EXPLOSIVE : CRATE;
}

/** Returns a copy of a column that appears only once a body needs it. */
function optionalColumn(world: World, name: string): TypedArray | undefined {
    try {
        return world.column(name).slice();
    } catch (error) {
        if (error instanceof SwardError) return undefined;
        throw error;
    }
}

/** Returns the triangles of a hull or a mesh, in its own space. */
function shapeOf(world: World, id: number): BufferGeometry {
    const { position, rotation } = world.poseGet('bodies', id, 1);
    const inverse = new Quaternion(rotation.x, rotation.y, rotation.z, rotation.w).invert();
    const points: Vector3[] = [];
    world.bodyTriangles(id, (corners) => {
        for (const corner of corners)
            points.push(new Vector3().subVectors(corner, position).applyQuaternion(inverse));
    });
    const shape = new BufferGeometry().setFromPoints(points);
    shape.computeVertexNormals();
    return shape;
}

/** Draws a world's rigid bodies, but for fallen plants, which are drawn as plants. */
export class Bodies extends Group {
    readonly #solids: Solids;
    readonly #environment: Environment;
    readonly #known = new Map<number, { draw: Drawing; paint: Paint }>();
    readonly #geometries = new Map<number, SolidBatch>();
    #lastFrame = 0;

    constructor(solids: Solids, environment: Environment) {
        super();
        this.#solids = solids;
        this.#environment = environment;
    }

    update(frame: Frame): void {
        const { world, blend } = frame;
        // After a rollback, an id may go to another body.
        if (world.frame() < this.#lastFrame) this.#known.clear();
        this.#lastFrame = world.frame();

        const poses = world.poses('bodies', blend);
        const ids = world.column('bodies.id', Uint32Array).slice();
        const [plants, fires] = [optionalColumn(world, 'bodies.plant'), optionalColumn(world, 'bodies.fire')];
        for (const [row, id] of ids.entries()) {
            if ((plants?.[row] ?? -1) !== -1) continue;
            const body = this.#known.get(id) ?? this.#meet(frame, id);
            centre.fromArray(poses, 7 * row);
            rotation.fromArray(poses, 7 * row + 3);
            body.draw(FIRE_PAINTS[Number(fires?.[row])] ?? body.paint);
        }
        for (const batch of this.#geometries.values()) batch.flush();
    }

    override dispose(): void {
        this.removeFromParent();
        for (const batch of this.#geometries.values()) batch.dispose();
    }

    #meet(frame: Frame, id: number): { draw: Drawing; paint: Paint } {
        const desc = frame.world.bodyGet(id);
        const body = { draw: this.#drawingOf(frame, id, desc), paint: paintOf(desc) };
        this.#known.set(id, body);
        return body;
    }

    #drawingOf(
        { world, outlines }: Frame,
        id: number,
        { shape, size, radius, height, mass, geometry }: BodyDesc,
    ): Drawing {
        const solids = this.#solids;
        if (shape === 'sphere')
            return (paint) => solids.spheres.push(centre, rotation, from.setScalar(2 * radius), paint);
        if (shape === 'capsule')
            return (paint) => {
                to.set(0, height / 2 - radius, 0).applyQuaternion(rotation);
                solids.capsule(from.subVectors(centre, to), to.add(centre), radius, paint);
            };
        if (shape === 'box') {
            // The body of a solid, cylindrical shelter is described as a box, but has a round outline.
            const isRound =
                mass === 0 && outlines.some((o) => o.list === 'bodies' && o.id === id && o.radius > 0);
            return (paint) => (isRound ? solids.cylinders : solids.boxes).push(centre, rotation, size, paint);
        }
        const batch = this.#geometries.get(geometry) ?? new SolidBatch(shapeOf(world, id), this.#environment);
        this.#geometries.set(geometry, batch);
        this.add(batch);
        return (paint) => batch.push(centre, rotation, UNSCALED, paint);
    }
}
