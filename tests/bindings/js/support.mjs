import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SwardError } from 'sward';

export const ROOT = process.env.SWARD_ROOT;

export const FIELD = {
    version: 2,
    world: { max: [20, 20] },
    wind: { speed: 6, gust: 0.25 },
    plants: [{ species: 'grass_medium', count: 2000 }],
};

export const fixture = (name) => readFileSync(join(ROOT, 'fixtures', name));

export const hex = (hash) => hash.toString(16).padStart(16, '0');

/** Returns a new folder that holds these files. */
export function folderOf(files) {
    const folder = mkdtempSync('files-');
    for (const [name, contents] of Object.entries(files)) writeFileSync(join(folder, name), contents);
    return folder;
}

/** Runs the native command line in a folder, and returns what it prints. */
export function native(folder, ...options) {
    return execFileSync(join(process.env.SWARD_BUILD, 'sward'), options, { cwd: folder, encoding: 'utf8' });
}

export function nativeRun(scene, frames, files = {}, ...options) {
    const folder = folderOf({ 'scene.json': JSON.stringify(scene), ...files });
    return JSON.parse(
        native(folder, 'run', 'scene.json', '--json', '--quiet', '--frames', frames, ...options),
    );
}

export async function worldOf(sward, scene = FIELD, options = {}) {
    const loaded = await sward.loadScene(scene, options);
    const world = loaded.createWorld();
    loaded.dispose();
    return world;
}

/** Steps to a frame, and returns the hash that `sward run` prints. */
export function run(sward, world, frame) {
    let hash = sward.runHash(0, world.hash());
    while (world.frame() < frame) {
        world.step();
        hash = sward.runHash(hash, world.hash());
    }
    return hex(hash);
}

export function refused(action, message, key = undefined, status = 'bad_input') {
    assert.throws(action, (error) => {
        assert.ok(error instanceof SwardError, error);
        assert.match(error.message, message);
        assert.deepEqual([error.status, error.key], [status, key ?? error.key]);
        return true;
    });
}
