/** A page with nothing but the playground's stage, for its tests and for the README's animation. */
import { copyFileSync } from 'node:fs';
import { build } from 'esbuild';
import { folderOf, startBrowser } from './browser.mjs';

const PAGE = `<!doctype html><link rel="icon" href="data:,"><script src="studio.js" type="module"></script>
<canvas tabindex="0" style="position: fixed; inset: 0; width: 100vw; height: 100vh"></canvas>`;

const SCRIPT = `
import { loadSward } from 'sward';
import { Stage } from './docs/examples/playground/src/stage/stage.ts';

window.ready = loadSward().then((sward) => {
    const canvas = document.querySelector('canvas');
    const stage = new Stage(canvas, sward);
    Object.assign(window, { sward, stage, canvas });
    window.load = async (scene, options) => {
        const loaded = await sward.loadScene(scene, options);
        window.world?.dispose();
        stage.show((window.world = loaded.createWorld()));
        loaded.dispose();
    };
    window.runTo = (seconds) => {
        while (world.frame() < world.frameAt(seconds)) world.step();
    };
});`;

/**
 * Returns `page` and `close`, and `photograph`, which draws and returns a PNG. Scripts in the page have the
 * globals `sward`, `canvas`, `stage` and `world`, and can call `load(scene, options)` and `runTo(seconds)`.
 */
export async function openStudio(size) {
    const folder = folderOf({ 'index.html': PAGE });
    copyFileSync('node_modules/sward/dist/sward.wasm', `${folder}/sward.wasm`);
    await build({
        stdin: { contents: SCRIPT, resolveDir: '.' },
        outfile: `${folder}/studio.js`,
        bundle: true,
        format: 'esm',
        target: 'es2022',
        loader: { '.glsl': 'text' },
    });
    const browser = await startBrowser(folder);
    const page = await browser.open('', size);
    await page.evaluate(() => ready);
    const photograph = async () => {
        const url = await page.evaluate(() => {
            stage.draw();
            return canvas.toDataURL();
        });
        return Buffer.from(url.split(',')[1], 'base64');
    };
    return { page, photograph, close: browser.close };
}
