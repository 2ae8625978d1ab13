import { loadSward } from 'sward';

const sward = await loadSward();
const scene = await sward.loadScene({
    version: 2,
    wind: { speed: [4, 9], gust: 0.25 },
    plants: [{ species: 'grass_medium', density: 1 }],
    fires: [{ position: [20, 50] }],
});
const world = scene.createWorld();

let hash = sward.runHash(0, world.hash());
while (world.frame() < 120) {
    world.step();
    hash = sward.runHash(hash, world.hash());
}
console.log(`hash ${hash.toString(16).padStart(16, '0')}`); // the same as `sward run --frames 120`

world.explosionAdd({ position: { x: 70, z: 30 }, size: 8 });
world.step();
const bend = world.column('plants.bend_x', Float32Array);
console.log(`${bend.length} plants and ${world.events().length} events`);
sward.dispose();
