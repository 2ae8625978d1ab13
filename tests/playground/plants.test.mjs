/** The half for plants, as a user works it. */
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { unzipSync } from 'fflate';
import { downloadBy, folderOf, native, pixelsOf, startBrowser } from './browser.mjs';

const browser = await startBrowser();
after(browser.close);

/** Keeps the last mesh that the page got from its worker, in `window.lastMesh`. */
function watchMeshes() {
    window.MessageChannel = class extends MessageChannel {
        constructor() {
            super();
            this.port1.addEventListener('message', ({ data }) => {
                window.lastMesh = data?.result?.drawing ?? window.lastMesh;
            });
        }
    };
}

// Drawing is slow without a GPU, so the page's clock stands still until a test wants a picture.
// Reduced motion starts it in calm air.
const page = await browser.open('#plants', {
    width: 360,
    height: 560,
    reducedMotion: 'reduce',
    async prepare(page) {
        await page.addInitScript(watchMeshes);
        await page.clock.install({ time: '2030-01-01' });
        await page.clock.pauseAt('2030-01-02');
    },
});
const canvas = page.locator('#plants canvas');
const press = (name) => page.getByRole('button', { name, exact: true }).click();
const openTab = (name) => page.getByRole('tab', { name }).click();
const control = (key) => page.locator(`[data-key="${key}"]`);
const triangles = async () => Number((await page.locator('.size strong').textContent()).replace(/\D/g, ''));
const idle = () => page.waitForFunction(() => document.querySelector('.rebuilding')?.hidden);

async function enter(key, value, axis = 0) {
    const field = control(key).getByRole('spinbutton').nth(axis);
    await field.fill(String(value));
    await field.press('Enter');
    await idle();
}

async function startFrom(preset, textures) {
    await openTab('Shape');
    await press(preset);
    await page.getByLabel('Textures').setChecked(textures);
    await page.locator('.tab-bar > button').evaluate((reset) => reset.click());
    await idle();
}

/** Returns how many pixels differ clearly between two pictures. */
function difference(a, b) {
    return a.pixels.filter((pixel, i) => pixel.some((value, c) => Math.abs(value - b.pixels[i][c]) > 24))
        .length;
}

/** Draws one frame, and returns it without what floats over it, so that only the plant can change it. */
async function picture() {
    await page.clock.fastForward(10_000);
    const overlay = page.locator('#plants .overlay');
    await overlay.evaluate((overlay) => (overlay.hidden = true));
    const pixels = await pixelsOf(canvas);
    await overlay.evaluate((overlay) => (overlay.hidden = false));
    return pixels;
}

test('dragging a slider changes the picture and the count, and its button resets both', async () => {
    await idle();
    const [before, count] = [await picture(), await triangles()];
    const slider = control('leaves').getByRole('slider');
    await slider.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await slider.boundingBox();
    await page.mouse.move(x + width / 4, y + height / 2);
    await page.mouse.down();
    await page.mouse.move(x + width, y + height / 2, { steps: 2 });
    await idle();
    assert.ok((await triangles()) > count, 'it is rebuilt before the button is released');
    assert.ok(difference(before, await picture()) > 200);
    await page.mouse.up();

    assert.deepEqual(await page.locator('#plant-shape .changed .name').allTextContents(), ['Leaves']);
    await control('leaves').getByRole('button').press('Enter');
    await idle();
    assert.equal(await triangles(), count);
    assert.equal(await page.locator('#plant-shape .changed').count(), 0);
    assert.equal(difference(before, await picture()), 0);
});

test('the plant leans in a steady wind, and keeps moving until its flutter is 0', async () => {
    await openTab('Sway');
    const calm = await picture();
    await enter('gust', 0);
    await enter('speed', 12);
    assert.ok(difference(calm, await picture()) > 200);

    // Each frame is a quarter of a second of the world, and this damping ends the first swing within one.
    await enter('damping', 1);
    await enter('frequency', 5);
    await page.clock.fastForward(1000);
    assert.ok(difference(await picture(), await picture()) > 20);
    await enter('flutter', 0);
    await page.clock.fastForward(1000);
    assert.equal(difference(await picture(), await picture()), 0);
    await canvas.evaluate((canvas) => (canvas.hidden = true));
});

/** Moves every input of the shape by one notch, and returns the names of those that left the mesh as it was. */
async function nudgeEveryInput() {
    async function fingerprint() {
        const building = document.querySelector('.rebuilding');
        while (!building.hidden)
            await new Promise((resolve) =>
                new MutationObserver(resolve).observe(building, { attributes: true }),
            );
        const { position, normal, shade, sections } = window.lastMesh.buffers;
        const bytes = await new Blob([position, normal, shade, JSON.stringify(sections)]).arrayBuffer();
        return new Uint8Array(await crypto.subtle.digest('SHA-1', bytes)).join();
    }
    const useless = [];
    let last = await fingerprint();
    // The choices come last, since some shapes of leaf are too narrow to fold.
    const inputs = ['input:not([type=number])', 'select'].flatMap((kind) => [
        ...document.querySelectorAll(`#plant-shape ${kind}`),
    ]);
    for (const input of inputs) {
        if (input.type === 'range') input.stepUp();
        else if (input.type === 'color') input.value = '#123456';
        else if (input.type === 'checkbox') input.checked = !input.checked;
        else input.selectedIndex = (input.selectedIndex + 1) % input.length;
        for (const type of ['input', 'change']) input.dispatchEvent(new Event(type));
        const next = await fingerprint();
        if (next === last) useless.push(input.ariaLabel);
        last = next;
    }
    return useless;
}

const schema = JSON.parse(native('.', 'schema'));
for (const type of schema.properties.species.additionalProperties.properties.mesh.properties.type.enum)
    test(`every key of a ${type} has a control, which changes its mesh`, async () => {
        await startFrom(type[0].toUpperCase() + type.slice(1), false);
        const listed = Object.keys(JSON.parse(native('.', 'plant', type, '--list', '--json')));
        const keys = await page
            .locator('#plant-shape [data-key]')
            .evaluateAll((rows) => rows.map((row) => row.dataset.key));
        assert.deepEqual(keys.toSorted(), listed.toSorted());
        if (type === 'tree') await enter('levels', 1);
        assert.deepEqual(await page.evaluate(nudgeEveryInput), []);
    });

test('a refused value shows its error, keeps the last mesh, and blocks no other control', async () => {
    await startFrom('Flower', false);
    const count = await triangles();
    await enter('petals', 2000);
    assert.equal(
        await control('petals').getByRole('alert').textContent(),
        '2000 is out of range; use 0 to 1000',
    );
    assert.equal(await triangles(), count);
    await enter('leaves', 0);
    assert.ok((await triangles()) < count);
    assert.equal(await control('petals').getByRole('spinbutton').inputValue(), '2000');
    await enter('petals', 200);
    assert.ok((await triangles()) > count);
    assert.equal(await page.getByRole('alert').count(), 0);
});

test('a huge plant is drawn only if the user insists', async () => {
    await startFrom('Grass', false);
    await enter('blades', 20000);
    assert.match(await page.getByRole('alert').textContent(), /triangles may freeze this page/);
    const drawn = () => page.evaluate(() => window.lastMesh.buffers.indices.length / 3);
    assert.ok((await drawn()) < (await triangles()) / 10);
    await press('Draw it anyway');
    await idle();
    assert.equal(await drawn(), await triangles());
});

const CHANGES = [
    'seed="18446744073709551615"',
    'branches=9',
    'leaf.color=[1,0,0.2]',
    'leaf.transform.scale=[1,1.5,1]',
];
const SET = CHANGES.flatMap((change) => ['--set', change]);

async function makeFir(textures) {
    await startFrom('Conifer', textures);
    await enter('branches', 9);
    await enter('seed', 2n ** 64n - 1n);
    await control('leaf.color').locator('input').fill('#ff0033');
    await control('leaf.transform.scale').evaluate((row) => (row.closest('details').open = true));
    await enter('leaf.transform.scale', 1.5, 1);
    await openTab('Download');
}

const filesIn = (folder) =>
    Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(`${folder}/${name}`)]));
const download = (name) => downloadBy(page.getByRole('button', { name: `Download ${name}` }));

test('the levels and the downloads are those of the command line, byte for byte', async () => {
    await makeFir(true);
    await page.getByRole('textbox').fill('fir');
    const folder = folderOf({});
    native(folder, 'plant', 'conifer', ...SET, '--textures', '-o', 'fir.obj');
    const unzipped = Object.entries(unzipSync((await download('OBJ')).bytes));
    assert.deepEqual(
        Object.fromEntries(unzipped.map(([name, bytes]) => [name, Buffer.from(bytes)])),
        filesIn(folder),
    );
    assert.ok(unzipped.some(([name]) => name.endsWith('.png')));

    const chain = native(
        folder,
        'plant',
        'conifer',
        ...SET,
        '--textures',
        '--lods',
        '--json',
        '-o',
        'fir.glb',
    );
    const levels = page.locator('.levels[aria-busy=false] button');
    await page.clock.fastForward(1000);
    await levels.first().waitFor();
    assert.deepEqual(
        (await levels.locator('strong').allTextContents()).map((count) => Number(count.replace(',', ''))),
        chain
            .trim()
            .split('\n')
            .map((line) => JSON.parse(line).triangles),
    );
    for (const level of [(await levels.count()) - 1, 1, 0]) {
        await levels.nth(level).click();
        await page.getByRole('textbox').fill(`fir_LOD${level}`);
        await idle();
        const { name, bytes } = await download('GLB');
        assert.ok(bytes.equals(readFileSync(`${folder}/${name}`)), name);
        const shown = folderOf({});
        native(
            shown,
            ...(await page.locator('.command').textContent()).replaceAll("'", '').split(' ').slice(1),
        );
        assert.ok(bytes.equals(readFileSync(`${shown}/${name}`)), `the command shown for ${name}`);
    }
});

test('the species has only what differs, keeps its name as text, and runs in a native scene', async () => {
    const name = '<b>"fir"</b> [é]';
    await makeFir(false);
    await page.getByRole('textbox').fill(name);
    await openTab('Sway');
    await enter('flutter', 0.5);
    await openTab('Download');
    assert.equal(await page.locator('#plants b').count(), 0);

    const { species } = JSON.parse((await download('JSON')).bytes);
    const folder = folderOf({
        'scene.json': JSON.stringify({
            version: 2,
            species,
            wind: { speed: 6 },
            plants: [{ species: name, count: 3 }],
        }),
    });
    const { height } = JSON.parse(native(folder, 'plant', 'conifer', ...SET, '--json', '-o', 'fir.glb'));
    const leaf = { color: [1, 0, 0.2], transform: { scale: [1, 1.5, 1] } };
    const mesh = { preset: 'conifer', branches: 9, seed: '18446744073709551615', leaf };
    assert.deepEqual(species, {
        [name]: { base: 'tree', height: Number(height.toPrecision(3)), flutter: 0.5, mesh },
    });
    const summary = JSON.parse(native(folder, 'run', 'scene.json', '--frames', '30', '--json'));
    assert.equal(summary.plants, 3);
    assert.ok(summary.max_bend > 0);
});
