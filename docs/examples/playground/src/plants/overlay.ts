/** What floats over the picture: the presets, the plant's size, its levels of detail, and warnings. */
import { button, element } from '../page/dom.ts';
import { setText, titleOf } from './controls.ts';
import type { Model } from './mesh_worker.ts';
import type { Viewer } from './viewer.ts';
import type { Workshop } from './workshop.ts';

const count = (number: number): string => number.toLocaleString('en');

export function overlay(workshop: Workshop, viewer: Viewer): HTMLElement {
    const status = element('div', { class: 'status' }, size(workshop), switches(workshop, viewer));
    return element(
        'div',
        { class: 'overlay' },
        presets(workshop),
        status,
        warning(workshop),
        levels(workshop),
    );
}

function presets(workshop: Workshop): HTMLElement {
    const buttons = workshop.drafts.map((draft) => {
        const choose = button({}, () => workshop.choose(draft), titleOf(draft.preset.name));
        workshop.addEventListener('change', () => {
            choose.ariaPressed = String(draft === workshop.draft);
        });
        return choose;
    });
    return element('div', { class: 'presets', role: 'group', 'aria-label': 'Start from' }, ...buttons);
}

function size(workshop: Workshop): HTMLElement {
    const [triangles, height] = [element('strong'), element('span')];
    const building = element('span', { class: 'rebuilding' }, 'Building…');
    workshop.addEventListener('change', () => {
        building.hidden = !workshop.isBuilding;
        if (!workshop.built) return;
        const { model } = workshop.built;
        setText(triangles, `${count(model.triangles)} triangles`);
        setText(height, `${Number(model.height.toPrecision(3))} m tall`);
    });
    return element('p', { class: 'size' }, triangles, height, building);
}

function switches(workshop: Workshop, viewer: Viewer): HTMLElement {
    function toggle(name: string, isOn: boolean, set: (isOn: boolean) => void): HTMLElement {
        const box = element('input', { type: 'checkbox' });
        box.checked = isOn;
        box.addEventListener('change', () => set(box.checked));
        return element('label', {}, box, name);
    }
    return element(
        'div',
        { class: 'switches' },
        toggle('Textures', workshop.textures, (isOn) => workshop.setTextures(isOn)),
        toggle('Wireframe', false, (isOn) => viewer.setWireframe(isOn)),
        toggle('All levels', false, (isOn) => viewer.setAllLevels(isOn)),
    );
}

function warning(workshop: Workshop): HTMLElement {
    const text = element('span');
    const insist = button({}, () => workshop.drawAnyway(), 'Draw it anyway');
    const notice = element('p', { class: 'notice', role: 'alert', hidden: '' }, text, insist);
    workshop.addEventListener('change', () => {
        const model = workshop.built?.model;
        const error = workshop.draft.mesh.errors.get('') ?? workshop.chainError;
        const isHuge = model !== undefined && !model.drawing;
        const tooMany = `Drawing ${count(model?.triangles ?? 0)} triangles may freeze this page, so a coarser level ${workshop.isChainStale ? 'is being built' : 'is shown'}.`;
        setText(text, isHuge ? tooMany : error);
        insist.hidden = !isHuge;
        notice.hidden = !isHuge && !error;
    });
    return notice;
}

function levels(workshop: Workshop): HTMLElement {
    const row = element('div', { class: 'levels', role: 'group', 'aria-label': 'Levels of detail' });
    let listed: Model[] = [];
    workshop.addEventListener('change', () => {
        if (listed !== workshop.chain) {
            listed = workshop.chain;
            row.replaceChildren(...listed.map((model) => levelButton(model, workshop)));
        }
        row.ariaBusy = String(workshop.isChainStale);
        for (const [index, { level }] of listed.entries())
            row.children[index]?.setAttribute('aria-pressed', String(level === workshop.built?.model.level));
    });
    return row;
}

function levelButton({ level, triangles }: Model, workshop: Workshop): HTMLElement {
    const name = level === 'billboard' ? 'Billboard' : `LOD ${level}`;
    const attributes = { 'aria-label': `${name}, ${count(triangles)} triangles` };
    return button(attributes, () => workshop.setLevel(level), name, element('strong', {}, count(triangles)));
}
