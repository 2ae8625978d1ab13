/** The half of the playground for making plants. */
import type { Sward } from 'sward';
import { button, element, group } from '../page/dom.ts';
import { connectTabs } from '../page/tabs.ts';
import { control, meshGroups } from './controls.ts';
import { downloadGroups } from './downloads.ts';
import { overlay } from './overlay.ts';
import { Catalog } from './parameters.ts';
import { listPresets } from './presets.ts';
import { Settings } from './settings.ts';
import { Sway } from './sway.ts';
import { Viewer } from './viewer.ts';
import { type Draft, Workshop } from './workshop.ts';
import './plants.css';

/** It blows across the picture. */
const BREEZE = new Map(Object.entries({ speed: 7, direction: -90, gust: 0.3 }));

export function mountPlants(half: HTMLElement, sward: Sward): void {
    const catalog = new Catalog(sward);
    const sway = new Sway(sward);
    const workshop = new Workshop(listPresets(sward, catalog), sway, catalog.sway());
    const canvas = element('canvas', {
        tabindex: 0,
        'aria-label': 'The plant. Shift and the arrows orbit it, and plus and minus zoom.',
    });
    const viewer = new Viewer(canvas, workshop, sway);
    const panel = element('div', { class: 'panel' });
    half.append(element('div', { class: 'picture' }, canvas, overlay(workshop, viewer)), panel);
    fillPanel(panel, catalog, workshop, sway);
}

function fillPanel(panel: HTMLElement, catalog: Catalog, workshop: Workshop, sway: Sway): void {
    const hint = element(
        'p',
        { class: 'explanation muted' },
        'Pick a plant, and drag a slider. Point at a control to see what it does. Drag the picture to look around.',
    );
    const [shape, species] = [element('div'), element('div')];
    const pages = {
        Shape: [shape],
        Sway: [windGroup(catalog, sway, hint), species],
        Download: downloadGroups(workshop),
    };
    const tabs = element('div', { role: 'tablist', 'aria-label': 'Plant' });
    panel.append(element('div', { class: 'tab-bar' }, tabs, resetButton(workshop, tabs)));
    for (const [name, children] of Object.entries(pages)) {
        const id = `plant-${name.toLowerCase()}`;
        tabs.append(element('button', { type: 'button', role: 'tab', 'aria-controls': id }, name));
        panel.append(element('div', { role: 'tabpanel', id, 'aria-label': name }, ...children));
    }
    panel.append(hint);
    connectTabs(tabs, (page) => {
        hint.hidden = !page.contains(shape) && !page.contains(species);
    });

    function controlsOf(draft: Draft): [HTMLElement[], HTMLElement] {
        const context = { plantHeight: draft.baseHeight, hint };
        const swayControls = catalog.sway().map((parameter) => control(parameter, draft.sway, context));
        return [
            meshGroups(catalog.mesh(draft.preset.type), draft.mesh, context),
            group('Species', ...swayControls),
        ];
    }
    const made = new Map<Draft, ReturnType<typeof controlsOf>>();
    workshop.addEventListener('change', () => {
        const controls = made.get(workshop.draft) ?? controlsOf(workshop.draft);
        made.set(workshop.draft, controls);
        if (species.contains(controls[1])) return;
        shape.replaceChildren(...controls[0]);
        species.replaceChildren(controls[1]);
    });
}

function windGroup(catalog: Catalog, sway: Sway, hint: HTMLElement): HTMLElement {
    const wind = new Settings(BREEZE, (changes) => sway.setWind(new Map([...BREEZE, ...changes])));
    wind.set('speed', matchMedia('(prefers-reduced-motion: reduce)').matches ? 0 : undefined);
    return group(
        'Wind',
        ...[...BREEZE.keys()].map((key) => control(catalog.wind(key), wind, { plantHeight: 1, hint })),
        element(
            'div',
            { class: 'row' },
            button({}, () => sway.brush(), 'Brush past it'),
            button({}, () => sway.blast(), 'Set off a blast'),
        ),
    );
}

function resetButton(workshop: Workshop, tabs: HTMLElement): HTMLElement {
    const settings = (): Settings[] => [workshop.draft.mesh, workshop.draft.sway];
    function resetAll(): void {
        // The button is about to vanish, and would take the keyboard's place with it.
        tabs.querySelector<HTMLElement>('[aria-selected=true]')?.focus();
        for (const each of settings()) each.resetAll();
    }
    const reset = button({ hidden: '' }, resetAll, 'Reset all');
    workshop.addEventListener('change', () => {
        reset.hidden = !settings().some((each) => each.hasChanges);
    });
    return reset;
}
