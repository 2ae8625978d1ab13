/** Draws small scenes with the stage alone, and checks their pixels. */
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { openStudio } from './studio.mjs';

const [WIDTH, HEIGHT] = [96, 64];
const { page, close } = await openStudio({ width: WIDTH, height: HEIGHT });
after(close);

const MIDDLE = [4, 4];
const BARE = { version: 2, rate: 10, world: { max: [8, 8] } };
const LAWN = { ...BARE, plants: [{ species: 'grass_medium', density: 8 }] };

/** Runs the world on to a time, and returns the [red, green, blue] of each pixel, in rows from the top. */
async function draw(seconds = 0) {
    const bytes = await page.evaluate((seconds) => {
        runTo(seconds);
        stage.draw();
        const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
        copy.drawImage(canvas, 0, 0);
        return new Uint8Array(copy.getImageData(0, 0, canvas.width, canvas.height).data).toBase64();
    }, seconds);
    const data = Buffer.from(bytes, 'base64');
    return Array.from({ length: WIDTH * HEIGHT }, (_, i) => [...data.subarray(4 * i, 4 * i + 3)]);
}

async function show(scene, seconds, view = {}) {
    await page.evaluate(
        async ([scene, view]) => {
            await load(scene);
            stage.budget = 12_000;
            stage.orbit.set({ distance: 7, heading: 90, pitch: 50, ...view });
        },
        [scene, view],
    );
    return draw(seconds);
}

const isGreen = ([r, g, b]) => g > 0.9 * r && g > b + 25;
const isBlue = ([r, g, b]) => b > r + 30 && b >= g;
const isFiery = ([r, g, b]) => r > 215 && r > g + 15 && g > b + 25;
const isRed = ([r, g]) => r > 120 && r > 1.8 * g;
const isBrown = ([r, g, b]) => r > g + 12 && g > b;
const isGrey = (pixel) => Math.max(...pixel) - Math.min(...pixel) < 32;
const isDark = (pixel) => Math.max(...pixel) < 60;
const count = (pixels, is) => pixels.filter(is).length;
const changed = (a, b) => count(a, (pixel, i) => pixel.some((value, k) => Math.abs(value - b[i][k]) > 20));

function assertMore(actual, least) {
    assert.ok(actual > least, `${actual} is not more than ${least}`);
}

/** Checks that a picture has more than so many pixels of a kind, over those that it had without the thing. */
function assertGains(pixels, before, is, least) {
    assertMore(count(pixels, is) - count(before, is), least);
}

const bare = await show(BARE);

test('turf lies under a blue sky, and cliffs are rock', async () => {
    assertMore(count(bare, isGreen), 0.95 * bare.length);
    const horizon = await show(BARE, 0, { pitch: 2, heading: 300 });
    assertMore(count(horizon.slice(0, 10 * WIDTH), isBlue), 2 * WIDTH);
    const heights = [
        [6, 6],
        [-6, -6],
    ];
    assertMore(0.3 * bare.length, count(await show({ ...BARE, terrain: { heights } }), isGreen));
});

test('a river is blue, and its bridge is wooden', async () => {
    const rivers = [{ from: [0, 4], to: [8, 4], width: 2 }];
    const river = await show({ ...BARE, rivers });
    assertGains(river, bare, isBlue, 500);
    const bridged = await show({ ...BARE, rivers, crossings: [{ position: MIDDLE, width: 2 }] });
    assertGains(bridged, river, isBrown, 200);
});

test('plants stand, bend, are mown, burn and char', async () => {
    const lawn = await show(LAWN);
    assertMore(changed(lawn, bare), 2000);
    const still = await draw(1);
    const isPale = ([r, g]) => r > 0.9 * g && g > 150;
    await page.evaluate(() => world.benderAdd({ position: { x: 4, z: 4 }, radius: 2.5 }));
    assertGains(await draw(2), still, isPale, 150);

    await page.evaluate(() => world.cutterAdd({ position: { x: 4, z: 4 }, radius: 9 }));
    assertGains(await draw(2.2), still, isPale, 2000);

    const species = { grass_medium: { ignition_chance: 1 } };
    const burning = await show({ ...LAWN, species, fires: [{ position: MIDDLE, radius: 1.5 }] }, 1);
    assertGains(burning, lawn, isFiery, 300);
    const burnt = await draw(30);
    assert.equal(count(burnt, isFiery), 0);
    assertGains(burnt, lawn, isDark, 1500);
});

test('a tree casts a shadow, and falls', async () => {
    const scene = {
        ...BARE,
        species: { tree: { height: 3 } },
        plants: [{ species: 'tree', positions: [MIDDLE] }],
    };
    const isShaded = ([r, g, b]) => isGreen([r, g, b]) && g < 85;
    const southEast = (pixels) => pixels.filter((_, i) => i % WIDTH > WIDTH / 2 && i > (WIDTH * HEIGHT) / 2);
    const standing = await show(scene);
    assertGains(southEast(standing), southEast(bare), isShaded, 100);
    await page.evaluate(() => world.explosionAdd({ position: { x: 4, z: 3 }, time: world.time() }));
    const north = (pixels) => pixels.slice(0, 24 * WIDTH);
    const fallen = await draw(4);
    assertMore(changed(north(standing), north(bare)), 4 * changed(north(fallen), north(bare)) + 50);
    assertMore(changed(fallen, bare), 200);
});

test('tiled plants are drawn where a view shows them', async () => {
    const plants = [{ species: 'grass_medium', density: 8, tile: 2 }];
    assert.equal(changed(await show({ ...BARE, plants }), bare), 0);
    await page.evaluate(() => world.viewAdd({ position: { x: 4, z: 4 }, radius: 1 }));
    assertMore(changed(await draw(0.1), bare), 500);
});

test('plants keep to their budget, and far ones take fewer triangles', async () => {
    await show(LAWN, 0, { distance: 2 });
    const drawn = (budget, distance) =>
        page.evaluate(
            ([budget, distance]) => {
                stage.budget = budget;
                stage.orbit.set({ distance });
                stage.draw();
                return stage.drawn;
            },
            [budget, distance],
        );
    const [near, far] = [await drawn(1e6, 2), await drawn(1e6, 12)];
    assertMore(near.triangles / near.plants, (2 * far.triangles) / far.plants);
    const { triangles } = await drawn(2000, 2);
    assert.ok(triangles > 1200 && triangles <= 2000, `${triangles}`);
});

test('bodies of every shape and walkers are drawn', async () => {
    const points = [
        [-1, 0, 1],
        [1, 0, 1],
        [0, 0, -1],
        [0, 1.5, 0],
    ];
    const at = (shape) => ({ position: MIDDLE, ...shape });
    const things = [
        [{ bodies: [at({ shape: 'box', size: [1, 1, 1] })] }, isBrown],
        [{ bodies: [at({ shape: 'sphere', radius: 0.6 })] }, isBrown],
        [{ bodies: [at({ shape: 'capsule', radius: 0.4, height: 2 })] }, isBrown],
        [{ bodies: [at({ shape: 'hull', points })] }, isGrey],
        [{ bodies: [at({ shape: 'mesh', points, triangles: [[0, 1, 3]] })] }, isGrey],
        [{ shelters: [at({ shape: 'cylinder', radius: 0.6, height: 1, solid: true })] }, isGrey],
        [{ walkers: [at({ height: 3 })] }, isRed],
    ];
    for (const [thing, is] of things) assertGains(await show({ ...BARE, ...thing }), bare, is, 30);
});

test('blasts, burning bodies and projectiles shine, and smoke rises', async () => {
    const repeat = { count: [2, 1, 1], delay: 3 };
    const explosions = [{ position: MIDDLE, size: 0.3, wave_speed: 5, repeat }];
    assertGains(await show({ ...BARE, explosions }, 0.3), bare, isFiery, 100);
    assert.equal(changed(await draw(2.5), bare), 0);
    assertGains(await draw(3.3), bare, isFiery, 100);

    const projectiles = [{ position: [3, 1, 4], velocity: [10, 0, 0] }];
    assertGains(await show({ ...BARE, projectiles }, 0.1), bare, ([r]) => r > 230, 10);

    const bodies = [{ shape: 'box', size: [0.5, 0.5, 0.5], position: MIDDLE, fuel: {} }];
    const cold = await show({ ...BARE, bodies }, 0, { pitch: 20 });
    await page.evaluate(() => world.bodyIgnite(0));
    const burning = await draw(0.1);
    assertGains(burning, cold, isFiery, 40);
    assertMore(changed(burning.slice(0, 20 * WIDTH), cold.slice(0, 20 * WIDTH)), 20);
});

test('embers glow where they fly', async () => {
    const species = { grass_medium: { ignition_chance: 1, embers: { rate: 2, distance: 20 } } };
    const plants = [{ species: 'grass_medium', positions: [[1, 4]] }];
    await show({ ...BARE, wind: { speed: 10 }, species, plants, fires: [{ position: [1, 4] }] });
    await page.evaluate(() => {
        const farRow = () => world.column('embers.x').findIndex((x) => x > 7);
        while (farRow() < 0 && world.time() < 6) world.step();
        const [x, y, z] = ['x', 'y', 'z'].map((axis) => world.column(`embers.${axis}`)[farRow()]);
        stage.orbit.floor = undefined;
        stage.orbit.set({ focus: { x, y, z }, distance: 3 });
    });
    const [red] = (await draw())[(HEIGHT / 2) * WIDTH + WIDTH / 2];
    assertMore(red, 240);
});

test('rain falls in streaks, and dims the sun', async () => {
    const rain = await show({ ...BARE, rain: [{}] });
    assertGains(rain, bare, ([, , b]) => b > 90, 300);
    const brightness = (pixels) => pixels.reduce((sum, [, g]) => sum + g, 0);
    assertMore(brightness(bare), brightness(await show({ ...BARE, rain: [{}] }, 0, { distance: 2 })));
});

test('overlays and the cursor are drawn only on request', async () => {
    const scene = { ...BARE, wind: { speed: 30 }, cutters: [{ position: MIDDLE, radius: 2 }] };
    assert.equal(changed(await show(scene), bare), 0);
    const isPink = ([r, g, b]) => r > g + 30 && b > g;
    for (const overlay of ['wind', 'forces']) {
        await page.evaluate((overlay) => (stage.overlays[overlay] = true), overlay);
        assertMore(count(await draw(), isPink), 80);
        await page.evaluate((overlay) => (stage.overlays[overlay] = false), overlay);
    }

    // A cursor at the point that a pointer picks is drawn round that pointer.
    await page.evaluate(() => (stage.cursor = { position: stage.pick(70, 40), radius: 0.2, color: 'blue' }));
    const ring = (await draw()).flatMap((pixel, i) =>
        isBlue(pixel) ? [[i % WIDTH, Math.floor(i / WIDTH)]] : [],
    );
    await page.evaluate(() => (stage.cursor = undefined));
    assertMore(ring.length, 10);
    for (const [x, y] of ring) assertMore(7, Math.hypot(x - 70, y - 40));
});

test('a picture depends only on the world, and changes no hash', async () => {
    const fires = [{ position: MIDDLE, radius: 2 }];
    const scene = {
        ...LAWN,
        wind: { speed: 6, gust: 0.3 },
        fires,
        walkers: [{ position: [1, 1], route: [[7, 7]] }],
    };
    const first = await show(scene, 1);
    await page.evaluate(() => {
        window.saved = world.save();
        stage.draw(0.5);
    });
    assertMore(changed(await draw(2), first), 200);
    const hashes = await page.evaluate(async (scene) => {
        const hash = world.hash();
        world.restore(saved);
        const unseen = (await sward.loadScene(scene)).createWorld();
        while (unseen.time() < 2) unseen.step();
        return [hash, unseen.hash()];
    }, scene);
    assert.equal(hashes[0], hashes[1]);
    assert.deepEqual(await draw(), first);
});

test('what was made for a world is freed with it', async () => {
    await page.evaluate(() => {
        const gl = canvas.getContext('webgl2');
        window.held = 0;
        for (const kind of ['Buffer', 'Texture', 'VertexArray'])
            for (const [verb, change] of Object.entries({ create: 1, delete: -1 })) {
                const call = gl[verb + kind].bind(gl);
                gl[verb + kind] = (object) => {
                    held += change;
                    return call(object);
                };
            }
    });
    const heldBy = async (scene) => {
        await show(scene);
        return page.evaluate(() => held);
    };
    const before = await heldBy(BARE);
    assertMore(await heldBy({ ...BARE, plants: [{ species: 'bamboo', count: 3 }] }), before);
    assert.equal(await heldBy(BARE), before);
});

test('the pointer, the wheel and the keys move the camera', async () => {
    await page.evaluate(() =>
        stage.orbit.set({ focus: { x: 4, z: 4 }, distance: 4, heading: 90, pitch: 30 }),
    );
    await page.mouse.move(40, 30);
    await page.mouse.down();
    await page.mouse.move(60, 50);
    await page.mouse.up();
    await page.keyboard.press('ArrowUp');
    await page.mouse.wheel(0, 100);
    await page.waitForFunction(() => stage.orbit.distance > 4);
    const { heading, pitch, focus } = await page.evaluate(() => ({ ...stage.orbit, onChange: 0, floor: 0 }));
    assert.deepEqual([heading, pitch], [85, 35]);
    assertMore(3, focus.z);
});
