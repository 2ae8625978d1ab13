/** Tries a scene in a worker first, where one that is too large can be stopped before it freezes the page. */
import type { Source } from './simulation.ts';
import type { Report, Size } from './trial_worker.ts';

const MOST_SECONDS = 8;

/** Resolves if the page can run the scene. Otherwise it rejects with sward's error, or with what is too large. */
export function tryScene(source: Source, mostPlants: number, signal: AbortSignal): Promise<void> {
    const file = `${source.name}.json`;
    const worker = new Worker(new URL('trial_worker.js', import.meta.url), { type: 'module' });
    let timer: number | undefined;

    const verdict = new Promise<void>((resolve, reject) => {
        function judge(excess: string | undefined): void {
            if (!excess) resolve();
            else reject(new Error(`${file} is too large for a browser: ${excess}. Use the command line.`));
        }
        signal.addEventListener('abort', () => reject(signal.reason));
        worker.onerror = ({ message }) => reject(new Error(`${file} could not be tried: ${message}`));
        worker.onmessage = ({ data: report }: MessageEvent<Report>) => {
            if (report.kind === 'started')
                timer = setTimeout(judge, 1000 * MOST_SECONDS, `it takes over ${MOST_SECONDS} s to build`);
            if (report.kind === 'refused') reject(new Error(report.message));
            if (report.kind === 'out_of_memory') judge('it needs more memory than WebAssembly has');
            if (report.kind === 'built') judge(excessOf(report.size, mostPlants));
        };
        worker.postMessage(source);
    });
    return verdict.finally(() => {
        clearTimeout(timer);
        worker.terminate();
    });
}

function excessOf(size: Size, mostPlants: number): string | undefined {
    const limits: [has: number, most: number, what: string][] = [
        [size.plants, mostPlants, 'plants at once (with a "tile", only those in view count)'],
        [size.solids, 10_000, 'bodies and walkers'],
        [size.triangles, 1_000_000, "triangles in its species' meshes"],
        [size.bytes / 1e6, 1000, 'MB of memory'],
        [size.stepTime, 1000, 'ms for a step'],
    ];
    const format = (count: number): string => Math.ceil(count).toLocaleString('en');
    for (const [has, most, what] of limits)
        if (has > most) return `it takes ${format(has)} ${what}, and the limit is ${format(most)}`;
    return undefined;
}
