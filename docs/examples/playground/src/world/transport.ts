import { button, element } from '../page/dom.ts';
import { icon } from './icons.ts';
import { onShortcut } from './shortcuts.ts';
import type { Theatre } from './theatre.ts';

/** Play, pause, the steps, and the slider that scrubs through time. */
export function transport(theatre: Theatre): HTMLElement {
    const toggle = (): void =>
        theatre.control((player) => {
            player.isPlaying = !player.isPlaying;
        });
    const goTo = (frameFrom: (frame: number, rate: number) => number): void =>
        theatre.control((player) => {
            player.isPlaying = false;
            player.seek(frameFrom(player.frame, Math.ceil(player.simulation.world.rate())));
        });
    const [back, forward] = [() => goTo((frame) => frame - 1), () => goTo((frame) => frame + 1)];

    onShortcut(theatre, ' ', toggle);
    onShortcut(theatre, ',', back);
    onShortcut(theatre, '.', forward);
    onShortcut(theatre, '<', () => goTo((frame, rate) => frame - rate));
    onShortcut(theatre, '>', () => goTo((frame, rate) => frame + rate));

    const play = button(
        { class: 'primary', title: 'Play or pause (Space)' },
        toggle,
        icon('play'),
        icon('pause'),
    );
    const slider = element('input', {
        type: 'range',
        'aria-label': 'Time',
        title: 'Drag back in time',
        max: 0,
    });
    const clock = element('output', { 'aria-live': 'off' });
    slider.addEventListener('pointerdown', () => goTo((frame) => frame));
    slider.addEventListener('input', () => goTo(() => slider.valueAsNumber));

    theatre.watch(({ frame, isPlaying, simulation: { world, timeline } }) => {
        const end = Math.max(timeline.end, frame);
        const [now, last] = [frame, end].map((at) => (at / world.rate()).toFixed(1));
        play.ariaLabel = isPlaying ? 'Pause' : 'Play';
        slider.max = String(end);
        slider.valueAsNumber = frame;
        slider.ariaValueText = `${now} of ${last} seconds`;
        clock.value = frame < end ? `${now}/${last} s` : `${now} s`;
    });

    return element(
        'div',
        { class: 'transport' },
        button({ 'aria-label': 'Step back', title: 'Step back (,)' }, back, icon('back')),
        play,
        button({ 'aria-label': 'Step forward', title: 'Step forward (.)' }, forward, icon('forward')),
        slider,
        clock,
    );
}
