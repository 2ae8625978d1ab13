import type { Sward } from 'sward';
import { element } from '../page/dom.ts';

/** Fills the half for plants. */
export function mountPlants(half: HTMLElement, sward: Sward): void {
    half.append(element('p', { class: 'notice' }, `sward ${sward.fingerprint()}`));
}
