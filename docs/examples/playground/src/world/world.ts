import type { Sward } from 'sward';
import { element } from '../page/dom.ts';
import './world.css';

/** Fills the half for worlds. */
export function mountWorld(half: HTMLElement, sward: Sward): void {
    half.append(element('p', { class: 'notice' }, `sward ${sward.fingerprint()}`));
}
