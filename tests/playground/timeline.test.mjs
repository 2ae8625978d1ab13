/** The timeline, which needs no browser. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { buildSync } from 'esbuild';
import { loadSward } from 'sward';

const entryPoints = ['docs/examples/playground/src/simulation/timeline.ts'];
buildSync({ entryPoints, bundle: true, format: 'esm', outdir: 'tests' });
const { Timeline } = await import('../timeline.js');
const sward = await loadSward();

const FIELD = {
    version: 2,
    rate: 2,
    wind: { speed: 6, gust: 0.3 },
    plants: [{ species: 'flower', count: 5000 }],
};

const blastAt = (x) => (world) => world.explosionAdd({ position: { x, y: 0, z: 50 }, size: 50 });

async function start(budget) {
    const world = (await sward.loadScene(FIELD)).createWorld();
    const timeline = new Timeline(sward, world, budget);
    /** Returns how many steps it took. */
    function goTo(frame) {
        timeline.approach(frame);
        const steps = frame - world.frame();
        while (world.frame() < frame) timeline.step();
        return steps;
    }
    return { world, timeline, goTo };
}

test('checkpoints keep to their budget, and every frame is still reached with its hash', async () => {
    const budget = 4e6;
    const [{ world, timeline, goTo }, unlimited] = [await start(budget), await start(1e9)];
    const hashes = [timeline.runHash];
    for (let frame = 1; frame <= 300; frame++) {
        timeline.step(frame % 70 ? [] : [blastAt(frame / 3)]);
        hashes.push(timeline.runHash);
        assert.ok(world.memory() <= budget, `${world.memory()} bytes in frame ${frame}`);
    }
    unlimited.goTo(300);
    assert.ok(unlimited.world.memory() > 5 * budget);

    assert.ok(goTo(295) <= 2, 'the recent past is close to a checkpoint');
    for (const frame of [150, 0, 300, 69, 70, 211, 1, 299]) {
        assert.ok(goTo(frame) < 150);
        assert.equal(timeline.runHash, hashes[frame], `frame ${frame}`);
    }
});

test('acting in the past replaces the future, in the log too', async () => {
    const [changed, direct] = [await start(), await start()];
    changed.goTo(20);
    changed.timeline.step([blastAt(30)]);
    changed.goTo(40);
    for (const { timeline, goTo } of [changed, direct]) {
        goTo(10);
        timeline.step([blastAt(60)]);
        assert.equal(timeline.end, 11);
        goTo(40);
    }
    assert.equal(changed.timeline.runHash, direct.timeline.runHash);
    assert.deepEqual(changed.timeline.log(), direct.timeline.log());
});
