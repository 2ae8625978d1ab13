// What a strict TypeScript user may write, and may not. It is compiled and never run.
import { type BodyDesc, type Event, type Given, list, loadSward, SwardError, type World } from 'sward';

using sward = await loadSward();
using scene = await sward.loadScene({ version: 2 }, { overrides: ['seed=3'], files: { 'a.csv': 'x,z' } });
using world: World = scene.createWorld({ simd: 'wasm' });

const crate: Given<BodyDesc> = { shape: 'box', position: { x: 1, z: 2 }, user: 7, fuel: {} };
const id: number = world.bodyAdd(crate);
world.bodyUpdate(id, { ...world.bodyGet(id), mass: 3 });
world.plantsAdd({ positions: { x: [1], z: new Float32Array(1) }, exclude: [sward.maskArea(0)] });
world.instancesFill({ buffer: sward.allocate(8).view(Float32Array), stride: 8, capacity: 1, bend: 0 });
world.outlines(({ centre }) => centre.x.toFixed());
world.restore(world.save());

export const hash: bigint = world.hash();
export const bend: Float32Array = world.column('plants.bend_x', Float32Array);
export const ids: Uint32Array = world.plantsInCircle({ x: 0, z: 0 }, 5);
export const events: Event[] = world.events();
export const names: string[] = list((i) => world.metric(i)).map(({ name }) => name);
export const position: Float32Array = sward.meshCreate(sward.meshPreset({}, 'tree')).buffers().position;
export const files: Record<string, Uint8Array> = sward.capture((storage) =>
    world.exportWrite({ path: 'a.glb', storage }),
);
export const lineOf = (error: unknown): number | undefined =>
    error instanceof SwardError ? error.place?.line : 0;

// @ts-expect-error: There is no such shape.
world.bodyAdd({ shape: 'cube' });
// @ts-expect-error: There is no such key.
world.bodyAdd({ position: { x: 1, w: 2 } });
// @ts-expect-error: A point needs both coordinates.
world.groundAt({ x: 1 });
// @ts-expect-error: A scene is no storage.
world.inputsWrite(scene, 'log');
// @ts-expect-error: There may be no such event.
world.eventAt(0).type;
// @ts-expect-error: That is private.
world.runtime;
