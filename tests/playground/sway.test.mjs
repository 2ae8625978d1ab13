/** The world that bends the plant on show, which needs no browser. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { buildSync } from 'esbuild';
import { loadSward } from 'sward';

const entryPoints = ['sway', 'parameters'].map((name) => `docs/examples/playground/src/plants/${name}.ts`);
buildSync({ entryPoints, bundle: true, external: ['sward'], format: 'esm', outdir: 'tests' });
const { Sway } = await import('../sway.js');
const { Catalog } = await import('../parameters.js');
const sward = await loadSward();

/** Returns the bends of a plant that is brushed and then blasted, in a wind. */
function motionOf(base, changes, speed = 5) {
    const sway = new Sway(sward);
    sway.setSpecies(base, new Map(changes));
    sway.setWind(new Map([['speed', speed]]));
    return ['brush', 'blast'].flatMap((act) => {
        sway[act]();
        return Array.from({ length: 80 }, () => sway.advance(0.1));
    });
}

test('every key of sway that has a control changes the motion', () => {
    const keys = new Catalog(sward).sway().map(({ path }) => path);
    assert.ok(keys.includes('flutter'));
    for (const key of keys)
        assert.notDeepEqual(motionOf('flower', [[key, 0.1]]), motionOf('flower', []), key);
});

test('a tree still sways after a storm and a blast that would break it', () => {
    const [before, last] = motionOf('tree', [], 100).slice(-2);
    assert.notDeepEqual(before, last);
});
