import { createHash } from 'node:crypto';
import { deflateSync, gzipSync } from 'node:zlib';

const CHANNELS = { 0: 1, 2: 3, 3: 1, 4: 2, 6: 4 };
const ADAM7 = ['0088', '4088', '0448', '2044', '0224', '1022', '0112'];

const noise = (seed, size) => createHash('shake128', { outputLength: size }).update(`${seed}`).digest();

function word(value) {
    const bytes = Buffer.alloc(4);
    bytes.writeUInt32BE(value);
    return bytes;
}

function chunk(type, data) {
    const body = Buffer.concat([Buffer.from(type), data]);
    const crc = gzipSync(body).subarray(-8, -4).reverse(); // A gzip file ends with the same checksum.
    return Buffer.concat([word(data.length), body, crc]);
}

/** Any bytes are valid under any filter, so a PNG of noise needs no encoder. Its rows use each filter in turn. */
export function randomPng({ type, bits, columns = 13, rows = 11, isInterlaced = false }) {
    const lines = [];
    for (const [left, top, across, down] of (isInterlaced ? ADAM7 : ['0011']).map((pass) =>
        [...pass].map(Number),
    )) {
        const size = Math.ceil((Math.ceil((columns - left) / across) * CHANNELS[type] * bits) / 8);
        for (let y = top; y < rows && size > 0; y += down)
            lines.push(Buffer.from([lines.length % 5, ...noise(lines.length, size)]));
    }
    const pixels = deflateSync(Buffer.concat(lines));
    return Buffer.concat([
        Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
        chunk('IHDR', Buffer.from([...word(columns), ...word(rows), bits, type, 0, 0, Number(isInterlaced)])),
        ...(type === 3
            ? [chunk('PLTE', noise('colours', 3 << bits)), chunk('tRNS', noise('alphas', 1 << (bits - 1)))]
            : []),
        chunk('IDAT', pixels.subarray(0, 9)),
        chunk('IDAT', pixels.subarray(9)),
        chunk('IEND', Buffer.alloc(0)),
    ]);
}
