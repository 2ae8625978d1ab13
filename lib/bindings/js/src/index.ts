/** All that the package exports, except loadSward, which depends on the platform. */
export type { Block } from './block.js';
export { SwardError } from './error.js';
export type * from './generated/calls.js';
export * from './generated/types.js';
export type { Given, TypedArray } from './given.js';
export type { Handle } from './handle.js';
export type { Land } from './land.js';
export { list } from './list.js';
export type { Mesh, MeshBuffers } from './mesh.js';
export type { Files, Storage } from './storage.js';
export type { SceneOptions, Sward, WasmSource } from './sward.js';
export type { World } from './world.js';
