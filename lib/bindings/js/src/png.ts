/**
 * Decodes PNG files exactly. A canvas cannot: it has 8 bits, applies gamma, and multiplies by alpha.
 * The platform does inflate the data.
 */
import type { Image } from './generated/types.js';
import { MAX_RASTER_CELLS } from './generated/types.js';

const SIGNATURE = [137, 80, 78, 71, 13, 10, 26, 10];
const HEADER_SIZE = 13;
const PALETTE_TYPE = 3;

/** By colour type. */
const FORMATS: Record<number, { channels: number; depths: number[] }> = {
    0: { channels: 1, depths: [1, 2, 4, 8, 16] },
    2: { channels: 3, depths: [8, 16] },
    3: { channels: 1, depths: [1, 2, 4, 8] },
    4: { channels: 2, depths: [8, 16] },
    6: { channels: 4, depths: [8, 16] },
};

/** The pixels that one pass over the image holds. */
type Pass = [firstColumn: number, firstRow: number, columnStep: number, rowStep: number];

const PLAIN: Pass[] = [[0, 0, 1, 1]];
const INTERLACED: Pass[] = [
    [0, 0, 8, 8],
    [4, 0, 8, 8],
    [0, 4, 4, 8],
    [2, 0, 4, 4],
    [0, 2, 2, 4],
    [1, 0, 2, 2],
    [0, 1, 1, 2],
];

type Bytes = Uint8Array<ArrayBuffer>;
type Chunks = Map<string, Bytes[]>;
type Shape = Pick<Image, 'columns' | 'rows' | 'channels' | 'bits'>;

/** @internal */
export async function decodePng(file: Bytes): Promise<Image> {
    if (SIGNATURE.some((byte, i) => file[i] !== byte))
        throw new Error('it is neither a PNG nor an ESRI ASCII grid; export it as one');
    const chunks = readChunks(file);
    const header = viewOf(
        chunks.get('IHDR')?.find(({ length }) => length === HEADER_SIZE) ?? damaged('it has no header'),
    );
    const [columns, rows, bits, type] = [
        header.getUint32(0),
        header.getUint32(4),
        header.getUint8(8),
        header.getUint8(9),
    ];
    const format = FORMATS[type];
    if (!format?.depths.includes(bits) || columns * rows === 0) damaged('its header is invalid');
    if (columns * rows > MAX_RASTER_CELLS)
        throw new Error(`${columns} x ${rows} pixels are more than 4097 x 4097; scale it down`);

    const shape = { columns, rows, channels: format.channels, bits };
    const passes = header.getUint8(12) ? INTERLACED : PLAIN;
    const sizes = passes
        .map((pass) => measure(shape, pass))
        .map(({ height, rowSize }) => height * (1 + rowSize));
    const data = await inflate(
        chunks.get('IDAT') ?? [],
        sizes.reduce((sum, size) => sum + size),
    );
    const palette = type === PALETTE_TYPE ? readPalette(chunks) : new Uint8Array(0);
    return { ...shape, samples: readSamples(shape, passes, data), palette };
}

function damaged(cause: string): never {
    throw new Error(`${cause}; export it again`);
}

function viewOf(bytes: Bytes): DataView {
    return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** A chunk is a length, a type, the data, and a checksum of those two. */
function readChunks(file: Bytes): Chunks {
    const [chunks, view]: [Chunks, DataView] = [new Map(), viewOf(file)];
    for (let at = SIGNATURE.length; !chunks.has('IEND'); ) {
        const end = at + 8 + (at + 4 <= file.length ? view.getUint32(at) : 0);
        if (end + 4 > file.length) damaged('the file ends early');
        if (crc32(file.subarray(at + 4, end)) !== view.getUint32(end))
            damaged(`the chunk at byte ${at} is damaged`);
        const type = String.fromCharCode(...file.subarray(at + 4, at + 8));
        if (!chunks.has(type)) chunks.set(type, []);
        chunks.get(type)?.push(file.subarray(at + 8, end));
        at = end + 4;
    }
    return chunks;
}

function crc32(bytes: Bytes): number {
    let crc = -1;
    for (const byte of bytes) {
        crc ^= byte;
        for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (0xedb88320 & -(crc & 1));
    }
    return ~crc >>> 0;
}

/** It stops at `size`, so a small file cannot fill the memory. */
async function inflate(parts: Bytes[], size: number): Promise<Bytes> {
    const reader = new Blob(parts).stream().pipeThrough(new DecompressionStream('deflate')).getReader();
    const data = new Uint8Array(size);
    for (let filled = 0; filled < size; ) {
        const { value } = await reader.read().catch(() => damaged('its pixels are damaged'));
        if (!value) damaged('it has too few pixels');
        data.set(value.subarray(0, size - filled), filled);
        filled += value.length;
    }
    return data;
}

function readPalette(chunks: Chunks): Bytes {
    const colours = chunks.get('PLTE')?.[0] ?? damaged('it has no palette');
    const alphas = chunks.get('tRNS')?.[0];
    const palette = new Uint8Array(4 * Math.floor(colours.length / 3));
    for (let i = 0; 4 * i < palette.length; i++)
        palette.set([...colours.subarray(3 * i, 3 * i + 3), alphas?.[i] ?? 255], 4 * i);
    return palette;
}

function measure(
    { columns, rows, channels, bits }: Shape,
    [firstColumn, firstRow, columnStep, rowStep]: Pass,
) {
    const width = Math.max(0, Math.ceil((columns - firstColumn) / columnStep));
    const height = width && Math.max(0, Math.ceil((rows - firstRow) / rowStep));
    return { width, height, rowSize: Math.ceil((width * channels * bits) / 8) };
}

/** Each row of each pass is a byte that names its filter, and then the filtered samples. */
function readSamples(shape: Shape, passes: Pass[], data: Bytes): Uint8Array | Uint16Array {
    const { columns, rows, channels, bits } = shape;
    const samples = new (bits > 8 ? Uint16Array : Uint8Array)(columns * rows * channels);
    let at = 0;
    for (const pass of passes) {
        const [firstColumn, firstRow, columnStep, rowStep] = pass;
        const { width, height, rowSize } = measure(shape, pass);
        let above = new Uint8Array(rowSize);
        for (let y = 0; y < height; y++, at += 1 + rowSize) {
            const row = data.subarray(at + 1, at + 1 + rowSize);
            unfilter(data[at] ?? 0, row, above, Math.ceil((channels * bits) / 8));
            for (let x = 0; x < width; x++) {
                const pixel = (firstRow + y * rowStep) * columns + firstColumn + x * columnStep;
                for (let i = 0; i < channels; i++)
                    samples[pixel * channels + i] = sampleAt(row, x * channels + i, bits);
            }
            above = row;
        }
    }
    return samples;
}

/** Each filter predicts a byte from those to its left, above it, and above that one. */
const PREDICTORS: ((left: number, above: number, corner: number) => number)[] = [
    () => 0,
    (left) => left,
    (_, above) => above,
    (left, above) => (left + above) >> 1,
    paeth,
];

function paeth(left: number, above: number, corner: number): number {
    const toLeft = Math.abs(above - corner);
    const toAbove = Math.abs(left - corner);
    const toCorner = Math.abs(left + above - 2 * corner);
    if (toLeft <= toAbove && toLeft <= toCorner) return left;
    return toAbove <= toCorner ? above : corner;
}

function unfilter(filter: number, row: Bytes, above: Bytes, pixelSize: number): void {
    const predict = PREDICTORS[filter] ?? damaged('a row has an unknown filter');
    for (let i = 0; i < row.length; i++)
        row[i] = (row[i] ?? 0) + predict(row[i - pixelSize] ?? 0, above[i] ?? 0, above[i - pixelSize] ?? 0);
}

/** Samples are packed from the most significant bit on. */
function sampleAt(row: Bytes, index: number, bits: number): number {
    const bit = index * bits;
    const pair = ((row[bit >> 3] ?? 0) << 8) | (row[(bit >> 3) + 1] ?? 0);
    return (pair >> (16 - bits - (bit & 7))) & (2 ** bits - 1);
}
