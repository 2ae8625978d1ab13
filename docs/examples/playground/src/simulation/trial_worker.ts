/** Builds a world and takes a step, away from the page's thread. See trial.ts. */
import { loadSward, type Sward, SwardError } from 'sward';
import { type Source, simulate } from './simulation.ts';

export type Report =
    | { kind: 'started' }
    | { kind: 'built'; plants: number; bytes: number; stepTime: number }
    | { kind: 'out_of_memory' }
    | { kind: 'refused'; message: string };

async function attempt(sward: Sward, source: Source): Promise<Report> {
    try {
        const { world, timeline, view } = await simulate(sward, source);
        const { min, max } = world.extent();
        view?.follow({ x: (min.x + max.x) / 2, z: (min.z + max.z) / 2 });
        timeline.step();
        const plants = world.column('plants.id').length;
        return { kind: 'built', plants, bytes: world.memory(), stepTime: timeline.stepTime };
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
