import assert from 'node:assert/strict';
import { test } from 'node:test';
import { list, loadSward } from 'sward';
import { randomPng } from './random_png.mjs';
import { FIELD, fixture, nativeRun, run, worldOf } from './support.mjs';

const sward = await loadSward();

test('fixtures, with their files, match their golden traces', async () => {
    const files = Object.fromEntries(
        ['garden.csv', 'heath.asc', 'quarry.obj'].map((name) => [`level/${name}`, fixture(name)]),
    );
    for (const name of ['garden', 'heath', 'quarry']) {
        const world = await worldOf(sward, fixture(`${name}.json`).toString(), {
            path: `level/${name}.json`,
            files,
        });
        const storage = sward.storageCreate();
        storage.put('golden', fixture(`${name}.trace`));
        const trace = storage.traceLoad('golden');
        for (; world.frame() < 20; world.step())
            assert.deepEqual(trace.matches(world), { result: true, tables: '' }, name);
        world.bodyAdd({ shape: 'sphere', radius: 1, position: { x: 5, z: 5 } });
        assert.deepEqual(trace.matches(world), { result: false, tables: 'bodies' });
    }
});

test('overrides apply as they do natively, on either back end', async () => {
    const scene = await sward.loadScene(FIELD, { overrides: ['wind.speed=12'] });
    const { hash } = nativeRun(FIELD, 20, {}, '--set', 'wind.speed=12');
    assert.equal(scene.createWorld().simd(), 'wasm');
    for (const simd of ['wasm', 'scalar']) assert.equal(run(sward, scene.createWorld({ simd }), 20), hash);
    assert.deepEqual(
        list((i) => scene.file(i)),
        ['scene.json'],
    );
});

test('a scene can be given as the text of a description', () => {
    assert.equal(sward.sceneLoad({ text: '{"name": "prairie à l’est"}' }).name(), 'prairie à l’est');
});

test('a mistake has its key and its place', async () => {
    await assert.rejects(sward.loadScene('{\n  "wind": {"speed": -3}\n}', { path: 'my field.json' }), {
        name: 'SwardError',
        status: 'bad_input',
        key: 'wind.speed',
        message: /^my field.json:2:21: wind.speed: /,
        place: { file: 'my field.json', line: 2, column: 21 },
    });
    await assert.rejects(sward.loadScene({ terrain: { file: 'gone.png', height: 1 } }), /gone.png/);
});

test('every kind of PNG gives the world that libpng gives', async () => {
    const depths = { 0: [1, 2, 4, 8, 16], 2: [8, 16], 3: [1, 2, 4, 8], 4: [8, 16], 6: [8, 16] };
    const channels = {
        0: [undefined],
        2: ['blue'],
        3: ['green', 'alpha'],
        4: ['alpha'],
        6: ['red', 'alpha'],
    };
    for (const type of [0, 2, 3, 4, 6])
        for (const bits of depths[type]) {
            const files = {
                'hills.png': randomPng({ type: 0, bits: 16, columns: 3, rows: 2 + bits, isInterlaced: true }),
                'plain.png': randomPng({ type, bits }),
                'laced.png': randomPng({ type, bits, isInterlaced: true }),
            };
            const plants = ['plain.png', 'laced.png'].flatMap((file) =>
                channels[type].map((channel) => ({
                    species: 'flower',
                    density: 0.2,
                    area: { mask: { file, channel } },
                })),
            );
            const scene = { terrain: { file: 'hills.png', height: 3 }, plants };
            const world = await worldOf(sward, scene, { files });
            assert.equal(run(sward, world, 0), nativeRun(scene, 0, files).hash, `type ${type}, ${bits} bits`);
            world.dispose();
        }
});

test('a damaged PNG is refused by name', async () => {
    const png = randomPng({ type: 0, bits: 8 });
    for (const [bytes, cause] of [
        [png.subarray(0, 60), 'the file ends early'],
        [png.map((byte, i) => byte ^ (i === 70)), 'the chunk at byte 54 is damaged'],
        [randomPng({ type: 2, bits: 4 }), 'its header is invalid'],
        [randomPng({ type: 0, bits: 1, columns: 5000, rows: 4000 }), 'more than 4097 x 4097'],
        ['GIF89a', 'neither a PNG nor'],
    ])
        await assert.rejects(
            sward.loadScene({ terrain: { file: 'a.png', height: 1 } }, { files: { 'a.png': bytes } }),
            {
                status: 'bad_input',
                message: new RegExp(`a\\.png.*${cause}`),
            },
        );
});

test('the schema describes scenes', () => {
    assert.ok('wind' in sward.schema().properties);
});
