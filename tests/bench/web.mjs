// node web.mjs BUILD SCENE: for each line `METHOD COUNT`, calls that method of the scene's world so many times,
// and prints the last result.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { createInterface } from 'node:readline';

const [build, path] = process.argv.slice(2);
const { loadSward } = await import(resolve(build, 'js/dist/node.js'));
const sward = await loadSward();
const world = (await sward.loadScene(readFileSync(path, 'utf8'))).createWorld();
for await (const line of createInterface(process.stdin)) {
    const [method, count] = line.split(' ');
    console.log(String(Array.from({ length: Number(count) }, () => world[method]()).at(-1)));
}
