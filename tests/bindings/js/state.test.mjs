import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { loadSward } from 'sward';
import { FIELD, folderOf, hex, native, nativeRun, refused, run, worldOf } from './support.mjs';

const sward = await loadSward();

test('a save has the native bytes, and goes on to the native hash', async () => {
    const folder = folderOf({ 'scene.json': JSON.stringify(FIELD) });
    native(folder, 'run', 'scene.json', '--quiet', '--frames', 10, '--save', 'ten');
    const save = readFileSync(join(folder, 'ten'));
    const world = sward.worldCreate();
    const label = world.restore(save);
    assert.ok(save.equals(world.save(label)));

    let hash = label.run_hash;
    while (world.frame() < 20) {
        world.step();
        hash = sward.runHash(hash, world.hash());
    }
    assert.equal(hex(hash), nativeRun(FIELD, 20).hash);
    refused(() => world.restore(save.subarray(0, 500)), /truncated|damaged|short/);
});

test('a checkpoint undoes steps and calls', async () => {
    const world = await worldOf(sward);
    world.checkpointTake(0);
    const hash = run(sward, world, 10);
    world.fireAdd({ position: { x: 5, z: 5 } });
    world.checkpointRestore(0);
    assert.equal(run(sward, world, 10), hash);
});

test('an input log replays natively', async () => {
    const world = await worldOf(sward);
    world.inputsStart('scene');
    run(sward, world, 5);
    world.explosionAdd({ position: { x: 5, z: 5 }, size: 6, ignite: true });
    run(sward, world, 30);
    const files = sward.capture((storage) => world.inputsWrite(storage, 'log'));
    assert.equal(nativeRun(FIELD, 30, files, '--inputs', 'log').state_hash, hex(world.stateHash()));
    assert.notEqual(nativeRun(FIELD, 30).state_hash, hex(world.stateHash()));
});

test("a storage can be the host's callbacks", async () => {
    const log = [];
    const storage = sward.storageCreate({
        read: (path, reply) =>
            path === 'a.json' ? reply.file('{"name": "A"}') : assert.fail('not in the pack'),
        open: (path) => log.push(path),
        write: (file, bytes) => log.push(file, new TextDecoder().decode(bytes)),
        close: (file, keep) => log.push(file, keep),
    });
    assert.equal(sward.sceneLoad({ path: 'a.json', storage }).name(), 'A');
    refused(() => sward.sceneLoad({ path: 'b.json', storage }), /b.json.*not in the pack/);

    const writer = storage.writerOpen('note');
    writer.writeText('hello');
    writer.finish();
    refused(() => writer.finish(), /disposed/);
    assert.deepEqual(log.splice(0), ['note', 1, 'hello', 1, true]);

    const unfinished = storage.writerOpen('draft');
    storage.dispose();
    assert.deepEqual(log, ['draft', 1, false]);
    refused(() => unfinished.writeText('x'), /disposed/);
});

test('there is no disk', async () => {
    const world = await worldOf(sward);
    refused(() => sward.sceneLoad({ path: 'package.json' }), /^package.json: .*no disk/);
    assert.throws(() => world.exportWrite({ path: 'world.glb' }), /world.glb: .*no disk/);
});
