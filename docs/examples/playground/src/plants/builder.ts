import type { Jobs } from './mesh_worker.ts';

/** Runs the jobs of mesh_worker.ts, one after another. */
export class Builder {
    #worker: Worker | undefined;
    #unfinished = 0;

    async run<Job extends keyof Jobs>(
        job: Job,
        ...args: Parameters<Jobs[Job]>
    ): Promise<ReturnType<Jobs[Job]>> {
        const { port1, port2 } = new MessageChannel();
        this.#worker ??= new Worker(new URL('mesh_worker.js', import.meta.url), { type: 'module' });
        this.#worker.postMessage({ job, args }, [port2]);
        this.#unfinished++;
        const { data } = await new Promise<MessageEvent>((resolve) => {
            port1.onmessage = resolve;
        });
        port1.close();
        this.#unfinished--;
        if ('error' in data) throw new Error(data.error);
        return data.result;
    }

    /** Abandons the unfinished jobs, whose promises never settle. */
    cancel(): void {
        if (this.#unfinished === 0) return;
        this.#worker?.terminate();
        this.#worker = undefined;
        this.#unfinished = 0;
    }
}
