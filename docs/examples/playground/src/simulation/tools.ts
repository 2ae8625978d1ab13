/** What the pointer can do to a world. Each use adds an entity that ends by itself, so a scrub can cut a stroke anywhere. */
import { ON_GROUND, type Path, type Vec2, type Vec3, type World } from 'sward';

export interface Tool {
    /** Its reach on the ground, in metres. */
    radius: number;
    /** A drag uses it again after this many metres. */
    spacing: number;
    /** Uses it at `to`, where the pointer has come from `from`. */
    use(world: World, to: Vec2, from: Vec2): void;
}

export const TRAMPLE: Tool = {
    radius: 1.2,
    spacing: 0.2,
    use(world, to, from) {
        world.benderAdd({ ...lasting(world, 0.5), path: sweep(world, from, to), radius: this.radius });
    },
};

export const MOW: Tool = {
    radius: 1.2,
    spacing: 0.2,
    use(world, to, from) {
        world.cutterAdd({ ...lasting(world, 0), path: sweep(world, from, to), radius: this.radius });
    },
};

export const IGNITE: Tool = {
    radius: 0.8,
    spacing: 1,
    use(world, to) {
        world.fireAdd({ ...lasting(world, 1), position: onGround(to), interval: 0.1, radius: this.radius });
    },
};

export const BLAST: Tool = {
    radius: 5,
    spacing: Number.POSITIVE_INFINITY,
    use(world, to) {
        world.explosionAdd({ time: world.time(), position: onGround(to), size: 5, radius: this.radius });
    },
};

export const RAIN: Tool = {
    radius: 5,
    spacing: 4,
    use(world, to) {
        world.rainAdd({ ...lasting(world, 6), position: onGround(to), radius: this.radius });
    },
};

export const CRATE: Tool = {
    radius: 0.7,
    spacing: 2,
    use(world, to) {
        world.bodyAdd({
            shape: 'box',
            size: { x: 1, y: 1, z: 1 },
            mass: 40,
            position: onGround(to),
            above: 3,
            yaw: (37 * world.frame()) % 360,
            spin: { x: 30, y: 40, z: 0 },
            bend: { radius: 1 },
            fuel: {},
        });
    },
};

function onGround({ x, z }: Vec2): Vec3 {
    return { x, y: ON_GROUND, z };
}

/** Covers the next step, and some seconds more. */
function lasting(world: World, seconds: number): { start: number; end: number } {
    return { start: world.time(), end: (world.frame() + 1) / world.rate() + seconds };
}

/** Crosses the ground in the next step. */
function sweep(world: World, from: Vec2, to: Vec2): Path {
    const { start, end } = lasting(world, 0);
    return {
        points: [
            { time: start, position: onGround(from) },
            { time: end, position: onGround(to) },
        ],
    };
}
