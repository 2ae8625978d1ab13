import type { Outline, Sward, Vec3, World } from 'sward';
import { Raycaster, Vector2 } from 'three';
import { drawBlasts } from './blasts.ts';
import { Bodies } from './bodies.ts';
import { drawBurningPlants } from './burning_plants.ts';
import { Cover } from './cover.ts';
import { drawCrossings } from './crossings.ts';
import { Effects } from './effects.ts';
import { type Frame, meanWind } from './frame.ts';
import { Land } from './land.ts';
import { drawOpenFires } from './open_fires.ts';
import { Orbit } from './orbit.ts';
import { type Cursor, drawCursor, drawForces, drawWind } from './overlays.ts';
import { patchInView } from './patch.ts';
import { pickFloor } from './picking.ts';
import { drawRain } from './rain.ts';
import { Scenery } from './scenery.ts';
import { Solids } from './solids.ts';
import { drawTracers } from './tracers.ts';
import { Vegetation } from './vegetation.ts';
import { drawWalkers } from './walkers.ts';

export type { Cursor };
export type Overlay = 'wind' | 'forces';

/** A world, and what was made for it alone. */
interface Shown {
    world: World;
    land: Land;
    vegetation: Vegetation;
    bodies: Bodies;
}

/** Draws a world on a canvas. It only reads the world, and a picture never depends on the ones before it. */
export class Stage {
    /** The most live plants that it can go through in each frame. */
    static readonly MOST_PLANTS = 1_500_000;

    readonly orbit: Orbit;
    readonly overlays: Record<Overlay, boolean> = { wind: false, forces: false };
    cursor: Cursor | undefined;
    /** The most triangles of plants in a frame. */
    budget = 1_500_000;

    readonly #canvas: HTMLCanvasElement;
    readonly #sward: Sward;
    readonly #scenery: Scenery;
    readonly #cover: Cover;
    readonly #solids: Solids;
    readonly #effects: Effects;
    #shown: Shown | undefined;

    /** Throws if the browser has no WebGL 2. */
    constructor(canvas: HTMLCanvasElement, sward: Sward) {
        this.#canvas = canvas;
        this.#sward = sward;
        this.#scenery = new Scenery(canvas);
        const { scene, camera, environment } = this.#scenery;
        this.orbit = new Orbit(canvas, camera);
        this.#cover = new Cover(sward, environment);
        this.#solids = new Solids(environment);
        this.#effects = new Effects(environment);
        scene.add(this.#solids, this.#effects);
    }

    /** How many plants the last picture had, and how many triangles they took. */
    get drawn(): { plants: number; triangles: number } {
        return { plants: 0, triangles: 0, ...this.#shown?.vegetation.drawn };
    }

    /** Takes a new world in place of the last. A world that was only restored or rolled back is not new. */
    show(world: World, { keepCamera = false } = {}): void {
        this.#clear();
        const { scene, environment } = this.#scenery;
        const land = new Land(environment);
        const vegetation = new Vegetation(this.#sward, environment);
        const bodies = new Bodies(this.#solids, environment);
        scene.add(land, vegetation, bodies);
        this.#shown = { world, land, vegetation, bodies };

        const { min, max } = world.extent();
        this.orbit.floor = { min, max, heightAt: (x, z) => world.groundAt({ x, z }) };
        const focus = { x: (min.x + max.x) / 2, z: (min.z + max.z) / 2 };
        const side = Math.max(max.x - min.x, max.z - min.z);
        // A world that is too large to take in is seen from close by.
        const overview = { focus, distance: side > 400 ? 40 : 0.6 * side, heading: 95, pitch: 19 };
        this.orbit.set(keepCamera ? { focus: { x: this.orbit.focus.x, z: this.orbit.focus.z } } : overview);
    }

    /** `blend` goes from 0, for the world's previous frame, to 1 for its current one. */
    draw(blend = 1): void {
        if (!this.#shown) return;
        const { world, land, vegetation, bodies } = this.#shown;
        const [solids, effects, { environment }] = [this.#solids, this.#effects, this.#scenery];
        this.#scenery.fit(this.orbit.distance);
        const frame = this.#frameOf(world, blend);
        const patch = patchInView(frame);

        land.update(world, patch);
        this.#cover.update(frame, patch);
        vegetation.update(frame, this.budget);

        bodies.update(frame);
        drawWalkers(frame, solids);
        drawCrossings(frame, solids);
        solids.flush();

        drawBurningPlants(frame, effects);
        drawOpenFires(frame, effects);
        drawBlasts(frame, effects);
        drawTracers(frame, effects);
        environment.overcast.value = drawRain(frame, effects);
        if (this.overlays.wind) drawWind(frame, effects.marks);
        if (this.overlays.forces) drawForces(frame, effects.marks);
        if (this.cursor) drawCursor(frame, effects.marks, this.cursor);
        effects.flush(this.#canvas);

        environment.time.value = frame.time;
        this.#scenery.render(frame.focus, frame.distance);
    }

    /** Returns the point of the world's ground that is under a pointer, if there is one. */
    pick(clientX: number, clientY: number): Vec3 | undefined {
        const { left, top, width, height } = this.#canvas.getBoundingClientRect();
        const { camera } = this.#scenery;
        const pointer = new Vector2((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height);
        const caster = new Raycaster();
        this.#scenery.fit(this.orbit.distance);
        caster.setFromCamera(pointer, camera);
        return this.orbit.floor && pickFloor(this.orbit.floor, caster.ray, camera.far);
    }

    dispose(): void {
        this.#clear();
        for (const part of [this.orbit, this.#cover, this.#solids, this.#effects, this.#scenery])
            part.dispose();
    }

    #clear(): void {
        this.#shown?.land.dispose();
        this.#shown?.vegetation.dispose();
        this.#shown?.bodies.dispose();
        this.#shown = this.orbit.floor = undefined;
    }

    #frameOf(world: World, blend: number): Frame {
        const { camera } = this.#scenery;
        const { focus, distance } = this.orbit;
        const outlines: Outline[] = [];
        world.outlines((outline) => outlines.push(outline));
        return {
            world,
            blend,
            time: Math.max(world.time() - (1 - blend) / world.rate(), 0),
            outlines,
            camera,
            focus,
            distance,
            wind: meanWind(world),
            focalLength: (camera.projectionMatrix.elements[5] * this.#canvas.height) / 2,
        };
    }
}
