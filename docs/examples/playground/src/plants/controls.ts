/** Lays out a control for each parameter: its name, its inputs, a button that resets it, and its error. */
import { button, element, group } from '../page/dom.ts';
import { inputFor } from './inputs.ts';
import type { Parameter } from './parameters.ts';
import type { Settings } from './settings.ts';
import { sliderRange } from './slider_range.ts';

export interface Panel {
    /** Gives the scale of the sliders for lengths. */
    plantHeight: number;
    /** Shows the help of the control that has the pointer or the focus. */
    hint: HTMLElement;
}

/** Turns "leaf_length" into "Leaf length". */
export function titleOf(key: string): string {
    return key.charAt(0).toUpperCase() + key.slice(1).replaceAll(/[._]/g, ' ');
}

/** Writing the same text again would clear the user's selection, and make a screen reader repeat it. */
export function setText(node: Node, text: string): void {
    if (node.textContent !== text) node.textContent = text;
}

/** Groups a generator's controls by the part of the plant that their keys begin with. */
export function meshGroups(parameters: Parameter[], settings: Settings, panel: Panel): HTMLElement[] {
    const parts = new Set(parameters.flatMap(({ path }) => /^\w+(?=\.)/.exec(path) ?? []));
    const [mainPart] = parts;
    function partOf({ path }: Parameter): string | undefined {
        const word = path
            .replace(/[._].*/, '')
            .replace(/ves$/, 'f')
            .replace(/s$/, '');
        return parts.has(word) ? word : mainPart;
    }

    return [...parts].map((part) => {
        const own = parameters.filter((parameter) => partOf(parameter) === part);
        const controlsOf = (isTransform: boolean): HTMLElement[] =>
            own
                .filter(({ path }) => path.includes('.transform.') === isTransform)
                .map((parameter) => control(parameter, settings, panel));
        return group(
            part === mainPart ? `Shape and ${part}` : titleOf(part),
            ...controlsOf(false),
            element('details', {}, element('summary', {}, `${titleOf(part)} transform`), ...controlsOf(true)),
        );
    });
}

export function control(parameter: Parameter, settings: Settings, panel: Panel): HTMLElement {
    const { path, kind } = parameter;
    const label = titleOf(path);
    const preset = settings.defaults.get(path);
    const input = inputFor({
        parameter,
        label,
        range: sliderRange(parameter, Number([preset].flat()[0]), panel.plantHeight),
        onInput: (value) => settings.set(path, value),
    });
    const reset = button(
        { class: 'reset', 'aria-label': `Reset ${label}`, title: `Back to ${preset}` },
        () => {
            // The button is about to vanish, and would take the keyboard's place with it.
            row.querySelector<HTMLElement>('input, select')?.focus();
            settings.set(path);
        },
        '↺',
    );
    const error = element('p', { class: 'notice error', role: 'alert', hidden: '' });
    const name = element('span', { class: 'name' }, titleOf(path.replace(/.*\.transform\./, '')));
    const row = element(
        'div',
        {
            class: kind === 'vector' ? 'control vector' : 'control',
            role: 'group',
            'data-key': path,
            'aria-description': parameter.help,
        },
        name,
        ...input.elements,
        reset,
        error,
    );

    function refresh(): void {
        const message = settings.errors.get(path);
        input.show(settings.get(path) ?? 0);
        row.classList.toggle('changed', settings.isChanged(path));
        const isNewError = error.hidden && message !== undefined;
        error.hidden = message === undefined;
        setText(error, causeOf(message ?? '', path));
        if (isNewError) error.scrollIntoView({ block: 'nearest' });
    }
    const explain = (): void =>
        panel.hint.replaceChildren(element('code', {}, path), ` ${parameter.help} ${limitsOf(parameter)}`);

    settings.addEventListener('change', refresh);
    row.addEventListener('pointerenter', explain);
    row.addEventListener('focusin', explain);
    refresh();
    return row;
}

function limitsOf({ kind, min, max, unit }: Parameter): string {
    if (kind === 'color' || !Number.isFinite(max)) return '';
    const [from, to] = [min, max].map((limit) => limit.toLocaleString('en', { maximumFractionDigits: 6 }));
    return `From ${from} to ${`${to} ${unit}`.trim()}.`;
}

/** Drops the start of a message, as far as it only names the control that it stands by. */
function causeOf(message: string, path: string): string {
    return message.replace(/^--set \S+: /, '').replace(new RegExp(`^(\\w+\\.)?${path}\\S*: `), '');
}
