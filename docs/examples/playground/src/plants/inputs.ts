/** The inputs for each kind of parameter. */
import { element } from '../page/dom.ts';
import type { Parameter, Value } from './parameters.ts';
import type { SliderRange } from './slider_range.ts';

export interface Input {
    elements: HTMLElement[];
    show(value: Value): void;
}

interface InputOptions {
    parameter: Parameter;
    /** Its name for a screen reader. */
    label: string;
    range: SliderRange;
    onInput(value: Value): void;
}

export function inputFor(options: InputOptions): Input {
    const { kind } = options.parameter;
    if (kind === 'choice') return choiceInput(options);
    if (kind === 'switch') return switchInput(options);
    if (kind === 'color') return colorInput(options);
    return kind === 'vector' ? vectorInput(options) : numberInput(options);
}

/** A slider for the useful range, and a field for any value. sward judges what is typed. */
function numberInput({ parameter, label, range, onInput }: InputOptions): Input {
    const slider = element('input', { type: 'range', 'aria-label': label, ...range });
    const field = element('input', { type: 'number', 'aria-label': `${label}, exactly`, step: range.step });
    const isLongSeed = (): boolean =>
        parameter.kind === 'seed' && field.valueAsNumber > Number.MAX_SAFE_INTEGER;
    let shown: Value = 0;

    slider.addEventListener('input', () => onInput(slider.valueAsNumber));
    field.addEventListener('change', () => {
        if (field.value === '') field.value = String(shown);
        else onInput(isLongSeed() ? field.value : field.valueAsNumber);
    });
    const unit = element('span', { class: 'unit' }, parameter.unit.replace('degrees', '°'));
    return {
        elements: [slider, element('span', { class: 'exact' }, field, unit)],
        show(value: Value): void {
            // Writing the same value again would wipe out what the user is typing.
            if (value !== shown || field.value === '') slider.value = field.value = String(value);
            shown = value;
        },
    };
}

function vectorInput(options: InputOptions): Input {
    let vector: readonly Value[] = [];
    const axes = ['X', 'Y', 'Z'].map((name, axis) => {
        const onInput = (value: Value): void => options.onInput(vector.with(axis, value).map(Number));
        return { name, ...numberInput({ ...options, label: `${options.label} ${name}`, onInput }) };
    });
    return {
        elements: axes.flatMap(({ name, elements }) => [
            element('span', { class: 'axis' }, name),
            ...elements,
        ]),
        show(value: Value): void {
            vector = value as readonly number[];
            for (const [axis, input] of axes.entries()) input.show(vector[axis] ?? 0);
        },
    };
}

function colorInput({ label, onInput }: InputOptions): Input {
    const picker = element('input', { type: 'color', 'aria-label': label });
    picker.addEventListener('input', () => {
        const bytes = picker.value.match(/\w\w/g) ?? [];
        onInput(bytes.map((byte) => Number((Number.parseInt(byte, 16) / 255).toFixed(3))));
    });
    return {
        elements: [picker],
        show(value: Value): void {
            const bytes = (value as readonly number[]).map((channel) => Math.round(channel * 255));
            picker.value = `#${bytes.map((byte) => byte.toString(16).padStart(2, '0')).join('')}`;
        },
    };
}

function choiceInput({ parameter, label, onInput }: InputOptions): Input {
    const options = parameter.choices.map((choice) => element('option', {}, choice));
    const select = element('select', { 'aria-label': label }, ...options);
    select.addEventListener('change', () => onInput(select.value));
    return {
        elements: [select],
        show(value: Value): void {
            select.value = String(value);
        },
    };
}

function switchInput({ label, onInput }: InputOptions): Input {
    const box = element('input', { type: 'checkbox', 'aria-label': label });
    box.addEventListener('change', () => onInput(box.checked));
    return {
        elements: [box],
        show(value: Value): void {
            box.checked = value === true;
        },
    };
}
