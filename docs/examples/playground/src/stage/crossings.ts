/** Draws crossings as wooden bridges. */
import { Matrix4, Quaternion, Vector3 } from 'three';
import { type Frame, readTable } from './frame.ts';
import { random } from './random.ts';
import { paint, type Solids } from './solids.ts';

const BEAM = paint(0x7d5c3c);
const PLANKS = [0xb08c60, 0xa07c52, 0xbb9a70].map((color) => paint(color));
const [PLANK_WIDTH, PLANK_THICKNESS, POST_SPACING, RAIL_HEIGHT] = [0.3, 0.12, 1.6, 0.9];
const MOST_PLANKS = 200;

const [a, b, from, to, size] = [new Vector3(), new Vector3(), new Vector3(), new Vector3(), new Vector3()];
const [axes, rotation] = [new Matrix4(), new Quaternion()];

/** Sets `point` to a share of the way from a to b, and so far to the side and up. */
function onDeck(point: Vector3, share: number, side: number, up: number): Vector3 {
    return point
        .set(side, up, -share * a.distanceTo(b))
        .applyQuaternion(rotation)
        .add(a);
}

function drawBridge(solids: Solids, width: number): void {
    const length = a.distanceTo(b);
    rotation.setFromRotationMatrix(axes.lookAt(a, b, solids.up));
    const planks = Math.min(Math.ceil(length / PLANK_WIDTH), MOST_PLANKS);
    size.set(width, PLANK_THICKNESS, (0.92 * length) / planks);
    for (let i = 0; i < planks; i++) {
        const wood = PLANKS[Math.floor(random(i) * PLANKS.length)] ?? BEAM;
        solids.boxes.push(onDeck(from, (i + 0.5) / planks, 0, 0), rotation, size, wood);
    }
    const spans = Math.ceil((planks * PLANK_WIDTH) / POST_SPACING);
    for (const side of [-width / 2, width / 2]) {
        for (const up of [-PLANK_THICKNESS, RAIL_HEIGHT / 2, RAIL_HEIGHT])
            solids.rod(onDeck(from, 0, side, up), onDeck(to, 1, side, up), 0.045, BEAM);
        for (let i = 0; i <= spans; i++)
            solids.rod(
                onDeck(from, i / spans, side, -2),
                onDeck(to, i / spans, side, RAIL_HEIGHT + 0.1),
                0.07,
                BEAM,
            );
    }
}

export function drawCrossings({ world }: Frame, solids: Solids): void {
    const at = readTable(world, 'crossings');
    for (let row = world.column('crossings.id').length - 1; row >= 0; row--) {
        a.set(at('ax', row), at('ay', row), at('az', row));
        b.set(at('bx', row), at('by', row), at('bz', row));
        drawBridge(solids, at('width', row));
    }
}
