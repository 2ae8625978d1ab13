import assert from 'node:assert/strict';
import { test } from 'node:test';
import { loadSward } from 'sward';
import { FIELD, nativeRun, refused, run, worldOf } from './support.mjs';

const LARGE = { ...FIELD, plants: [{ species: 'flower', count: 100_000 }] };

test('a column is a view of the world, and getting one empties no other', async () => {
    const sward = await loadSward();
    const world = await worldOf(sward);
    const x = world.column('plants.x');
    for (let i = 0; i < 5000; i++) world.column('plants.z');
    assert.equal(x.length, 2000);
    assert.equal(x.buffer.byteLength, sward.memorySize());
});

test('when the memory grows, an old view is empty and refused, and a new one is right', async () => {
    const sward = await loadSward();
    const world = await worldOf(sward);
    const old = world.column('plants.id');
    const copy = old.slice();
    sward.allocate(sward.memorySize());
    assert.equal(old.length, 0);
    refused(() => world.plantsAct({ act: 'cut' }, old), /emptied when the memory grew/, 'ids');
    assert.deepEqual(world.column('plants.id'), copy);
});

test('columns can be arguments, even if copying them grows the memory', async () => {
    const sward = await loadSward();
    const world = await worldOf(sward, LARGE);
    const other = sward.worldCreate();
    for (const size = sward.memorySize(); sward.memorySize() === size; ) sward.allocate(1 << 12);
    const [x, z] = [world.column('plants.x'), world.column('plants.z')];
    assert.equal(other.plantsAdd({ species: 'flower', positions: { x, z } }).count, 100_000);
    assert.equal(x.length, 0);
    assert.deepEqual(other.column('plants.z').toSorted(), world.column('plants.z').toSorted());
});

test('all works above 2 GiB, and running out of memory is an error', async () => {
    const sward = await loadSward();
    // The library's own malloc leaves the pages untouched, so they cost nothing.
    const { malloc } = sward.runtime.exports;
    for (const size of [2 ** 30, 2 ** 30]) assert.ok(malloc(size));
    while (malloc(16) > 0);

    const world = await worldOf(sward);
    assert.equal(run(sward, world, 10), nativeRun(FIELD, 10).hash);
    assert.ok(world.column('plants.x').byteOffset > 2 ** 31);
    const copy = sward.worldCreate();
    copy.restore(world.save());
    assert.equal(copy.hash(), world.hash());
    assert.equal(world.benderGet(world.benderAdd({ name: 'high', position: { x: 1, z: 1 } })).name, 'high');
    const block = sward.allocate(4 * 2000);
    world.instancesFill({ buffer: block.view(Uint8Array), stride: 4, capacity: 2000, id: 0 });
    assert.deepEqual(block.view(Uint32Array), world.column('plants.id'));
    assert.ok(sward.meshCreate().buffers().position.some(Boolean));

    refused(() => world.plantsReserve(90_000_000), /memory/, '', 'out_of_memory');
    refused(() => sward.allocate(2 ** 31 - 1), /no room/, '', 'out_of_memory');
    refused(() => sward.allocate(-1), /a number of bytes/, 'size');
    world.step();
});

test('disposing frees everything, so the memory stops growing', async () => {
    const sward = await loadSward();
    const sizes = [];
    for (let round = 0; round < 40; round++) {
        const world = (
            await sward.loadScene(FIELD, { files: { unused: new Uint8Array(1 << 18) } })
        ).createWorld();
        world.restore(world.save());
        world.checkpointTake(0);
        refused(() => world.plantsAdd({ positions: { x: new Float32Array(1 << 16), z: [1] } }), /needs/);
        sward.meshCreate(sward.meshPreset({}, 'bamboo'));
        sward.storageCreate().writerOpen('unfinished');
        sward.allocate(1 << 18);
        sward.dispose();
        sizes.push(sward.memorySize());
    }
    assert.equal(sizes.at(-1), sizes[2]);
});

test('a handle is refused once it is disposed, and by another instance', async () => {
    const [sward, other] = [await loadSward(), await loadSward()];
    const world = sward.worldCreate();
    refused(() => world.inputsWrite(other.storageCreate(), 'log'), /another loadSward/, 'storage');
    world[Symbol.dispose]();
    world.dispose();
    refused(() => world.step(), /disposed/);
});
