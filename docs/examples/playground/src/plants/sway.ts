/** A world of one plant in a wind, which says how the plant on show bends. */
import { ON_GROUND, type Pacer, type SpeciesDesc, type Sward, type Vec2, type World } from 'sward';
import type { Values } from './parameters.ts';

const NAME = 'specimen';
const ROOT = { x: 50, z: 50 };

export class Sway {
    readonly #sward: Sward;
    readonly #world: World;
    readonly #pacer: Pacer;
    readonly #bend = new Float32Array(2);

    constructor(sward: Sward) {
        this.#sward = sward;
        this.#world = sward.worldCreate({ version: 2 });
        this.#world.speciesAdd({ name: NAME });
        this.#world.plantsAdd({ species: NAME, positions: { x: [ROOT.x], z: [ROOT.z] } });
        this.#pacer = this.#world.pacerFor();
    }

    /** Returns a built-in species, with the values that it has in a world of this version. */
    builtIn(name: string): SpeciesDesc {
        return this.#world.speciesGet(this.#world.speciesFind(name)) as SpeciesDesc;
    }

    /** The plant never breaks, since nothing here would stand it up again. */
    setSpecies(base: string, changes: Values): void {
        const unbreakable = { name: NAME, break_speed: 0, break_shock: 0 };
        this.#world.speciesUpdate({ ...this.builtIn(base), ...Object.fromEntries(changes), ...unbreakable });
    }

    setWind(wind: Values): void {
        const speed = Number(wind.get('speed'));
        this.#world.windSet({ ...Object.fromEntries(wind), speed: { min: speed, max: speed } });
    }

    /** Sends a bender past the plant. */
    brush(): void {
        const start = this.#world.time();
        const points = [-1, 1].map((side, seconds) => ({
            time: start + seconds,
            position: { x: ROOT.x + 0.15, y: ON_GROUND, z: ROOT.z + 0.8 * side },
        }));
        this.#world.benderAdd({ path: { points }, radius: 0.8, end: start + 1 });
    }

    blast(): void {
        this.#world.explosionAdd({ position: { x: ROOT.x, z: ROOT.z + 2 }, size: 8, ignite: false });
    }

    /** Lets time pass, and returns the bend. */
    advance(seconds: number): Vec2 {
        for (let steps = this.#sward.pacerAdvance(this.#pacer, seconds); steps > 0; steps--)
            this.#world.step();
        const buffer = this.#bend;
        this.#world.instancesFill({
            buffer,
            stride: buffer.byteLength,
            capacity: 1,
            bend: 0,
            blend: this.#pacer.blend,
        });
        const [x = 0, z = 0] = buffer;
        return { x, z };
    }
}
