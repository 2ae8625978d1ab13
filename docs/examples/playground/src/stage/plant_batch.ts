import type { Mesh, Vec2 } from 'sward';
import {
    BufferAttribute,
    BufferGeometry,
    Color,
    type DataTexture,
    DoubleSide,
    FrontSide,
    MathUtils,
    Vector2,
} from 'three';
import pose from '../../../pose.glsl';
import { Batch } from './batch.ts';
import { createMaterial, Environment } from './material.ts';
import { createTexture } from './plant_texture.ts';
import plant from './shaders/plant.glsl';

/** Where each of a plant's values is among its floats. shaders/plant.glsl reads them as four vectors. */
export const PLANT = {
    position: 0,
    scale: 3,
    bend: 4,
    fall: 6,
    dissolve: 7,
    rotation: 8,
    stubble: 12,
    tint: 13,
    burning: 14,
    widening: 15,
    length: 16,
} as const;

/** One plant's state, as sward_instances_desc describes it. */
export interface PlantPose {
    bend: Vec2;
    x?: number;
    z?: number;
    yaw?: number;
    fall?: number;
    dissolve?: number;
    stubble?: number;
}

/** All the plants that share one of sward's meshes. */
export class PlantBatch extends Batch {
    /** How many each plant has. */
    readonly triangles: number;
    readonly #textures: DataTexture[] = [];

    /** It copies the mesh. */
    constructor(
        mesh: Pick<Mesh, 'buffers' | 'texture'>,
        environment = new Environment(),
        castsShadows = true,
    ) {
        super(['place', 'sway', 'rotation', 'look']);
        const { position, normal, uv, shade, indices, sections, height, min, max } = mesh.buffers();
        this.triangles = indices.length / 3;
        const attributes = {
            position: new BufferAttribute(position, 3),
            normal: new BufferAttribute(normal, 3),
            uv: new BufferAttribute(uv, 2),
            shade: new BufferAttribute(shade, 4, true),
        };
        const index = new BufferAttribute(indices, 1);
        const size = new Vector2(Math.max(max[0] - min[0], max[2] - min[2]) / 2, height);

        for (const [i, section] of sections.entries()) {
            const texture = mesh.texture(i);
            const map = texture && createTexture(texture);
            if (map) this.#textures.push(map);
            const shape = new BufferGeometry().setIndex(index);
            shape.attributes = attributes;
            shape.setDrawRange(section.first_index, section.index_count);
            const uniforms = {
                map: { value: map },
                size: { value: size },
                albedo: { value: new Color(...section.color) },
                isStem: { value: section.name === 'stem' },
                isPetal: { value: section.name === 'petal' },
            };
            const material = (SHADOW: boolean) =>
                createMaterial(environment, pose + plant, {
                    uniforms,
                    defines: { SHADOW, TEXTURED: map !== undefined },
                    // A billboard has back faces of its own.
                    side: section.name === 'billboard' ? FrontSide : DoubleSide,
                    lights: !SHADOW,
                });
            this.addShape(shape, material(false), castsShadows ? material(true) : undefined);
        }
    }

    /** Adds the plant whose floats start at `from`. `tint` is from 0 to 1, and `widening` scales its breadth. */
    push(plants: Float32Array, from: number, tint: number, isBurning: boolean, widening: number): void {
        const at = this.next();
        const { data } = this;
        for (let i = 0; i < PLANT.stubble; i++) data[at + i] = plants[from + i] ?? 0;
        this.put(at + PLANT.stubble, plants[from + PLANT.stubble] ?? 0, tint, Number(isBurning), widening);
    }

    /** Shows a single plant. */
    showOne({ bend, x = 0, z = 0, yaw = 0, fall = 0, dissolve = 0, stubble = 0 }: PlantPose): void {
        const at = this.next();
        const half = MathUtils.degToRad(yaw) / 2;
        this.put(at + PLANT.position, x, 0, z, 1);
        this.put(at + PLANT.bend, bend.x, bend.z, fall, dissolve);
        this.put(at + PLANT.rotation, 0, Math.sin(half), 0, Math.cos(half));
        this.put(at + PLANT.stubble, stubble, 0.5, Number(dissolve > 0), 1);
        this.flush();
    }

    override dispose(): void {
        super.dispose();
        for (const texture of this.#textures) texture.dispose();
    }
}
