import type { Sward, World } from 'sward';
import { Checkpoints } from './checkpoints.ts';

/** A change to a world. Given the same world, it must make the same calls, since a scrub repeats it. */
export type Action = (world: World) => void;

const MEMORY_BUDGET = 384e6;
const CHECKPOINTS_PER_SECOND = 2;

/**
 * A world's past and future. It goes back by restoring a checkpoint, which rewinds sward's input log too, and
 * then steps on and repeats what was done in each frame.
 */
export class Timeline {
    /** The last frame that has been reached. */
    end = 0;
    /** The hash of all frames up to the current one, as `sward run` prints it. */
    runHash: bigint;
    /** How long a step takes, as a running mean in milliseconds. */
    stepTime = 0;

    readonly #sward: Sward;
    readonly #world: World;
    readonly #checkpoints: Checkpoints;
    readonly #actions = new Map<number, Action[]>();

    /** `world` must be as its scene made it. */
    constructor(sward: Sward, world: World, budget = MEMORY_BUDGET) {
        this.#sward = sward;
        this.#world = world;
        this.#checkpoints = new Checkpoints(world, budget);
        this.runHash = sward.runHash(0, world.hash());
        world.inputsStart('scene');
        this.#checkpoints.take(this.runHash);
    }

    /** Takes a step that begins with some new actions. In the past, any of those replaces the future. */
    step(actions: Action[] = []): void {
        const world = this.#world;
        if (actions.length) this.#branch(actions);
        for (const action of this.#actions.get(world.frame()) ?? []) action(world);

        const started = performance.now();
        world.step();
        const elapsed = performance.now() - started;
        this.stepTime += (elapsed - this.stepTime) * (this.stepTime ? 0.05 : 1);

        this.runHash = this.#sward.runHash(this.runHash, world.hash());
        this.end = Math.max(this.end, world.frame());
        if (world.frame() % Math.ceil(world.rate() / CHECKPOINTS_PER_SECOND) === 0)
            this.#checkpoints.take(this.runHash);
    }

    /** Restores a checkpoint if that shortens the way to a frame. Steps must go the rest of it. */
    approach(frame: number): void {
        const now = this.#world.frame();
        const checkpoint = this.#checkpoints.latestAt(frame);
        if (!checkpoint || (checkpoint.frame <= now && now <= frame)) return;
        this.#world.checkpointRestore(checkpoint.slot);
        this.runHash = checkpoint.runHash;
    }

    /** Returns the input log that leads from the scene to the current frame. */
    log(): Uint8Array<ArrayBuffer> {
        const { log } = this.#sward.capture((storage) => this.#world.inputsWrite(storage, 'log'));
        return log as Uint8Array<ArrayBuffer>;
    }

    #branch(actions: Action[]): void {
        const now = this.#world.frame();
        for (const frame of this.#actions.keys()) if (frame > now) this.#actions.delete(frame);
        this.#checkpoints.dropAfter(now);
        this.#actions.set(now, actions);
        this.end = now;
    }
}
