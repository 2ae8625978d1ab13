import type { Sward } from 'sward';
import { messageOf } from '../page/dom.ts';
import { EXAMPLES } from '../scenes/examples.ts';
import { Player } from '../simulation/player.ts';
import type { Simulation } from '../simulation/simulation.ts';
import type { Action } from '../simulation/timeline.ts';
import { Stage } from '../stage/stage.ts';
import { TriangleBudget } from './triangle_budget.ts';

/** Runs a simulation on the stage. It asks for animation frames only while something changes. */
export class Theatre {
    readonly canvas: HTMLCanvasElement;
    readonly stage: Stage;
    /** There is none until a first scene has made a world. */
    player: Player | undefined;
    onFailure: (message: string) => void = () => {};

    readonly #sward: Sward;
    readonly #budget: TriangleBudget;
    readonly #watchers: ((player: Player) => void)[] = [];
    #isAwake = false;
    /** The time of the last animation frame, if that asked for this one. */
    #previous: number | undefined;

    constructor(canvas: HTMLCanvasElement, sward: Sward) {
        this.canvas = canvas;
        this.stage = new Stage(canvas, sward);
        this.#sward = sward;
        this.#budget = new TriangleBudget(this.stage.budget);
        this.stage.orbit.onChange = () => this.wake();
        canvas.addEventListener('webglcontextrestored', () => this.wake());
        new ResizeObserver(() => this.wake()).observe(canvas);
    }

    /** Replaces the simulation, and frees the old one. An edit of the same scene keeps the camera. */
    show(simulation: Simulation): void {
        const old = this.player;
        const { source, world } = simulation;
        const example = EXAMPLES.get(source.name);
        const keepCamera = old?.simulation.source.name === source.name;
        this.stage.show(world, { keepCamera });
        if (!keepCamera && example?.camera) this.stage.orbit.set(example.camera);

        this.player = new Player(this.#sward, simulation);
        const mayMove = !matchMedia('(prefers-reduced-motion: reduce)').matches;
        this.player.isPlaying = keepCamera ? old.isPlaying : mayMove;
        this.player.seek(example?.start ?? 0);
        old?.simulation.world.dispose();
        this.wake();
    }

    /** Calls `watcher` after each change. */
    watch(watcher: (player: Player) => void): void {
        this.#watchers.push(watcher);
    }

    /** Changes the player, if there is one, and shows the result. */
    control(change: (player: Player) => void): void {
        if (this.player) change(this.player);
        this.wake();
    }

    act(action: Action): void {
        this.control((player) => player.act(action));
    }

    /** Draws in the next animation frame. */
    wake(): void {
        if (!this.#isAwake) requestAnimationFrame((now) => this.#tick(now));
        this.#isAwake = true;
    }

    #tick(now: number): void {
        const { player, stage } = this;
        const seconds = (now - (this.#previous ?? now)) / 1000;
        this.#isAwake = false;
        this.#previous = undefined;
        if (!player || !this.canvas.clientWidth) return;

        try {
            player.advance(seconds, stage.orbit.focus);
            if (!player.isSeeking) {
                stage.budget = player.isPlaying ? this.#budget.after(seconds) : this.#budget.full;
                stage.draw(player.blend);
            }
        } catch (error) {
            player.stop();
            this.onFailure(messageOf(error));
        }
        this.canvas.ariaBusy = String(player.isSeeking);
        for (const watcher of this.#watchers) watcher(player);
        if (player.isPlaying || player.isSeeking || player.hasWaitingActions) {
            this.#previous = now;
            this.wake();
        }
    }
}
