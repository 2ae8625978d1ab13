/** Tries a scene in a worker first, where one that is too large can be stopped before it freezes the page. */
import type { Source } from './simulation.ts';
import type { Report } from './trial_worker.ts';

const MOST_SECONDS = 8;
const MOST_BYTES = 1e9;
const LONGEST_STEP = 1000;

/** Resolves if the page can run the scene. Otherwise it rejects with sward's error, or with what is too large. */
export function tryScene(source: Source, mostPlants: number, signal: AbortSignal): Promise<void> {
    const worker = new Worker(new URL('trial_worker.js', import.meta.url), { type: 'module' });
    let timer: number | undefined;
    const verdict = new Promise<void>((resolve, reject) => {
        const refuse = (excess: string): void =>
            reject(
                new Error(
                    `${source.name}.json is too large for a browser: ${excess}. The command line can run it.`,
                ),
            );
        signal.addEventListener('abort', () => reject(signal.reason));
        worker.onerror = ({ message }) =>
            reject(new Error(`${source.name}.json could not be tried: ${message}`));
        worker.onmessage = ({ data: report }: MessageEvent<Report>) => {
            if (report.kind === 'started')
                timer = setTimeout(
                    refuse,
                    1000 * MOST_SECONDS,
                    `it takes over ${MOST_SECONDS} seconds to build`,
                );
            else if (report.kind === 'refused') reject(new Error(report.message));
            else {
                const excess = report.kind === 'built' ? excessOf(report, mostPlants) : 'it needs over 4 GB';
                if (excess) refuse(excess);
                else resolve();
            }
        };
        worker.postMessage(source);
    });
    return verdict.finally(() => {
        clearTimeout(timer);
        worker.terminate();
    });
}

function excessOf(
    { plants, bytes, stepTime }: Report & { kind: 'built' },
    mostPlants: number,
): string | undefined {
    const [has, most] = [plants, mostPlants].map((count) => count.toLocaleString('en'));
    if (plants > mostPlants)
        return `it holds ${has} plants at once, and this page draws ${most}. An entry with a "tile" holds only those in view`;
    if (bytes > MOST_BYTES) return `it takes ${Math.round(bytes / 1e6)} MB`;
    if (stepTime > LONGEST_STEP) return `one step takes ${Math.round(stepTime)} ms`;
    return undefined;
}
