import {
    BoxGeometry,
    type BufferGeometry,
    Color,
    CylinderGeometry,
    DoubleSide,
    Group,
    Quaternion,
    type QuaternionLike,
    SphereGeometry,
    Vector3,
    type Vector3Like,
} from 'three';
import pose from '../../../pose.glsl';
import { Batch } from './batch.ts';
import { createMaterial, type Environment } from './material.ts';
import solid from './shaders/solid.glsl';

/** The patterns that shaders/solid.glsl knows. */
export const Pattern = { plain: 0, crate: 1, stone: 2, coals: 3 } as const;

export interface Paint {
    color: Color;
    pattern: number;
}

export function paint(color: number, pattern: number = Pattern.plain): Paint {
    return { color: new Color(color), pattern };
}

/** All the solids of one shape. */
export class SolidBatch extends Batch {
    constructor(shape: BufferGeometry, environment: Environment) {
        super(['centre', 'rotation', 'size', 'paint']);
        const material = (SHADOW: boolean) =>
            createMaterial(environment, pose + solid, {
                defines: { SHADOW },
                side: DoubleSide,
                lights: !SHADOW,
            });
        this.addShape(shape, material(false), material(true));
    }

    push(centre: Vector3Like, rotation: QuaternionLike, size: Vector3Like, { color, pattern }: Paint): void {
        const at = this.next();
        this.put(at, centre.x, centre.y, centre.z, 0);
        this.put(at + 4, rotation.x, rotation.y, rotation.z, rotation.w);
        this.put(at + 8, size.x, size.y, size.z, 0);
        this.put(at + 12, color.r, color.g, color.b, pattern);
    }
}

const UPRIGHT = new Quaternion();
const [middle, axis, size, turn] = [new Vector3(), new Vector3(), new Vector3(), new Quaternion()];

/** The simple shapes that bodies, walkers and bridges are made of. Each is a metre across until it is scaled. */
export class Solids extends Group {
    readonly boxes: SolidBatch;
    readonly spheres: SolidBatch;
    readonly cylinders: SolidBatch;

    constructor(environment: Environment) {
        super();
        this.boxes = new SolidBatch(new BoxGeometry(), environment);
        this.spheres = new SolidBatch(new SphereGeometry(0.5, 16, 10), environment);
        this.cylinders = new SolidBatch(new CylinderGeometry(0.5, 0.5, 1, 16), environment);
        this.add(this.boxes, this.spheres, this.cylinders);
    }

    ball(centre: Vector3Like, radius: number, paint: Paint): void {
        this.spheres.push(centre, UPRIGHT, size.setScalar(2 * radius), paint);
    }

    rod(from: Vector3Like, to: Vector3Like, radius: number, paint: Paint): void {
        size.set(2 * radius, axis.subVectors(to, from).length(), 2 * radius);
        turn.setFromUnitVectors(Group.DEFAULT_UP, axis.normalize());
        this.cylinders.push(middle.lerpVectors(from, to, 0.5), turn, size, paint);
    }

    /** `from` and `to` are the centres of its caps. */
    capsule(from: Vector3Like, to: Vector3Like, radius: number, paint: Paint): void {
        this.rod(from, to, radius, paint);
        this.ball(from, radius, paint);
        this.ball(to, radius, paint);
    }

    flush(): void {
        for (const batch of [this.boxes, this.spheres, this.cylinders]) batch.flush();
    }

    override dispose(): void {
        for (const batch of [this.boxes, this.spheres, this.cylinders]) batch.dispose();
    }
}
