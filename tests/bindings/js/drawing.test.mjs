import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { list, loadSward } from 'sward';
import { FIELD, folderOf, native, refused, run, worldOf } from './support.mjs';

const sward = await loadSward();

test('instances go to a block with no copy, or to any typed array', async () => {
    const world = await worldOf(sward);
    run(sward, world, 10);
    const layout = { stride: 16, capacity: 2000, bend: 0, id: 8 };
    const block = sward.allocate(16 * 2000);
    const own = new Float32Array(4 * 2000).fill(7);
    assert.equal(world.instancesFill({ ...layout, buffer: block.view(Uint8Array) }), 2000);
    assert.equal(world.instancesFill({ ...layout, buffer: own }), 2000);

    const member = (array, offset) => array.filter((_, i) => i % 4 === offset);
    assert.deepEqual(member(own, 0), world.column('plants.bend_x'));
    assert.deepEqual(member(block.view(Uint32Array), 2), world.column('plants.id'));
    assert.ok(member(own, 3).every((untouched) => untouched === 7));
    refused(
        () => world.instancesFill({ ...layout, buffer: own.subarray(1) }),
        /31996 bytes, and needs 32000/,
        'buffer',
    );
});

test('a texture counts the plants', async () => {
    const world = await worldOf(sward);
    const desc = { ...world.extent(), width: 8, height: 4, stride: 4, plants: 0 };
    const buffer = new Float32Array(32);
    world.textureFill({ ...desc, buffer });
    assert.equal(
        buffer.reduce((a, b) => a + b),
        2000,
    );
    refused(() => world.textureFill({ ...desc, buffer, row_stride: 64 }), /needs 224/, 'buffer');
});

test('poses follow the columns', async () => {
    const bodies = [
        {
            shape: 'sphere',
            radius: 0.1,
            position: [1, 1],
            above: 5,
            repeat: { count: [30, 1, 30], step: [0.5, 0, 0.5] },
        },
    ];
    const world = await worldOf(sward, { bodies });
    run(sward, world, 3);
    const heights = world.posesFill('bodies', 1).map(({ position }) => position.y);
    assert.deepEqual(heights, [...world.column('bodies.y')]);
    assert.equal(heights.length, 900);

    world.poses('bodies', 0.5);
    world.step();
    const flat = world
        .posesFill('bodies', 0.5)
        .flatMap(({ position: p, rotation: q }) => [p.x, p.y, p.z, q.x, q.y, q.z, q.w]);
    assert.deepEqual([...world.poses('bodies', 0.5)], flat);
    assert.ok(flat[1] > world.poses('bodies')[1]);
    assert.equal(world.poses('walkers').length, 0);
});

test('places give the ground and the water', async () => {
    const world = await worldOf(sward, {
        terrain: { hills: { height: 3 } },
        rivers: [{ from: [0, 50], to: [100, 50], width: 6 }],
    });
    const [bank, middle] = world.placesAt([10, 50].map((z) => ({ x: 50, z })));
    assert.deepEqual([bank.water, middle.water], [false, true]);
    assert.ok(middle.ground < middle.water_level && middle.flow.x > 0);

    const points = [0, 50, 100].flatMap((z) => [0, 25, 50, 75, 100].map((x) => ({ x, z })));
    const places = world.placesAt(points);
    assert.deepEqual(world.land(5, 3), {
        ground: Float32Array.from(places, ({ ground }) => ground),
        water: Float32Array.from(places, ({ water, water_level }) => (water ? water_level : Number.NaN)),
    });
    refused(() => world.land(1, 3), /at least 2/, 'columns');
});

test("a mesh's buffers hold its vertices", () => {
    const desc = sward.meshOverride(sward.meshPreset({}, 'flower'), ['petals=9']);
    assert.equal(list((i) => sward.meshParameter(desc, i)).find(({ key }) => key === 'petals').value, '9');
    const mesh = sward.meshCreate(desc, { lod: 1 });
    const [{ vertices, indices, sections, parts }, buffers] = [mesh.data(), mesh.buffers()];
    for (const name of ['position', 'normal', 'uv', 'shade'])
        assert.deepEqual(
            [...buffers[name]],
            vertices.flatMap((vertex) => vertex[name]),
            name,
        );
    assert.deepEqual([buffers.indices, buffers.sections], [indices, sections]);
    assert.equal(parts.filter(({ kind }) => kind === 'petal').length, 9);

    const tip = { ...vertices[0], position: [0, 1, 0] };
    const bent = [tip];
    sward.bend(bent, 1, 0.5, 0);
    assert.equal(bent[0].position[0].toFixed(3), '0.500');
});

test('OBJ and GLB files have the native bytes', async () => {
    const scene = { ...FIELD, plants: [{ species: 'flower', count: 5 }] };
    const folder = folderOf({ 'scene.json': JSON.stringify(scene) });
    const world = await worldOf(sward, scene);
    const mesh = sward.meshCreate({ ...sward.meshPreset({}, 'vine'), seed: 3 });
    const files = sward.capture((storage) => {
        mesh.write('vine', { path: 'vine.obj', storage });
        world.exportWrite({ path: 'world.glb', storage, lod: 1 });
    });
    native(folder, 'plant', 'vine', '--seed', 3, '--quiet', '-o', 'vine.obj');
    native(folder, 'export', 'scene.json', '--frame', 0, '--lod', 1, '--quiet', '-o', 'world.glb');
    assert.deepEqual(Object.keys(files), ['vine.mtl', 'vine.obj', 'world.glb']);
    for (const [name, bytes] of Object.entries(files))
        assert.ok(readFileSync(join(folder, name)).equals(bytes), name);
});

test("a mesh's texture outlives it, and the growth of the memory", () => {
    const mesh = sward.meshCreate({}, { textures: true, texture_size: 32 });
    const { pixels, width, height } = mesh.texture(0);
    const before = [...pixels];
    mesh.dispose();
    sward.allocate(sward.memorySize()).dispose();
    assert.equal(pixels.length, 4 * width * height);
    assert.deepEqual([...pixels], before);
});

test('an export can be cancelled, and leaves no file', async () => {
    const world = await worldOf(sward);
    const reports = [];
    const files = sward.capture((storage) => {
        const desc = { path: 'world.glb', storage, progress: (done) => reports.push(done) < 2 };
        refused(() => world.exportWrite(desc), /cancelled/, '', 'cancelled');
    });
    assert.deepEqual([files, reports.length], [{}, 2]);
    assert.ok(0n < reports[0] && reports[0] < reports[1]);
});
