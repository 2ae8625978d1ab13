/** Turns the picture on a mesh's section into a texture. */
import type { SectionTexture } from 'sward';
import { DataTexture, LinearFilter, LinearMipmapLinearFilter, RepeatWrapping, SRGBColorSpace } from 'three';

interface Mipmap {
    data: Uint8Array;
    width: number;
    height: number;
}

const CUTOFF = 128;

function halve({ data, width, height }: Mipmap): Mipmap {
    const half = { width: Math.ceil(width / 2), height: Math.ceil(height / 2) };
    const [right, down] = [width > 1 ? 4 : 0, height > 1 ? 4 * width : 0];
    const means = Uint8Array.from({ length: 4 * half.width * half.height }, (_, i) => {
        const at = 2 * right * ((i >> 2) % half.width) + 2 * down * Math.floor(i / 4 / half.width) + (i % 4);
        return (
            ((data[at] ?? 0) +
                (data[at + right] ?? 0) +
                (data[at + down] ?? 0) +
                (data[at + right + down] ?? 0)) /
            4
        );
    });
    return { ...half, data: means };
}

function alphasOf({ data }: Mipmap): Uint8Array {
    return data.filter((_, i) => i % 4 === 3);
}

/** Scales the alpha so that a share of the texels passes the cutoff. Thin leaves would otherwise fade with distance. */
function withCoverage(mipmap: Mipmap, share: number): Mipmap {
    const alphas = alphasOf(mipmap).sort();
    const gain = CUTOFF / (alphas[Math.floor((1 - share) * alphas.length)] || 1);
    return {
        ...mipmap,
        data: mipmap.data.map((value, i) => (i % 4 === 3 ? Math.min(gain * value, 255) : value)),
    };
}

export function createTexture({
    pixels,
    width,
    height,
    repeats,
    is_alpha_tested,
}: SectionTexture): DataTexture {
    const texture = new DataTexture(pixels, width, height);
    let mipmap: Mipmap = { data: pixels, width, height };
    const coverage = alphasOf(mipmap).filter((alpha) => alpha >= CUTOFF).length / (width * height);
    const mipmaps = [mipmap];
    while (mipmap.data.length > 4) {
        mipmap = halve(mipmap);
        mipmaps.push(is_alpha_tested ? withCoverage(mipmap, coverage) : mipmap);
    }
    texture.mipmaps = mipmaps;
    if (repeats) texture.wrapS = texture.wrapT = RepeatWrapping;
    texture.colorSpace = SRGBColorSpace;
    texture.magFilter = LinearFilter;
    texture.minFilter = LinearMipmapLinearFilter;
    texture.needsUpdate = true;
    return texture;
}
