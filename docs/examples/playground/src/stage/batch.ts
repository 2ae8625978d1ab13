import {
    type BufferGeometry,
    DynamicDrawUsage,
    Group,
    InstancedBufferGeometry,
    InstancedInterleavedBuffer,
    InterleavedBufferAttribute,
    type Material,
    Mesh,
} from 'three';

/** Shapes that are drawn once for each instance. The instances are written anew in each frame. */
export class Batch extends Group {
    #count = 0;
    protected data = new Float32Array();
    readonly #attributes: readonly string[];
    readonly #meshes: Mesh<InstancedBufferGeometry, Material>[] = [];
    #buffer: InstancedInterleavedBuffer | undefined;

    /** An instance has four floats for each of the `attributes`. */
    constructor(attributes: readonly string[]) {
        super();
        this.#attributes = attributes;
        this.visible = false;
    }

    /** Shows the instances that were written since the last call, and starts again with none. */
    flush(): void {
        this.visible = this.#count > 0;
        if (this.visible) {
            const buffer = this.#buffer?.array === this.data ? this.#buffer : this.#bind();
            buffer.clearUpdateRanges();
            buffer.addUpdateRange(0, this.#count * buffer.stride);
            buffer.needsUpdate = true;
            for (const { geometry } of this.#meshes) geometry.instanceCount = this.#count;
        }
        this.#count = 0;
    }

    override dispose(): void {
        this.removeFromParent();
        for (const mesh of this.#meshes) {
            mesh.geometry.dispose();
            mesh.material.dispose();
            mesh.customDepthMaterial?.dispose();
        }
    }

    /** A shape casts shadows if it has a material for them. */
    protected addShape(shape: BufferGeometry, material: Material, shadow?: Material): void {
        const geometry = new InstancedBufferGeometry().setIndex(shape.index);
        geometry.attributes = { ...shape.attributes };
        geometry.drawRange = shape.drawRange;
        const mesh = new Mesh(geometry, material);
        mesh.frustumCulled = false;
        mesh.castShadow = shadow !== undefined;
        mesh.customDepthMaterial = shadow;
        this.#meshes.push(mesh);
        this.add(mesh);
    }

    /** Adds an instance, and returns where its floats start in `data`. */
    protected next(): number {
        const stride = 4 * this.#attributes.length;
        const start = this.#count++ * stride;
        if (start === this.data.length) {
            const larger = new Float32Array(2 * start + 16 * stride);
            larger.set(this.data);
            this.data = larger;
        }
        return start;
    }

    protected put(at: number, x: number, y: number, z: number, w: number): void {
        this.data[at] = x;
        this.data[at + 1] = y;
        this.data[at + 2] = z;
        this.data[at + 3] = w;
    }

    /** A buffer on the GPU cannot grow, so this replaces it. */
    #bind(): InstancedInterleavedBuffer {
        const buffer = new InstancedInterleavedBuffer(this.data, 4 * this.#attributes.length);
        for (const { geometry } of this.#meshes) {
            geometry.dispose();
            for (const [i, name] of this.#attributes.entries())
                geometry.setAttribute(name, new InterleavedBufferAttribute(buffer, 4, 4 * i));
        }
        this.#buffer = buffer.setUsage(DynamicDrawUsage);
        return buffer;
    }
}
