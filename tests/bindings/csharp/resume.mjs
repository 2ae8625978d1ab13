// resume.mjs SAVE FRAME: continues the run in a save to that frame, replaces the save, and prints the run's hash.
import { readFileSync, writeFileSync } from 'node:fs';
import { loadSward } from 'sward';

const [path, frame] = process.argv.slice(2);
const sward = await loadSward();
const world = sward.worldCreate();
const label = world.restore(readFileSync(path));
while (world.frame() < Number(frame)) {
    world.step();
    label.run_hash = sward.runHash(label.run_hash, world.hash());
}
writeFileSync(path, world.save(label));
console.log(label.run_hash.toString(16).padStart(16, '0'));
