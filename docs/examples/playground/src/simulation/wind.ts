import type { World } from 'sward';

/** The part of the wind that has sliders. */
export interface Wind {
    /** The middle of its range, in m/s. */
    speed: number;
    /** From 0 to 360. */
    direction: number;
    gust: number;
}

export function windOf(world: World): Wind {
    const { speed, direction, gust } = world.windGet();
    return { speed: (speed.min + speed.max) / 2, direction: ((direction % 360) + 360) % 360, gust };
}

/** Changes one value, and keeps the rest. A range of speeds keeps its proportions. */
export function changeWind(world: World, key: keyof Wind, value: number): void {
    const wind = world.windGet();
    const { min, max } = wind.speed;
    const spread = max > 0 ? (max - min) / (max + min) : 0;
    const speed = { min: value * (1 - spread), max: value * (1 + spread) };
    world.windSet({ ...wind, [key]: key === 'speed' ? speed : value });
}
