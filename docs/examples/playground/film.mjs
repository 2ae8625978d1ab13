/**
 * node film.mjs FOLDER: draws the frames of the README's animation with the playground's stage.
 * `make pictures` runs it in the playground's build folder.
 */
import { readFileSync, writeFileSync } from 'node:fs';
import { openStudio } from '../../../tests/playground/studio.mjs';

const [START, SECONDS, FRAMES_PER_SECOND] = [3, 7, 12];
const BLAST = { x: 31, z: 31, time: START + 2.5 };

const QUICK_FIRE = { spread_speed: 1.7, spread_shape: 1.2, burn_time: 2 };

const glade = JSON.parse(readFileSync('site/scenes/glade.json', 'utf8'));
const scene = {
    ...glade,
    species: Object.fromEntries(
        Object.entries(glade.species).map(([name, desc]) => [
            name,
            desc.spread_speed ? { ...desc, ...QUICK_FIRE } : desc,
        ]),
    ),
    walkers: [
        {
            position: [35.5, 43],
            speed: 2,
            wind_scale: 0,
            shock_scale: 0,
            bend: { radius: 1.3 },
            route: [
                [32, 39.5],
                [28.5, 37.5],
                [26, 34],
                [23.5, 29],
                [23, 22],
            ],
        },
    ],
    bodies: [
        {
            shape: 'box',
            size: [0.8, 0.8, 0.8],
            mass: 24,
            position: [BLAST.x - 0.5, BLAST.z - 0.7],
            above: 0.05,
            yaw: 20,
            repeat: { count: [2, 2, 1], step: [1, 0.85, 0] },
        },
    ],
    explosions: [{ time: BLAST.time, position: [BLAST.x, BLAST.z], size: 3, radius: 4.5, wave_speed: 11 }],
    fires: [{ start: BLAST.time + 0.4, position: [BLAST.x - 0.8, BLAST.z + 0.6], radius: 1.2 }],
};

const { page, photograph, close } = await openStudio({ width: 720, height: 324 });
await page.evaluate(async (scene) => {
    await load(scene);
    stage.budget = 850_000;
    stage.orbit.set({ focus: { x: 30.5, z: 33.5 }, distance: 12.5, heading: 98, pitch: 17 });
}, scene);
for (let frame = 0; frame < SECONDS * FRAMES_PER_SECOND; frame++) {
    await page.evaluate((seconds) => runTo(seconds), START + frame / FRAMES_PER_SECOND);
    writeFileSync(`${process.argv[2]}/frame_${String(frame).padStart(4, '0')}.png`, await photograph());
}
await close();
