import { element } from '../page/dom.ts';
import type { Simulation } from '../simulation/simulation.ts';
import type { Theatre } from './theatre.ts';

export function hex(hash: bigint): string {
    return hash.toString(16).padStart(16, '0');
}

const FIGURES: Record<string, (simulation: Simulation) => string> = {
    plants: ({ world }) => world.column('plants.id').length.toLocaleString('en'),
    frame: ({ world }) => String(world.frame()),
    step: ({ timeline }) => `${timeline.stepTime.toFixed(2)} ms`,
    hash: ({ timeline }) => hex(timeline.runHash),
};

/** The figures in the corner of the picture. */
export function readout(theatre: Theatre): HTMLElement {
    const figures = Object.entries(FIGURES).map(([name, read]) => {
        const output = element('output', { 'aria-live': 'off' });
        theatre.watch(({ simulation }) => {
            output.value = read(simulation);
        });
        return element('label', { class: name }, name, output);
    });
    return element('div', { class: 'glass readout' }, ...figures);
}
