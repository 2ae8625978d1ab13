/** Returns a number from 0 to 1 that depends only on two integers, so that a frame always looks the same. */
export function random(key: number, salt = 0): number {
    let bits = Math.imul(key ^ Math.imul(salt + 1, 0x9e3779b9), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 15), 0xc2b2ae35);
    bits = Math.imul(bits ^ (bits >>> 13), 0x27d4eb2f);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/** The same, from -1 to 1. */
export function scatter(key: number, salt: number): number {
    return 2 * random(key, salt) - 1;
}
