import { type BodyDesc, BURNING, BURNT, list, type World } from 'sward';
import { BufferGeometry, Group, Quaternion, Vector3 } from 'three';
import { type Frame, readTable } from './frame.ts';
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

interface Look {
    draw: Drawing;
    paint: Paint;
    hasFuel: boolean;
}

function paintOf({ shape, mass, explosion }: BodyDesc): Paint {
    if (mass === 0 || shape === 'mesh' || shape === 'hull') return STONE;
    if (shape !== 'box') return CLAY;
    return explosion.given ? EXPLOSIVE : CRATE;
}

/** Returns the ids of the bodies that are fallen plants. Their column appears only with the first of them. */
function fallenPlants(world: World): Set<number> {
    if (!list((i) => world.columnAt(i)).some(({ table, name }) => table === 'bodies' && name === 'plant'))
        return new Set();
    const plants = world.column('bodies.plant', Int32Array);
    return new Set(world.column('bodies.id', Uint32Array).filter((_, row) => plants[row] !== -1));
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
    readonly #known = new Map<number, Look | undefined>();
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
        if (!ids.every((id) => this.#known.has(id))) this.#meet(frame, ids);
        const at = readTable(world, 'bodies');
        ids.forEach((id, row) => {
            const body = this.#known.get(id);
            centre.fromArray(poses, 7 * row);
            rotation.fromArray(poses, 7 * row + 3);
            body?.draw((body.hasFuel && FIRE_PAINTS[at('fire', row)]) || body.paint);
        });
        for (const batch of this.#geometries.values()) batch.flush();
    }

    override dispose(): void {
        this.removeFromParent();
        for (const batch of this.#geometries.values()) batch.dispose();
    }

    /** Looks up the bodies that are new. */
    #meet(frame: Frame, ids: Uint32Array): void {
        const fallen = fallenPlants(frame.world);
        for (const id of ids.filter((id) => !this.#known.has(id))) {
            const desc = frame.world.bodyGet(id);
            const look = {
                draw: this.#drawingOf(frame.world, id, desc),
                paint: paintOf(desc),
                hasFuel: desc.fuel.given,
            };
            this.#known.set(id, fallen.has(id) ? undefined : look);
        }
    }

    #drawingOf(world: World, id: number, { shape, size, radius, height, geometry }: BodyDesc): Drawing {
        const solids = this.#solids;
        if (shape === 'sphere')
            return (paint) => solids.spheres.push(centre, rotation, from.setScalar(2 * radius), paint);
        if (shape === 'capsule')
            return (paint) => {
                to.set(0, height / 2 - radius, 0).applyQuaternion(rotation);
                solids.capsule(from.subVectors(centre, to), to.add(centre), radius, paint);
            };
        if (shape === 'box') {
            const shelter = world.bodyShelter(id);
            const isRound = shelter !== undefined && world.shelterGet(shelter).shape === 'cylinder';
            return (paint) => (isRound ? solids.cylinders : solids.boxes).push(centre, rotation, size, paint);
        }
        const batch = this.#geometries.get(geometry) ?? new SolidBatch(shapeOf(world, id), this.#environment);
        this.#geometries.set(geometry, batch);
        this.add(batch);
        return (paint) => batch.push(centre, rotation, UNSCALED, paint);
    }
}
