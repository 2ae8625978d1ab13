import { OPENING, WARM_UP } from '../stage/opening.ts';
import type { Viewpoint } from '../stage/orbit.ts';
import { type Files, pathsIn } from './files.ts';

export interface Example {
    /** What there is to see or try. */
    about: string;
    /** By default, the camera takes in the whole world. */
    camera?: Viewpoint;
    /** The frame at which it opens. */
    start?: number;
}

export const FIRST_EXAMPLE = 'glade';

/** The opening scene, and those of the project's fixtures that suit a browser. */
export const EXAMPLES = new Map<string, Example>([
    [
        'glade',
        {
            about: 'A summer meadow to wade through, mow or burn.',
            camera: OPENING,
            start: WARM_UP,
        },
    ],
    ['valley', { about: 'Rivers and woods, a patrol, a tornado, and a rocket that starts a fire.' }],
    [
        'grassfire',
        {
            about: 'A front runs over hills, turns with the wind, and throws embers at a road.',
            camera: { focus: { x: 8, z: 42 }, distance: 18, heading: 15, pitch: 20 },
        },
    ],
    ['outpost', { about: 'A mower cuts a firebreak, and the fire reaches two barrels that burst.' }],
    ['siege', { about: 'Everything that acts on plants, at once. Switch on the overlays.' }],
    ['heath', { about: 'Plants follow a map in a file, and a track stops the fire.' }],
    ['steppe', { about: 'Four million tiled plants, which are made where the camera goes.' }],
    [
        'courtyard',
        {
            about: 'A gale tumbles the light crates, and spares the heavy and the sheltered.',
            camera: { focus: { x: 30, z: 20 }, distance: 24, heading: 40, pitch: 22 },
        },
    ],
    ['quarry', { about: 'Rocks from an OBJ file tumble down a chute, and a walker climbs a path.' }],
    ['lakeside', { about: 'Rivers that follow the land, and a lake in which crates float.' }],
    [
        'stacks',
        {
            about: 'A thousand crates stand in towers, until you blast them.',
            camera: { focus: { x: 18, z: 18 }, distance: 55, heading: 120, pitch: 32 },
        },
    ],
]);

export async function fetchExample(name: string): Promise<{ text: string; files: Files }> {
    const text = await (await fetchFile(`${name}.json`)).text();
    const files: Files = {};
    for (const path of pathsIn(text))
        files[path] = new Uint8Array(await (await fetchFile(path)).arrayBuffer());
    return { text, files };
}

async function fetchFile(name: string): Promise<Response> {
    const response = await fetch(`scenes/${name}`);
    if (!response.ok) throw new Error(`${response.url}: status ${response.status}`);
    return response;
}
