import { type Color, DoubleSide, PlaneGeometry, Vector2, type Vector3Like } from 'three';
import { Batch } from './batch.ts';
import { createMaterial, type Environment } from './material.ts';
import stroke from './shaders/stroke.glsl';

/** Straight lines, whose width is in pixels of the page. */
export class Strokes extends Batch {
    /** The canvas's size on the page. */
    readonly viewport = new Vector2();

    /** Strokes `onTop` are hidden by nothing. */
    constructor(environment: Environment, onTop: boolean) {
        super(['start', 'end', 'ink']);
        this.renderOrder = onTop ? 9 : 8;
        this.addShape(
            new PlaneGeometry(2, 2),
            createMaterial(environment, stroke, {
                uniforms: { viewport: { value: this.viewport } },
                side: DoubleSide,
                forceSinglePass: true,
                transparent: true,
                depthTest: !onTop,
                depthWrite: false,
            }),
        );
    }

    push(
        from: Vector3Like,
        to: Vector3Like,
        color: Color,
        opacity: number,
        width: number,
        endWidth = width,
    ): void {
        const at = this.next();
        this.put(at, from.x, from.y, from.z, width);
        this.put(at + 4, to.x, to.y, to.z, endWidth);
        this.put(at + 8, color.r, color.g, color.b, opacity);
    }
}
