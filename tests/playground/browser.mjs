/** Serves the built playground on localhost, and opens it in headless Chromium. */
import { execFileSync } from 'node:child_process';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { context } from 'esbuild';
import { chromium } from 'playwright-core';

/** Returns `open`, which gives a page with storage of its own, and `close`, which throws what the pages threw. */
export async function startBrowser(folder = 'site') {
    const server = await context({ logLevel: 'silent' });
    const { port } = await server.serve({ servedir: folder, host: '127.0.0.1', port: 0 });
    const browser = await chromium.launch({
        executablePath: execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim(),
        args: ['--disable-gpu', '--disable-quic', '--enable-unsafe-swiftshader'],
    });
    const errors = [];
    return {
        /** `prepare` gets the page before it loads. The other options are those of Playwright's newPage. */
        async open(path = '', { width = 800, height = 480, prepare, ...options } = {}) {
            const page = await browser.newPage({ viewport: { width, height }, ...options });
            page.setDefaultTimeout(120_000);
            page.on('pageerror', (error) => errors.push(error.stack));
            page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
            await prepare?.(page);
            await page.goto(`http://127.0.0.1:${port}/${path}`);
            return page;
        },
        async close() {
            await browser.close();
            await server.dispose();
            if (errors.length) throw new Error(`The page had errors:\n${errors.join('\n')}`);
        },
    };
}

/** Returns what a locator shows on the screen, as a list of [red, green, blue] in rows from the top. */
export async function pixelsOf(locator) {
    const page = locator.page();
    const png = await page.screenshot({ clip: await locator.boundingBox() });
    const { width, bytes } = await page.evaluate(async (base64) => {
        const image = await createImageBitmap(new Blob([Uint8Array.fromBase64(base64)]));
        const canvas = new OffscreenCanvas(image.width, image.height).getContext('2d');
        canvas.drawImage(image, 0, 0);
        const { data } = canvas.getImageData(0, 0, image.width, image.height);
        return { width: image.width, bytes: new Uint8Array(data.buffer).toBase64() };
    }, png.toString('base64'));
    const data = Buffer.from(bytes, 'base64');
    const pixels = Array.from({ length: data.length / 4 }, (_, i) => [...data.subarray(4 * i, 4 * i + 3)]);
    return { width, height: pixels.length / width, pixels };
}

/** Clicks a button, and returns the name and the bytes of the file that it downloads. */
export async function downloadBy(button) {
    const [download] = await Promise.all([button.page().waitForEvent('download'), button.click()]);
    return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
}

/** Returns a new folder that holds these files. */
export function folderOf(files) {
    const folder = resolve(mkdtempSync('tests/files-'));
    for (const [name, contents] of Object.entries(files)) writeFileSync(join(folder, name), contents);
    return folder;
}

/** Runs the native command line in a folder, and returns what it prints. */
export function native(folder, ...options) {
    return execFileSync(process.env.SWARD, options, { cwd: folder, encoding: 'utf8' });
}
