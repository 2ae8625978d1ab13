import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { randomPng } from './random_png.mjs';
import { nativeRun, ROOT } from './support.mjs';

const read = (...path) => readFileSync(join(...path), 'utf8');

const EXAMPLE = {
    version: 2,
    wind: { speed: [4, 9], gust: 0.25 },
    plants: [{ species: 'grass_medium', density: 1 }],
    fires: [{ position: [20, 50] }],
};

/** Serves this folder on localhost, opens a page in Chromium, and returns the first line that the page logs. */
async function firstLogOf(page, t) {
    const server = createServer(async (request, response) => {
        const body = await readFile(`.${new URL(request.url, 'http://localhost').pathname}`).catch(
            () => undefined,
        );
        const type = extname(request.url) === '.html' ? 'text/html' : 'text/javascript';
        response.writeHead(body ? 200 : 404, { 'content-type': type }).end(body);
    }).listen(0, '127.0.0.1');
    await once(server, 'listening');
    const flags = `headless disable-gpu disable-quic no-first-run disable-background-networking disable-component-update
        disable-sync enable-logging=stderr user-data-dir=profile ${process.getuid() === 0 ? 'no-sandbox' : ''}`;
    const url = `http://127.0.0.1:${server.address().port}/${page}`;
    const browser = spawn('chromium', [...flags.match(/\S+/g).map((flag) => `--${flag}`), url], {
        signal: t.signal,
    });
    const closed = once(browser, 'close');
    try {
        for await (const line of createInterface(browser.stderr)) {
            const logged = /CONSOLE.*?"(.*)", source: /.exec(line);
            if (logged) return logged[1];
        }
    } finally {
        browser.kill();
        browser.stderr.resume();
        await closed;
        server.close();
    }
}

test('the example prints the native hash in Node', (t) => {
    const [hash, counts] = execFileSync('node', ['field.mjs'], { encoding: 'utf8' }).split('\n');
    t.diagnostic(hash);
    assert.equal(hash, `hash ${nativeRun(EXAMPLE, 120).hash}`);
    assert.match(counts, /^10000 plants and [1-9]\d* events$/);
});

test('the example prints the native hash in Chromium', { timeout: 180_000 }, async (t) => {
    const hash = await firstLogOf('index.html', t);
    t.diagnostic(hash);
    assert.equal(hash, `hash ${nativeRun(EXAMPLE, 120).hash}`);
});

test('Chromium reads a heightmap of 16 bits exactly', { timeout: 180_000 }, async (t) => {
    const scene = { terrain: { file: 'hills.png', height: 9 }, plants: [{ species: 'flower', count: 500 }] };
    const png = randomPng({ type: 0, bits: 16 });
    writeFileSync('hills.html', read('index.html').replace('field.mjs', 'hills.mjs'));
    writeFileSync(
        'hills.mjs',
        `import { loadSward } from 'sward';
        const sward = await loadSward();
        const files = { 'hills.png': new Uint8Array([${png.join()}]) };
        const scene = await sward.loadScene(${JSON.stringify(scene)}, { files });
        console.log(String(sward.runHash(0, scene.createWorld().hash())));`,
    );
    assert.equal(
        await firstLogOf('hills.html', t),
        String(BigInt(`0x${nativeRun(scene, 0, { 'hills.png': png }).hash}`)),
    );
});

test('the manual shows the example', () => {
    for (const name of ['field.mjs', 'index.html'])
        assert.ok(read(ROOT, 'docs/web.md').includes(read(name)), name);
});

test('every public function is called with the arguments that the module takes', async () => {
    const folder = join(ROOT, 'include/sward');
    const headers = readdirSync(folder).map((name) => read(folder, name));
    const declarations = [...headers.join('').matchAll(/^SWARD_API [^(]*?(\w+)\((.*?)\);/gms)];
    const replaced = declarations.filter(
        ([, name, rest]) => name.endsWith('_in') && rest.includes('sward_storage'),
    );
    const names = declarations
        .map(([, name]) => name)
        .filter((name) => !replaced.some(([, by]) => by === `${name}_in`));
    assert.ok(names.length > 250);

    const dist = 'node_modules/sward/dist';
    const anything = new Proxy({}, { get: () => new Proxy({}, { get: () => () => 0 }) });
    const { exports } = (await WebAssembly.instantiate(readFileSync(join(dist, 'sward.wasm')), anything))
        .instance;
    const code = read(dist, 'generated/calls.js') + read(dist, 'generated/layouts.js');
    for (const name of names) {
        const [, given] =
            new RegExp(`exports\\.${name}\\(((?:[^()]|\\(\\))*)\\)`).exec(code) ?? assert.fail(name);
        assert.equal(given ? given.split(',').length : 0, exports[name].length, name);
    }
});

test('the package has the licences of what is linked in', () => {
    const notices = read('node_modules/sward/NOTICES.txt').split(/^(.*)\n=+\n\n/m);
    for (const title of ['cJSON', 'xxHash', 'wasi-libc', 'compiler-rt'])
        assert.match(notices[notices.indexOf(title) + 1], /Copyright/, title);
});
