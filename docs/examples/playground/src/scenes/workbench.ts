import type { Sward } from 'sward';
import { messageOf } from '../page/dom.ts';
import { type Simulation, simulate } from '../simulation/simulation.ts';
import { tryScene } from '../simulation/trial.ts';
import type { Draft, Drafts } from './drafts.ts';
import { type Problem, problemIn } from './problems.ts';

export interface WorkbenchListener {
    /** Another draft has been chosen. */
    onDraft(draft: Draft): void;
    /** A build has begun, or has ended with these problems. */
    onProgress(progress: 'building' | Problem[]): void;
    /** The listener now owns the world. */
    onWorld(simulation: Simulation): void;
}

/** How many milliseconds after the last keystroke a text is built. */
const TYPING_PAUSE = 600;

/** Makes worlds from the chosen draft as it is edited. A text that fails makes none, so the last one runs on. */
export class Workbench {
    readonly #sward: Sward;
    readonly #drafts: Drafts;
    readonly #mostPlants: number;
    readonly #listener: WorkbenchListener;
    #draft: Draft | undefined;
    #running: Simulation | undefined;
    #work = new AbortController();

    constructor(sward: Sward, drafts: Drafts, mostPlants: number, listener: WorkbenchListener) {
        this.#sward = sward;
        this.#drafts = drafts;
        this.#mostPlants = mostPlants;
        this.#listener = listener;
    }

    /** Turns to another scene. If its text has a mistake, the world comes from the last that had none. */
    choose(name: string): Promise<void> {
        return this.#start(name, async (signal) => {
            const draft = await this.#drafts.get(name);
            signal.throwIfAborted();
            this.#draft = draft;
            this.#listener.onDraft(draft);
            try {
                return await this.#build(draft, draft.text, signal);
            } catch (error) {
                const { lastGood } = draft;
                if (lastGood && lastGood !== draft.text && lastGood !== this.#running?.source.text)
                    await this.#build(draft, lastGood, signal).catch(() => undefined);
                throw error;
            }
        });
    }

    /** Keeps a new text at once, and builds it when the typing pauses. */
    edit(text: string): void {
        const draft = this.#draft;
        if (!draft) return;
        draft.text = text;
        this.#drafts.save(draft);
        this.#start(draft.name, async (signal) => {
            await new Promise((resolve) => setTimeout(resolve, TYPING_PAUSE));
            const running = this.#running;
            // Undoing a mistake leads back to the running world, which keeps what was done in it.
            if (running?.source.name === draft.name && running.source.text === text) return running;
            return this.#build(draft, text, signal);
        });
    }

    /** Abandons any earlier work, and reports how this ends. */
    async #start(name: string, work: (signal: AbortSignal) => Promise<Simulation>): Promise<void> {
        this.#work.abort();
        this.#work = new AbortController();
        const { signal } = this.#work;
        this.#listener.onProgress('building');
        const problems = await work(signal).then(
            ({ warnings }) => warnings.map((warning) => problemIn(name, 'warning', warning)),
            (error) => [problemIn(name, 'error', messageOf(error))],
        );
        if (!signal.aborted) this.#listener.onProgress(problems);
    }

    async #build(draft: Draft, text: string, signal: AbortSignal): Promise<Simulation> {
        signal.throwIfAborted();
        const source = this.#drafts.sourceOf(draft.name, text);
        if (!this.#drafts.isStock(draft, text)) await tryScene(source, this.#mostPlants, signal);
        const simulation = await simulate(this.#sward, source);
        if (signal.aborted) simulation.world.dispose();
        signal.throwIfAborted();

        draft.lastGood = text;
        this.#drafts.save(draft);
        this.#running = simulation;
        this.#listener.onWorld(simulation);
        return simulation;
    }
}
