import { button, element } from '../page/dom.ts';
import type { Drafts } from '../scenes/drafts.ts';
import { EXAMPLES, FIRST_EXAMPLE } from '../scenes/examples.ts';

/** The list of scenes, and the ways to add one's own: a picker, and dropping files on the page. */
export class SceneChooser {
    readonly element: HTMLElement;
    readonly #drafts: Drafts;
    readonly #select = element('select', { 'aria-label': 'Scene' });
    readonly #about = element('p', { class: 'muted' });
    readonly #remove: HTMLElement;

    constructor(
        half: HTMLElement,
        drafts: Drafts,
        onChoose: (name: string) => void,
        onFiles: (files: File[]) => void,
    ) {
        this.#drafts = drafts;
        this.#select.addEventListener('change', () => onChoose(this.name));
        const remove = (): void => {
            if (!confirm(`Remove ${this.name} and your edits of it from this browser?`)) return;
            drafts.remove(this.name);
            onChoose(FIRST_EXAMPLE);
        };
        this.#remove = button({ hidden: '' }, remove, 'Remove');

        const picker = element('input', { type: 'file', multiple: '', hidden: '' });
        picker.addEventListener('change', () => {
            onFiles([...(picker.files ?? [])]);
            picker.value = '';
        });
        acceptDrops(half, onFiles);
        const open = button(
            { title: 'Choose a scene and its files together, or drop them on the page' },
            () => picker.click(),
            'Open files…',
        );
        const row = element('div', { class: 'row chooser' }, this.#select, this.#remove, open, picker);
        this.element = element('div', { class: 'group' }, row, this.#about);
    }

    get name(): string {
        return this.#select.value;
    }

    /** Lists the scenes anew, with this one chosen. */
    show(name: string): void {
        const option = (value: string): HTMLElement =>
            element('option', { value }, this.#drafts.isEdited(value) ? `${value} (edited)` : value);
        const groups = { Examples: [...EXAMPLES.keys()], Yours: this.#drafts.ownNames() };
        this.#select.replaceChildren(
            ...Object.entries(groups)
                .filter(([, names]) => names.length)
                .map(([label, names]) => element('optgroup', { label }, ...names.map(option))),
        );
        this.#select.value = name;
        this.#remove.hidden = EXAMPLES.has(name);
        this.#about.textContent =
            EXAMPLES.get(name)?.about ??
            'It stays in this browser. Open or drop any other files that it names.';
    }
}

function acceptDrops(target: HTMLElement, onFiles: (files: File[]) => void): void {
    // These capture, or the editor would paste a file that is dropped on it.
    const listen = (type: 'dragover' | 'dragleave' | 'drop'): void =>
        target.addEventListener(
            type,
            (event) => {
                if (!event.dataTransfer?.types.includes('Files')) return;
                event.preventDefault();
                event.stopPropagation();
                target.classList.toggle('dropping', type === 'dragover');
                if (type === 'drop') onFiles([...event.dataTransfer.files]);
            },
            { capture: true },
        );
    for (const type of ['dragover', 'dragleave', 'drop'] as const) listen(type);
}
