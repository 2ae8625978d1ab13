// node web.mjs BUILD SCENE: for each line of input, calls that method of the scene's world, and prints the result.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { createInterface } from 'node:readline';

const [build, path] = process.argv.slice(2);
const { loadSward } = await import(resolve(build, 'js/dist/node.js'));
const sward = await loadSward();
const world = (await sward.loadScene(readFileSync(path, 'utf8'))).createWorld();
for await (const method of createInterface(process.stdin)) console.log(String(world[method]()));
