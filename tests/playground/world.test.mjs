import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { native, startBrowser } from './browser.mjs';
import { WorldPage } from './world_page.mjs';

const FIELD = `{
  "version": 2,
  "rate": 10,
  "world": {"max": [16, 16]},
  "wind": {"speed": [2, 4]},
  "species": {"hay": {"base": "grass_medium", "spread_speed": 1, "break_shock": 0.3, "mesh": {"blades": 4}}},
  "plants": [{"species": "hay", "density": 5}]
}
`;

/** The part of the picture that no control covers. */
const MIDDLE = [
    [0.02, 0.2],
    [0.98, 0.75],
];

const browser = await startBrowser();
after(browser.close);
// Drawing in software is slow, so the tests share one page, which has few pixels.
const page = await browser.open('', { width: 340, height: 600, deviceScaleFactor: 0.3 });
const world = new WorldPage(page);

const share = (pixels, fits) => pixels.filter(fits).length / pixels.length;
const isFlame = ([red, green, blue]) => red > 225 && red > green + 25 && green > blue + 25;
const isWood = ([red, green, blue]) => red > green + 10 && green > blue + 10;
const isGrass = ([red, green, blue]) => green > red + 15 && green > blue + 15;
const changed = (before, after) =>
    share(before, (pixel, index) =>
        pixel.some((value, channel) => Math.abs(value - after[index][channel]) > 20),
    );

async function typeAtLine(line, text) {
    await page.locator(`.cm-line:nth-child(${line})`).click({ position: { x: 1, y: 5 } });
    await page.keyboard.insertText(text);
    await world.settle();
}

test('it opens on a moving scene, and fits a narrow screen', async (t) => {
    t.after(async () => {
        // From here on, scenes open paused.
        await page.emulateMedia({ reducedMotion: 'reduce' });
        await world.openFiles('field', { 'field.json': FIELD });
        await page.setViewportSize({ width: 800, height: 560 });
    });
    const first = Number(await world.figure('frame'));
    await page.waitForFunction(
        (first) => document.querySelector('.readout .frame output').value > first,
        first,
    );
    await page.keyboard.press('Space');
    await world.button('Play').waitFor();
    const edges = await page
        .locator('button:visible, input:visible, canvas:visible')
        .evaluateAll((controls) => controls.map((control) => control.getBoundingClientRect().right));
    assert.equal(Math.max(...edges), 340);
});

test('a mown strip, a crate and a fire are drawn where the pointer was', async (t) => {
    const parts = {
        strip: [
            [0.3, 0.69],
            [0.7, 0.73],
        ],
        crate: [
            [0.2, 0.46],
            [0.3, 0.56],
        ],
        fire: [
            [0.62, 0.4],
            [0.82, 0.56],
        ],
    };
    const look = async () => ({
        strip: share(await world.pixelsIn(...parts.strip), isGrass),
        crate: share(await world.pixelsIn(...parts.crate), isWood),
        fire: share(await world.pixelsIn(...parts.fire), isFlame),
    });
    const before = await look();
    await world.use('Mow', [0.2, 0.72], [0.8, 0.72]);
    await world.use('Crate', [0.25, 0.56]);
    await world.use('Ignite', [0.72, 0.54]);
    await world.press('>', '>');
    const now = await look();
    t.diagnostic(JSON.stringify({ before, now }));
    assert.ok(before.strip > 0.6 && now.strip < 0.2);
    assert.ok(before.crate < 0.02 && now.crate > 0.25);
    assert.ok(before.fire === 0 && now.fire > 0.05);
});

test('a scrub gives back the same hash and picture, and acting in the past starts a new future', async () => {
    const [end, hash, picture] = [
        await world.figure('frame'),
        await world.figure('hash'),
        await world.pixelsIn(...MIDDLE),
    ];
    await world.slide('Time', 0);
    assert.equal(share(await world.pixelsIn(...MIDDLE), isFlame), 0);
    await world.slide('Time', 4);
    await world.slide('Time', end);
    assert.equal(await world.figure('hash'), hash);
    assert.equal(changed(picture, await world.pixelsIn(...MIDDLE)), 0);

    await world.slide('Time', 1);
    await world.use('Rain', [0.5, 0.5]);
    assert.equal(await page.getByRole('slider', { name: 'Time' }).getAttribute('max'), '2');
    await world.press('>');
    const { ignited, bodies } = await world.replayNatively();
    assert.deepEqual({ ignited, bodies }, { ignited: 0, bodies: 0 });
});

test('the command line replays every tool, the wind and a scrub to the same hash', async () => {
    await world.slide('Time', 0);
    await world.use('Trample', [0.2, 0.5], [0.5, 0.6]);
    assert.ok((await world.replayNatively()).max_bend > 0.4, 'the trail bends the grass');

    await world.canvas.focus();
    await world.press('3');
    await page.keyboard.down('Enter');
    await world.press('ArrowRight', 'ArrowRight');
    await page.keyboard.up('Enter');
    await world.press('7', 'Enter');
    await world.use('Ignite', [0.2, 0.5]);
    await world.slide('Speed', 12);
    await world.slide('Toward', 90);
    await world.press('>');
    await world.use('Rain', [0.2, 0.5]);
    await world.use('Blast', [0.7, 0.6]);
    await world.press('>');
    await world.button('Step back').click();

    const { cut, bodies, ignited, burning, broken } = await world.replayNatively();
    assert.ok(cut > 20 && ignited > 0 && broken > 0, JSON.stringify({ cut, ignited, broken }));
    assert.deepEqual({ bodies, burning }, { bodies: 1, burning: 0 });
    assert.equal(await page.locator('.field output').first().textContent(), '12.0 m/s');
});

test('the overlays are drawn, and change no hash', async () => {
    await world.use('Trample', [0.3, 0.5], [0.6, 0.5]);
    const hash = await world.figure('hash');
    for (const name of ['Wind arrows', 'Forces']) {
        const before = await world.pixelsIn(...MIDDLE);
        await page.getByRole('checkbox', { name }).check();
        assert.equal(await world.figure('hash'), hash);
        assert.ok(changed(before, await world.pixelsIn(...MIDDLE)) > 0.002, name);
    }
});

test('a mistake is marked at its line, and loses neither the text nor the world', async (t) => {
    t.after(() => world.showTab('Controls'));
    const hash = await world.figure('hash');
    const mistake = '"<img src=x>": 1, ';
    const text = FIELD.replace('  "wind"', `${mistake}  "wind"`);
    await world.showTab('Edit the scene');
    await typeAtLine(5, mistake);
    assert.match(await world.problems.textContent(), /^field\.json:5:1: .*<img src=x>.*unknown key/);
    assert.equal(
        await page.locator('.cm-line:nth-child(5) .cm-lintRange-error').textContent(),
        '"<img src=x>"',
    );
    assert.equal(await page.locator('#world img').count(), 0);
    assert.equal(await world.figure('hash'), hash);

    await world.choose('courtyard');
    await page.reload();
    await world.choose('field');
    await world.button('Go to line 5').click();
    assert.equal(await world.text(), text);
    assert.equal(await world.figure('plants'), '1,280');

    await world.button('Revert').click();
    await typeAtLine(7, '"bodies": [{"shape": "sphere", "radius": 1, "position": [8, 8]}], ');
    assert.equal(await world.problems.textContent(), '');
    await world.showTab('Controls');
    assert.equal((await world.replayNatively()).bodies, 1);
});

test('opening a file again does not replace its edits', async () => {
    await world.openFiles('field-2', { 'field.json': FIELD });
    const options = await page.getByRole('option', { name: /field/ }).allTextContents();
    assert.deepEqual(options, ['field (edited)', 'field-2']);
});

test('a scene that is too large is refused, and the world stays', async () => {
    const hash = await world.figure('hash');
    const scenes = {
        '1,600,000 plants': { plants: [{ species: 'flower', count: 1_600_000 }] },
        '10,100 bodies': {
            bodies: [
                {
                    shape: 'sphere',
                    radius: 0.1,
                    position: [0, 0],
                    repeat: { count: [101, 1, 100], step: [1, 0, 1] },
                },
            ],
        },
        triangles: { species: { mop: { base: 'grass_medium', mesh: { blades: 50_000 } } } },
    };
    for (const [index, [excess, scene]] of Object.entries(scenes).entries()) {
        await world.openFiles(`vast${index}`, { [`vast${index}.json`]: JSON.stringify(scene) });
        assert.match(await world.problems.textContent(), new RegExp(`too large for a browser: .*${excess}`));
    }
    assert.equal(await world.figure('hash'), hash);
});

test('a file that a scene names can be dropped later, and outlasts a reload', async () => {
    const hill = { terrain: { file: 'hill.asc' }, plants: [{ species: 'flower', count: 50 }] };
    await world.openFiles('my_hill', { 'my hill.json': JSON.stringify(hill) });
    assert.match(await world.problems.textContent(), /hill\.asc/);

    const dataTransfer = await page.evaluateHandle(() => {
        const transfer = new DataTransfer();
        transfer.items.add(
            new File(['ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 50\n1 4\n2 6\n'], 'hill.asc'),
        );
        return transfer;
    });
    await world.canvas.dispatchEvent('drop', { dataTransfer });
    await world.button('Download hill.asc').waitFor();
    await page.reload();
    await world.press('.');
    assert.equal((await world.replayNatively()).plants, 50);
});

test('tiled plants follow the camera, and that replays too', async () => {
    const plants = [{ species: 'flower', grid: 8, tile: 32, area: { rect: [0, 0, 2000, 860] } }];
    await world.openFiles('plain', {
        'plain.json': JSON.stringify({ version: 2, rate: 10, world: { max: [2000, 2000] }, plants }),
    });
    await world.press('>');
    assert.equal(await world.figure('plants'), '0');
    await page.keyboard.down('Shift');
    await world.drag([0.5, 0.15], [0.5, 1.1]);
    await page.keyboard.up('Shift');
    assert.ok((await world.figure('plants')) > 0);
    await world.press('>');
    await world.slide('Time', 7);
    await world.replayNatively();
    assert.equal(await page.getByRole('slider', { name: 'Time' }).getAttribute('max'), '20');
});

test('every example is served with its files', async () => {
    const names = await page.locator('optgroup[label=Examples] option').allTextContents();
    assert.ok(names.length > 5);
    const checked = native('site/scenes', 'check', '--json', ...names.map((name) => `${name}.json`));
    assert.equal(checked.trim().split('\n').length, names.length);
    await world.choose('quarry');
    assert.equal((await world.replayNatively()).bodies, 8);
});

test('it says so when there is no WebGL', async () => {
    const prepare = (page) => page.addInitScript('HTMLCanvasElement.prototype.getContext = () => null');
    const page = await browser.open('', { prepare });
    assert.match(await page.getByRole('alert').textContent(), /WebGL 2/);
});
