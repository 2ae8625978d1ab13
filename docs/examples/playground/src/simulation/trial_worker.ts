/** Builds a world and takes a step, away from the page's thread. See trial.ts. */
import { list, loadSward, type Sward, SwardError, type World } from 'sward';
import { type Source, simulate } from './simulation.ts';

export interface Size {
    plants: number;
    /** Bodies and walkers. */
    solids: number;
    /** In one full mesh of each species. */
    triangles: number;
    bytes: number;
    stepTime: number;
}

export type Report =
    | { kind: 'started' }
    | { kind: 'built'; size: Size }
    | { kind: 'out_of_memory' }
    | { kind: 'refused'; message: string };

function speciesTriangles(sward: Sward, world: World): number {
    const meshes = list((id) => world.speciesGet(id)).map(({ mesh }) => mesh);
    return meshes.reduce((sum, mesh) => sum + (sward.meshLodChain(mesh).triangles[0] ?? 0), 0);
}

async function attempt(sward: Sward, source: Source): Promise<Report> {
    try {
        const { world, timeline, view } = await simulate(sward, source);
        const { min, max } = world.extent();
        view?.follow({ x: (min.x + max.x) / 2, z: (min.z + max.z) / 2 });
        timeline.step();
        const rowsOf = (table: string): number => world.column(`${table}.id`).length;
        const size = {
            plants: rowsOf('plants'),
            solids: rowsOf('bodies') + rowsOf('walkers'),
            triangles: speciesTriangles(sward, world),
            bytes: world.memory(),
            stepTime: timeline.stepTime,
        };
        return { kind: 'built', size };
    } catch (error) {
        if (!(error instanceof SwardError)) throw error;
        return error.status === 'out_of_memory'
            ? { kind: error.status }
            : { kind: 'refused', message: error.message };
    }
}

addEventListener('message', ({ data }: MessageEvent<Source>) => {
    loadSward()
        .then(async (sward) => {
            postMessage({ kind: 'started' } satisfies Report);
            postMessage(await attempt(sward, data));
        })
        .catch(reportError);
});
