/** Smooth noise, for the distant hills and for the shaders. */
import { DataTexture, LinearFilter, LinearMipmapLinearFilter, MathUtils, RepeatWrapping } from 'three';
import { random } from './random.ts';

const { lerp, smootherstep } = MathUtils;

/** Value noise from 0 to 1, which repeats after `period` cells. That must be a power of two. */
export function noise(x: number, z: number, period = 256): number {
    const [column, row] = [Math.floor(x), Math.floor(z)];
    const at = (dx: number, dz: number): number =>
        random((column + dx) & (period - 1), ((row + dz) & (period - 1)) + period);
    const across = smootherstep(x - column, 0, 1);
    return lerp(
        lerp(at(0, 0), at(1, 0), across),
        lerp(at(0, 1), at(1, 1), across),
        smootherstep(z - row, 0, 1),
    );
}

/** Makes a tiling texture with four octaves of noise in each channel. */
function createNoiseTexture(size: number): DataTexture {
    const texels = Uint8Array.from({ length: 4 * size * size }, (_, i) => {
        const shift = (i % 4) * 0.29;
        const [u, v] = [((i >> 2) % size) / size + shift, Math.floor(i / 4 / size) / size + 2 * shift];
        let sum = 0;
        for (let cells = 4; cells <= 32; cells *= 2) sum += (noise(u * cells, v * cells, cells) * 32) / cells;
        return (255 * sum) / 15;
    });
    const texture = new DataTexture(texels, size, size);
    texture.wrapS = texture.wrapT = RepeatWrapping;
    texture.magFilter = LinearFilter;
    texture.minFilter = LinearMipmapLinearFilter;
    texture.generateMipmaps = texture.needsUpdate = true;
    return texture;
}

export const NOISE_TEXTURE = createNoiseTexture(128);
