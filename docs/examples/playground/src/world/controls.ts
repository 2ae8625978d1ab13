/** The groups of the panel that act on the running world. */
import { element, group } from '../page/dom.ts';
import { changeWind, type Wind, windOf } from '../simulation/wind.ts';
import type { Overlay } from '../stage/stage.ts';
import type { Theatre } from './theatre.ts';

export function windGroup(theatre: Theatre): HTMLElement {
    function field(
        name: string,
        key: keyof Wind,
        max: number,
        step: number,
        format: (value: number) => string,
    ) {
        const slider = element('input', { type: 'range', max, step });
        const output = element('output', { 'aria-live': 'off' });
        slider.addEventListener('input', () => {
            const value = slider.valueAsNumber;
            theatre.act((world) => changeWind(world, key, value));
        });
        theatre.watch(({ simulation, hasWaitingActions }) => {
            if (hasWaitingActions) return;
            const value = windOf(simulation.world)[key];
            slider.valueAsNumber = value;
            output.value = format(value);
        });
        return element('label', { class: 'field' }, name, slider, output);
    }
    return group(
        'Wind',
        field('Speed', 'speed', 30, 0.5, (speed) => `${speed.toFixed(1)} m/s`),
        field('Toward', 'direction', 355, 5, (direction) => `${Math.round(direction)}°`),
        field('Gusts', 'gust', 1, 0.05, (gust) => `${Math.round(100 * gust)}%`),
    );
}

export function overlayGroup(theatre: Theatre): HTMLElement {
    function toggle(name: string, overlay: Overlay): HTMLElement {
        const box = element('input', { type: 'checkbox' });
        box.addEventListener('change', () => {
            theatre.stage.overlays[overlay] = box.checked;
            theatre.wake();
        });
        return element('label', { class: 'switch' }, box, name);
    }
    return group(
        'Overlays',
        element('div', { class: 'row' }, toggle('Wind arrows', 'wind'), toggle('Forces', 'forces')),
    );
}

const HELP: [what: string, pointer: string, ...keys: string[]][] = [
    ['Orbit', 'Right drag', 'Shift', 'Arrows'],
    ['Pan', 'Shift drag, two fingers', 'Arrows'],
    ['Zoom', 'Wheel, pinch', '+', '-'],
    ['Pick a tool', '', '1 to 7'],
    ['Use it', 'Press or drag', 'Enter'],
    ['Play, pause', '', 'Space'],
    ['Go by a step', '', ',', '.'],
    ['Go by a second', '', '<', '>'],
];

export function helpGroup(): HTMLElement {
    const rows = HELP.map(([what, pointer, ...keys]) =>
        element(
            'tr',
            {},
            element('th', { scope: 'row' }, what),
            element('td', {}, pointer),
            element('td', {}, ...keys.map((key) => element('kbd', {}, key))),
        ),
    );
    return group('Pointer and keys', element('table', { class: 'help muted' }, ...rows));
}
