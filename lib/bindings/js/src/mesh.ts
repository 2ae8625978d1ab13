import { MeshCalls } from './generated/calls.js';
import { mesh, vertex } from './generated/layouts.js';
import type { MeshData, SectionTexture, Vertex } from './generated/types.js';
import { uint32 } from './scalars.js';

/** A mesh in the form that a GPU takes: an array for each attribute of the vertices. */
export interface MeshBuffers extends Omit<MeshData, 'vertices' | 'parts'> {
    /** Three floats for each vertex, in metres. */
    position: Float32Array<ArrayBuffer>;
    /** Three floats for each vertex. */
    normal: Float32Array<ArrayBuffer>;
    /** Two floats for each vertex. */
    uv: Float32Array<ArrayBuffer>;
    /** Four bytes for each vertex: an RGBA colour that multiplies the section's, in linear space. */
    shade: Uint8Array<ArrayBuffer>;
}

/** A generated plant. */
export class Mesh extends MeshCalls {
    /** Returns a copy of all of it, with an object for each vertex and part. */
    data(): MeshData {
        return mesh.read(this.runtime.heap, this.address);
    }

    /** Returns a copy for drawing, which is much faster to get. */
    buffers(): MeshBuffers {
        return {
            ...mesh.readWithout(this.runtime.heap, this.address, ['vertices', 'parts']),
            position: new Float32Array(this.#attribute('position', 12)),
            normal: new Float32Array(this.#attribute('normal', 12)),
            uv: new Float32Array(this.#attribute('uv', 8)),
            shade: new Uint8Array(this.#attribute('shade', 4)),
        };
    }

    /** Returns a copy of the texture of the section at that index, or `undefined` if it has none. */
    override texture(section: number): SectionTexture | undefined {
        const texture = super.texture(section);
        return texture && { ...texture, pixels: texture.pixels.slice() };
    }

    /** Gathers one member of every vertex. `size` is the member's, in bytes. */
    #attribute(name: keyof Vertex, size: number): ArrayBuffer {
        const heap = this.runtime.heap;
        const { offset, countOffset } = mesh.members.vertices;
        const first = uint32.read(heap, this.address + offset) + vertex.members[name].offset;
        const count = uint32.read(heap, this.address + countOffset);
        const [from, to] = [heap.data, new DataView(new ArrayBuffer(count * size))];
        for (let i = 0; i < count; i++)
            for (let byte = 0; byte < size; byte += uint32.size)
                to.setUint32(i * size + byte, from.getUint32(first + i * vertex.size + byte));
        return to.buffer;
    }
}
