import type { Pacer, Sward, Vec2 } from 'sward';
import type { Simulation } from './simulation.ts';
import type { Action } from './timeline.ts';

/** Steps stop after this many milliseconds in one call, so a heavy world slows down and the page does not. */
const TIME_SLICE = 30;

/** Plays, pauses and scrubs a simulation in real time. */
export class Player {
    isPlaying = false;
    readonly simulation: Simulation;
    readonly #sward: Sward;
    readonly #pacer: Pacer;
    /** Actions for the next step that is no part of a scrub. */
    #waiting: Action[] = [];
    /** The frame that a scrub is on its way to. */
    #target: number | undefined;

    constructor(sward: Sward, simulation: Simulation) {
        this.simulation = simulation;
        this.#sward = sward;
        this.#pacer = { ...simulation.world.pacerFor(), most_steps: Math.ceil(simulation.world.rate() / 4) };
    }

    /** The current frame, or the one that it is seeking. */
    get frame(): number {
        return this.#target ?? this.simulation.world.frame();
    }

    get isSeeking(): boolean {
        return this.#target !== undefined;
    }

    get hasWaitingActions(): boolean {
        return this.#waiting.length > 0;
    }

    /** How far to draw between the last two steps. */
    get blend(): number {
        return this.isPlaying ? this.#pacer.blend : 1;
    }

    /** Goes to any frame, in the calls of `advance` that follow. */
    seek(frame: number): void {
        if (this.hasWaitingActions) this.#step();
        this.#target = Math.max(frame, 0);
    }

    /** Acts in the next step, which a paused world takes at once. */
    act(action: Action): void {
        this.#waiting.push(action);
    }

    /** Stays at the current frame. */
    stop(): void {
        this.isPlaying = false;
        this.#target = undefined;
        this.#waiting = [];
    }

    /** Takes the steps that are due after some seconds, with the camera at `focus`. */
    advance(seconds: number, focus: Vec2): void {
        const { world, view } = this.simulation;
        const deadline = performance.now() + TIME_SLICE;
        for (let steps = this.#stepsDue(seconds); steps > 0; steps--) {
            view?.follow(focus);
            this.#step();
            if (performance.now() > deadline) break;
        }
        if (this.#target === world.frame()) this.#target = undefined;
        if (!this.isPlaying && !this.isSeeking) view?.jump(focus);
    }

    #step(): void {
        this.simulation.timeline.step(this.isSeeking ? [] : this.#waiting.splice(0));
    }

    #stepsDue(seconds: number): number {
        const { world, timeline } = this.simulation;
        if (this.#target !== undefined) {
            timeline.approach(this.#target);
            return this.#target - world.frame();
        }
        if (this.isPlaying) return this.#sward.pacerAdvance(this.#pacer, seconds);
        return this.hasWaitingActions ? 1 : 0;
    }
}
