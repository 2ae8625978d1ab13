/** Uses the half for worlds as a person does. */
import assert from 'node:assert/strict';
import { downloadBy, folderOf, native, pixelsOf } from './browser.mjs';

export class WorldPage {
    constructor(page) {
        this.page = page;
        this.canvas = page.locator('#world canvas');
        this.editor = page.getByRole('textbox', { name: "The scene's JSON" });
        this.problems = page.locator('#world').getByRole('alert');
    }

    button(name) {
        return this.page.getByRole('button', { name, exact: true });
    }

    showTab(name) {
        return this.page.getByRole('tab', { name }).click();
    }

    /** Waits for any build or scrub to end. */
    async settle() {
        await this.page.locator('#world:not(.building) .panel').waitFor();
        await this.page.evaluate(() => new Promise(requestAnimationFrame));
        await this.page.locator('#world canvas[aria-busy=false]').waitFor();
    }

    /** Returns a figure of the readout. */
    async figure(name) {
        await this.settle();
        return this.page.locator(`.readout .${name} output`).textContent();
    }

    /** Opens files with the picker, and waits for the scene of that name. */
    async openFiles(name, files) {
        const [picker] = await Promise.all([
            this.page.waitForEvent('filechooser'),
            this.button('Open files…').click(),
        ]);
        await picker.setFiles(
            Object.entries(files).map(([name, contents]) => ({
                name,
                mimeType: '',
                buffer: Buffer.from(contents),
            })),
        );
        await this.page.waitForURL((url) => url.searchParams.get('scene') === name);
        await this.settle();
    }

    async choose(name) {
        await this.page.getByRole('combobox', { name: 'Scene' }).selectOption(name);
        await this.settle();
    }

    async press(...keys) {
        for (const key of keys) await this.page.keyboard.press(key);
        await this.settle();
    }

    /** Drags through points of the picture, which go from [0, 0] at its top left to [1, 1]. */
    async drag(...points) {
        const { x, y, width, height } = await this.canvas.boundingBox();
        for (const [index, [right, down]] of points.entries()) {
            await this.page.mouse.move(x + right * width, y + down * height);
            if (index === 0) await this.page.mouse.down();
        }
        await this.page.mouse.up();
        await this.settle();
    }

    async use(tool, ...points) {
        await this.button(tool).click();
        await this.drag(...points);
    }

    async slide(name, value) {
        await this.page.getByRole('slider', { name }).fill(String(value));
        await this.settle();
    }

    /** Returns the pixels of a part of the picture, in the same units, with the pointer out of the way. */
    async pixelsIn([left, top], [right, bottom]) {
        await this.page.mouse.move(0, 0);
        await this.settle();
        const { width, height, pixels } = await pixelsOf(this.canvas);
        return pixels.filter((_, index) => {
            const [x, y] = [(index % width) / width, Math.floor(index / width) / height];
            return x >= left && x < right && y >= top && y < bottom;
        });
    }

    async text() {
        return (await downloadBy(this.button('Download text'))).bytes.toString();
    }

    /** Downloads all that the page offers, runs the command that it gives, and returns the summary. */
    async replayNatively() {
        const files = {};
        for (const button of await this.page.getByRole('button', { name: /^Download \S+\.\w+$/ }).all()) {
            const { name, bytes } = await downloadBy(button);
            files[name] = bytes;
        }
        const [program, ...options] = (await this.page.locator('.transcript code').textContent()).split(' ');
        assert.equal(program, 'sward');
        const summary = JSON.parse(native(folderOf(files), ...options, '--json'));
        assert.deepEqual(
            [summary.hash, String(summary.frames)],
            [await this.figure('hash'), await this.figure('frame')],
        );
        assert.ok((await this.page.locator('.transcript samp').textContent()).endsWith(summary.hash));
        return summary;
    }
}
