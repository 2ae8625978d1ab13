import type { Handle } from './handle.js';

/** The typed arrays that hold sward's numbers. */
export type TypedArray =
    Uint8Array | Uint16Array | Int32Array | Uint32Array | Float32Array | Float64Array | BigUint64Array;

/** A T as a call accepts it: members may be left to their defaults, and numbers may come in any array. */
export type Given<T> = T extends bigint
    ? bigint | number
    : T extends BigUint64Array
      ? ArrayLike<bigint>
      : T extends TypedArray
        ? ArrayLike<number>
        : T extends Handle | ArrayBufferView | ((...parameters: never[]) => unknown)
          ? T
          : T extends readonly number[]
            ? ArrayLike<number>
            : T extends readonly (infer Element)[]
              ? readonly Given<Element>[]
              : T extends object
                ? { readonly [Key in keyof T]?: Given<T[Key]> | undefined }
                : T;
