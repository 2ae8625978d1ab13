import type { World } from 'sward';

/** A frame that the world can return to, with the hash of the run up to it. */
export interface Checkpoint {
    slot: number;
    frame: number;
    runHash: bigint;
}

const MOST_CHECKPOINTS = 1024;

/** A world's checkpoints. To keep within a budget, they thin out with their distance from the present. */
export class Checkpoints {
    readonly #world: World;
    readonly #budget: number;
    readonly #freeSlots: number[] = [];
    /** In the order of their frames. */
    #kept: Checkpoint[] = [];

    /** `budget` is the bytes that the world and its checkpoints may take together. */
    constructor(world: World, budget: number) {
        this.#world = world;
        this.#budget = budget;
    }

    /** Keeps the world's current frame. The first frame that is kept is never dropped. */
    take(runHash: bigint): void {
        const frame = this.#world.frame();
        if (this.latestAt(frame)?.frame === frame) return;
        const slot = this.#freeSlots.pop() ?? this.#kept.length;
        this.#world.checkpointTake(slot);
        this.#kept.push({ slot, frame, runHash });
        this.#kept.sort((a, b) => a.frame - b.frame);
        while (this.#kept.length > 1 && this.#isOverBudget()) this.#drop(this.#leastUseful(frame));
    }

    /** Returns the last checkpoint at or before a frame. */
    latestAt(frame: number): Checkpoint | undefined {
        return this.#kept.findLast((checkpoint) => checkpoint.frame <= frame);
    }

    dropAfter(frame: number): void {
        for (const checkpoint of this.#kept) if (checkpoint.frame > frame) this.#drop(checkpoint);
    }

    #isOverBudget(): boolean {
        return this.#kept.length > MOST_CHECKPOINTS || this.#world.memory() > this.#budget;
    }

    /** Returns the one whose loss leaves the smallest gap, for its distance from `now`. */
    #leastUseful(now: number): Checkpoint {
        const gaps = this.#kept.map(({ frame }, index) => {
            const [before, after] = [this.#kept[index - 1], this.#kept[index + 1]];
            if (!before) return Number.POSITIVE_INFINITY;
            return after ? (after.frame - before.frame) / (Math.abs(frame - now) + 1) : Number.MAX_VALUE;
        });
        return this.#kept[gaps.indexOf(Math.min(...gaps))] as Checkpoint;
    }

    #drop(checkpoint: Checkpoint): void {
        this.#world.checkpointDrop(checkpoint.slot);
        this.#freeSlots.push(checkpoint.slot);
        this.#kept = this.#kept.filter((other) => other !== checkpoint);
    }
}
