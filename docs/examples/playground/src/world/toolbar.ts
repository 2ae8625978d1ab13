import { button, element } from '../page/dom.ts';
import { BLAST, CRATE, IGNITE, MOW, RAIN, type Tool, TRAMPLE } from '../simulation/tools.ts';
import { Hand } from './hand.ts';
import { type IconName, icon } from './icons.ts';
import { onShortcut } from './shortcuts.ts';
import type { Theatre } from './theatre.ts';

interface Choice {
    name: string;
    icon: IconName;
    hint: string;
    tool?: Tool;
    color?: string;
}

const CHOICES: Choice[] = [
    { name: 'Look', icon: 'look', hint: 'Drag to look around, or pick a tool.' },
    {
        name: 'Trample',
        icon: 'trample',
        tool: TRAMPLE,
        color: '#ffffff',
        hint: 'Drag through the grass to leave a trail.',
    },
    {
        name: 'Mow',
        icon: 'mow',
        tool: MOW,
        color: '#f2e394',
        hint: 'Drag to cut a strip, such as a firebreak.',
    },
    {
        name: 'Ignite',
        icon: 'ignite',
        tool: IGNITE,
        color: '#ff8c42',
        hint: 'Press on plants to set them alight.',
    },
    {
        name: 'Blast',
        icon: 'blast',
        tool: BLAST,
        color: '#ff5d5d',
        hint: 'Press on the ground to set off a charge.',
    },
    {
        name: 'Rain',
        icon: 'rain',
        tool: RAIN,
        color: '#7cc4ff',
        hint: 'Press for a shower, which puts out fire.',
    },
    {
        name: 'Crate',
        icon: 'crate',
        tool: CRATE,
        color: '#e0b27a',
        hint: 'Press to drop a crate. It floats and burns.',
    },
];

/** The buttons that choose a tool, as the digit keys do too, and a line that says how to use it. */
export function toolbar(theatre: Theatre): HTMLElement {
    const hand = new Hand(theatre);
    const hint = element('p', { class: 'hint', 'aria-live': 'polite' });
    const buttons = CHOICES.map((choice, index) => {
        const key = String(index + 1);
        onShortcut(theatre, key, () => {
            theatre.canvas.focus();
            choose(choice);
        });
        const attributes = { title: `${choice.name} (${key})`, 'aria-keyshortcuts': key };
        return button(attributes, () => choose(choice), icon(choice.icon), choice.name);
    });

    function choose(choice: Choice): void {
        for (const [index, made] of buttons.entries()) made.ariaPressed = String(CHOICES[index] === choice);
        hint.textContent = choice.hint;
        hand.take(choice.tool, choice.color);
    }

    choose(CHOICES[0] as Choice);
    const tools = element('div', { class: 'tools', role: 'group', 'aria-label': 'Tools' }, ...buttons);
    return element('div', { class: 'toolbar' }, hint, tools);
}
