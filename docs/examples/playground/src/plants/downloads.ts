/** The controls that download the plant as a mesh or as a species. */
import { zipSync } from 'fflate';
import { button, download, element, group, messageOf } from '../page/dom.ts';
import { setText } from './controls.ts';
import { commandLine, speciesJson } from './species_text.ts';
import type { Workshop } from './workshop.ts';

export function downloadGroups(workshop: Workshop): HTMLElement[] {
    const nameField = element('input', { type: 'text', maxlength: 60, spellcheck: 'false' });
    const [json, command] = [element('pre', { class: 'json' }), element('pre', { class: 'command' })];
    const error = element('p', { class: 'notice error', role: 'alert', hidden: '' });
    const speciesName = (): string => nameField.value.trim() || nameField.placeholder;
    const fileName = (): string => speciesName().replaceAll(/[^\p{L}\p{N}]+/gu, '_');

    function refresh(): void {
        if (!workshop.built) return;
        const { draft, changes, recipe, model } = workshop.built;
        const { preset, baseHeight, sway } = draft;
        nameField.placeholder = `my_${preset.name}`;
        const species = { preset, mesh: changes, sway: sway.accepted, height: model.height, baseHeight };
        setText(json, speciesJson({ name: speciesName(), ...species }));
        setText(command, commandLine(recipe, model, `${fileName()}.glb`));
    }

    /** An export of several files comes as one archive, since browsers block a burst of downloads. */
    async function downloadMesh(extension: string): Promise<void> {
        if (!workshop.built) return;
        const name = fileName();
        try {
            const files = await workshop.files(workshop.built, name, extension);
            const [only, ...others] = Object.entries(files);
            if (only && others.length === 0) download(...only);
            else download(`${name}.zip`, zipSync(files, { level: 0 }));
            error.hidden = true;
        } catch (refusal) {
            error.textContent = messageOf(refusal);
            error.hidden = false;
        }
    }

    nameField.addEventListener('input', refresh);
    workshop.addEventListener('change', refresh);
    return [
        group('Name', element('label', { class: 'naming' }, 'For the species and its files', nameField)),
        group(
            'Mesh',
            element(
                'p',
                { class: 'muted' },
                'The level of detail on show. The OBJ is zipped with its MTL and textures.',
            ),
            element(
                'div',
                { class: 'row' },
                button({ class: 'primary' }, () => downloadMesh('glb'), 'Download GLB'),
                button({}, () => downloadMesh('obj'), 'Download OBJ'),
            ),
            error,
            element('p', { class: 'muted' }, 'This command writes the same bytes:'),
            command,
        ),
        group(
            'Species',
            element(
                'p',
                { class: 'muted' },
                'Paste it into a scene of version 2, and use its name under "plants".',
            ),
            element(
                'div',
                { class: 'row' },
                button({}, () => download(`${fileName()}.json`, json.textContent), 'Download JSON'),
                button({}, () => navigator.clipboard.writeText(json.textContent), 'Copy JSON'),
            ),
            json,
        ),
    ];
}
