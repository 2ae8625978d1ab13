import type { Sward } from 'sward';
import { element } from '../page/dom.ts';
import { mountPanel } from './panel.ts';
import { readout } from './readout.ts';
import { Theatre } from './theatre.ts';
import { toolbar } from './toolbar.ts';
import { transport } from './transport.ts';
import './world.css';

const CANVAS_LABEL =
    'The world. Arrow keys move the camera, digits pick a tool, Enter uses it, and Space plays or pauses.';

/** Fills the half for worlds. */
export async function mountWorld(half: HTMLElement, sward: Sward): Promise<void> {
    const canvas = element('canvas', { tabindex: 0, role: 'application', 'aria-label': CANVAS_LABEL });
    const picture = element('div', { class: 'picture' }, canvas);
    const screen = element('div', { class: 'screen' }, picture);
    half.append(screen);

    const theatre = new Theatre(canvas, sward);
    picture.append(readout(theatre), element('p', { class: 'glass progress' }, 'Working…'), toolbar(theatre));
    screen.append(transport(theatre));
    await mountPanel(half, sward, theatre);
}
