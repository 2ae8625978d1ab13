import { BufferAttribute, Mesh, RingGeometry, type ShaderMaterial } from 'three';
import { createMaterial, type Environment } from '../stage/material.ts';
import ground from '../stage/shaders/ground.glsl';

const [SECTORS, RINGS] = [32, 48];

/** The radii of its innermost and outermost rings, in metres. Those between grow by a constant factor. */
const [INNER, OUTER] = [0.01, 5000];

/** Flat turf out to the horizon, with a bed of bare earth that the plants stand out against. */
export class Lawn extends Mesh<RingGeometry, ShaderMaterial> {
    readonly #radii: number[] = [];

    constructor(environment: Environment) {
        super(
            new RingGeometry(0, 1, SECTORS, RINGS).rotateX(-Math.PI / 2),
            createMaterial(environment, ground),
        );
        const position = this.geometry.getAttribute('position');
        for (let i = 0; i < position.count; i++) {
            const [x, z] = [position.getX(i), position.getZ(i)];
            const ring = Math.hypot(x, z);
            const radius = INNER * (OUTER / INNER) ** ring;
            if (ring > 0) position.setXYZ(i, (x / ring) * radius, 0, (z / ring) * radius);
            this.#radii.push(radius);
        }
        this.geometry.setAttribute('site', new BufferAttribute(new Float32Array(4 * position.count), 4));
        this.receiveShadow = true;
    }

    /** The ground's shader draws bare earth where the first number of `site` reaches 0, as on a shore. */
    setBed(bedRadius: number): void {
        const site = this.geometry.getAttribute('site');
        for (const [i, radius] of this.#radii.entries())
            site.setX(i, Math.max(0.3 * (1 - radius / bedRadius), -1));
        site.needsUpdate = true;
    }
}
