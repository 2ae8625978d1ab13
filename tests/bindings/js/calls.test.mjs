import assert from 'node:assert/strict';
import { test } from 'node:test';
import { EventType, list, loadSward, ON_GROUND, ONLY_BURNING } from 'sward';
import { FIELD, hex, nativeRun, refused, run, worldOf } from './support.mjs';

const sward = await loadSward();
const position = { x: 10, z: 10 };

test('calls build the world that a scene does', () => {
    const world = sward.worldCreate({
        version: 2,
        seed: 7,
        max: { x: 20, z: 20 },
        terrain: { hills: { height: 2 } },
        rivers: [
            {
                points: [
                    { x: 1, z: 1 },
                    { x: 19, z: 3 },
                ],
                width: 1,
            },
        ],
    });
    world.windSet({ speed: { min: 4, max: 9 } });
    world.plantsAdd({ species: 'flower', density: 2, area: { kind: 'circle', circle: [10, 10, 6] } });
    world.bodyAdd({ shape: 'box', size: { x: 1, y: 1, z: 2 }, position, above: 1, bend: { radius: 2 } });
    const scene = {
        version: 2,
        seed: 7,
        world: { max: [20, 20] },
        terrain: { hills: { height: 2 } },
        rivers: [
            {
                points: [
                    [1, 1],
                    [19, 3],
                ],
                width: 1,
            },
        ],
        wind: { speed: [4, 9] },
        plants: [{ species: 'flower', density: 2, area: { circle: [10, 10, 6] } }],
        bodies: [{ shape: 'box', size: [1, 1, 2], position: [10, 10], above: 1, bend: { radius: 2 } }],
    };
    assert.equal(run(sward, world, 30), nativeRun(scene, 30).hash);
    assert.equal(hex(world.stateHash()), nativeRun(scene, 30).state_hash);
});

test('every type of entity can be added, found, read, updated and removed', async () => {
    const world = await worldOf(sward, { ...FIELD, rivers: [{ from: [1, 12], to: [19, 12], width: 1 }] });
    const path = { points: [0, 1].map((time) => ({ time, position: { x: time, y: ON_GROUND, z: 3 } })) };
    const descs = {
        bender: { path },
        body: { shape: 'sphere', radius: 1, position, fuel: {} },
        crossing: { position },
        cutter: { position, species: ['flower', 'vine'] },
        explosion: { position, time: 5 },
        fire: { position, cone: 30, direction: { turns: [{ time: 0, degrees: 3 }] } },
        probe: { position },
        projectile: { position, above: 2, time: 5, velocity: { x: 1, y: 2, z: 3 } },
        rain: {},
        shelter: { shape: 'sphere', radius: 2, position },
        view: { position, radius: 4 },
        walker: { position: { x: 3, z: 3 }, route: { corners: [{ x: 5, z: 5 }] }, actions: { items: [] } },
        zone: { type: 'vortex', position, radius: 3, speed: { min: 1, max: 2 } },
    };
    for (const [type, desc] of Object.entries(descs)) {
        const id = world[`${type}Add`]({ ...desc, name: 'één', user: 2n ** 64n - 1n });
        assert.equal(world[`${type}Find`]('één'), id);
        const got = world[`${type}Get`](id);
        assert.deepEqual([got.name, got.user], ['één', 2n ** 64n - 1n]);
        world[`${type}Update`](id, { ...got, user: 5 });
        assert.deepEqual(world[`${type}Get`](id), { ...got, user: 5n }, type);
        world[`${type}Remove`](id);
        refused(() => world[`${type}Get`](id), /./);
    }
});

test('every description has defaults', () => {
    const names = Object.getOwnPropertyNames(Object.getPrototypeOf(Object.getPrototypeOf(sward)));
    const makers = names.filter((name) => name.endsWith('Defaults'));
    assert.ok(makers.length > 30);
    for (const name of makers) assert.equal(typeof sward[name](), 'object', name);
    assert.equal(sward.worldDefaults().rate, 60);
});

test('arrays go in and come out', async () => {
    const world = await worldOf(sward);
    const points = new Float32Array([0, 0, 0, 1, 0, 0, 0, 0, 1]);
    const geometry = world.geometryAdd({ shape: 'mesh', points, triangles: [0, 1, 2] });
    assert.deepEqual(world.geometryGet(geometry), {
        shape: 'mesh',
        points,
        triangles: new Uint32Array([0, 1, 2]),
    });

    const patch = world.plantsAdd({ positions: { x: [1, 2], z: [3, 4], species: ['vine', 'tree'] } });
    assert.equal(patch.count, 2);
    assert.equal(world.speciesGet(world.plantInfoGet(patch.first_id + 1).species).name, 'tree');
    assert.equal(world.speciesGet(999), undefined);

    world.plantsAdd({ species: 'flower', count: 20_000 });
    assert.equal(new Set(world.plantsInCircle(position, 100)).size, 22_002);
    assert.deepEqual(world.canPlaceEach([position, { x: 2, z: 4 }], 0.5), [true, false]);
    assert.deepEqual(world.extent(), { min: { x: 0, z: 0 }, max: { x: 20, z: 20 } });
    assert.equal(world.terrainGeoreference(), undefined);

    const land = sward.worldCreate({
        terrain: { heights: [1, 1, 3, 3], columns: 2, rows: 2, georeference: [5, 6, 105, 106] },
    });
    assert.equal(land.groundAt({ x: 50, z: 50 }), 2);
    assert.deepEqual(land.terrainGeoreference(), [5, 6, 105, 106]);
});

test('areas that functions make can be passed on', async () => {
    const world = await worldOf(sward);
    const mask = [0, 1].map(() => world.maskAdd({ bytes: [255, 255, 255, 255], columns: 2 }))[1];
    const line = sward.lineArea(
        [
            { x: 0, z: 5 },
            { x: 20, z: 5 },
        ],
        2,
    );
    const near = world.column('plants.z').filter((z) => Math.abs(z - 5) <= 1).length;
    assert.equal(world.plantsActInArea({ act: 'cut' }, line), near);
    assert.equal(sward.maskArea(mask).mask, mask);
    assert.equal(world.plantsActInArea({ act: 'cut' }, sward.maskArea(mask)), 2000 - near);
});

test('events are objects, and their columns hold the numbers of the enums', async () => {
    const world = await worldOf(sward);
    world.plantAct(17, 'ignite');
    assert.deepEqual([...world.plantsInCircle(position, 100, { only: ONLY_BURNING })], [17]);
    world.step();
    const [{ type, table, id }] = world.events();
    assert.deepEqual({ type, table, id }, { type: 'ignite', table: 'plants', id: 17 });
    assert.equal(world.column('events.type')[0], EventType.ignite);
    assert.equal(world.metrics().burning, 1);
});

test('values pass by value both ways', async () => {
    const world = await worldOf(sward);
    const hit = world.castRay({ from: { x: 5, y: 4, z: 6 }, to: { x: 5, y: -4, z: 6 } });
    assert.deepEqual([hit.table, hit.distance, hit.point], ['ground', 4, { x: 5, y: 0, z: 6 }]);
    const pacer = world.pacerFor();
    assert.equal(sward.pacerAdvance(pacer, 2.5 / 60), 2);
    assert.equal(pacer.blend.toFixed(6), '0.500000');
    assert.equal(sward.textOfFloat(0.1), '0.1');
    assert.equal(sward.textPrintable('\x01\x02'), '\\x01\\x02');
    assert.equal(sward.simdName('wasm'), 'wasm');
    assert.equal(typeof sward.fingerprint(), 'bigint');
    assert.ok(list((i) => sward.modelAt(i)).some(({ name }) => name === 'wind'));
});

test('callbacks get objects, may call back in, and may stop a visit', async () => {
    const world = await worldOf(sward);
    const id = world.bodyAdd({ name: 'ball', shape: 'sphere', radius: 2, position });
    const seen = [];
    world.outlines((outline) =>
        seen.push([outline.list, outline.id, outline.radius, world.bodyGet(outline.id).name]),
    );
    assert.deepEqual(seen, [['bodies', id, 2, 'ball']]);

    const sizes = [];
    world.plantsVisit({}, undefined, (batch) => void sizes.push(batch.x.length));
    assert.equal(
        sizes.reduce((a, b) => a + b),
        2000,
    );
    assert.ok(sizes.length > 1);
    let batches = 0;
    world.plantsVisit({}, undefined, () => ++batches < 1);
    assert.equal(batches, 1);

    const points = [0, 0, 0, 1, 0, 0, 0, 0, 1];
    const geometry = world.geometryAdd({ shape: 'mesh', points, triangles: [0, 1, 2] });
    const mesh = world.bodyAdd({ shape: 'mesh', geometry, position: { x: 0, y: 0, z: 0 } });
    const corners = [];
    world.bodyTriangles(mesh, (triangle) => corners.push(...triangle.flatMap(Object.values)));
    assert.deepEqual(corners, points);
});

test('what a callback throws comes out of the call, and does no harm', async () => {
    const world = await worldOf(sward);
    const hash = world.hash();
    const fail = () => assert.fail('mine');
    for (let i = 0; i < 2000; i++) assert.throws(() => world.plantsVisit({}, {}, fail), /mine/);
    assert.equal(world.hash(), hash);
});

test('a callback may read its world, and may not change or dispose it', async () => {
    const world = await worldOf(sward);
    const frames = [];
    world.plantsVisit({}, {}, () => void frames.push(world.frame()));
    assert.equal(frames[0], 0);
    for (const change of [() => world.step(), () => world.dispose()])
        assert.throws(() => world.plantsVisit({}, {}, change), /its own callback cannot/);
    world.step();
    assert.equal(world.frame(), 1);
});

test("sward's refusals keep their message, key and status", async () => {
    const world = await worldOf(sward);
    refused(() => world.windSet({ gust: -1 }), /gust/, 'wind.gust');
    refused(() => world.column('plants.bendx'), /did you mean "bend_x"/);
    refused(() => world.checkpointRestore(3), /empty|no checkpoint/);
});

test('an argument that does not fit is refused by its key, and changes nothing', async () => {
    const world = await worldOf(sward);
    const hash = world.stateHash();
    for (const [action, message] of [
        [() => world.bodyAdd({ radios: 1 }), /^radios: unknown key; the keys are name, shape/],
        [() => world.bodyAdd({ shape: 'cube' }), /^shape: expected one of .*box.*, found "cube"/],
        [() => world.bodyAdd({ position: [1, 2] }), /^position: expected an object, found an array/],
        [() => world.bodyAdd({ position: { x: '1' } }), /^position.x: expected a number/],
        [() => world.bodyAdd({ kinematic: 1 }), /^kinematic: expected true or false/],
        [() => world.bodyAdd({ name: 'a\0b' }), /^name: expected a string with no null/],
        [() => world.bodyAdd({ user: -1 }), /^user: expected an unsigned/],
        [() => world.bodyAdd({ repeat: { count: [2, 2] } }), /^repeat.count: it has 2 values, and needs 3/],
        [() => world.bodyRemove(1.5), /^id: expected an integer/],
        [() => world.bodyRemove(2 ** 32), /^id: expected an integer/],
        [() => world.groundAt({ x: 1 }), /^point.z: it must be given/],
        [
            () => world.benderAdd({ path: { points: [{ time: 0, position }] } }),
            /^path.points\[0\].position.y: it must/,
        ],
        [() => world.plantsActInArea({ act: 'cut' }, { circle: [1, 1, 1] }), /^area.kind: it must be given/],
        [
            () => world.plantsAdd({ positions: { x: [1, 2], z: [1] } }),
            /^positions.z: it has 1 values, and needs 2/,
        ],
        [() => world.geometryAdd({ points: [1, 2] }), /^points: .* a multiple of 3/],
        [
            () => sward.worldCreate({ terrain: { heights: [1], columns: 9, rows: 9 } }),
            /^terrain.heights: .* needs 81/,
        ],
        [() => world.restore([1, 2]), /^save: expected a Uint8Array/],
        [() => world.outlines(), /^visit: expected a function/],
        [() => world.inputsWrite(world, 'a'), /^storage: expected a sward_storage/],
        [() => world.column('plants.x', Int32Array), /^plants.x: its values are float32/],
    ])
        refused(action, message);
    assert.equal(world.stateHash(), hash);
});
