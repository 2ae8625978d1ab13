/** Makes an element with attributes and children. Strings become text, and are never read as HTML. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
    tag: Tag,
    attributes: Record<string, string | number> = {},
    ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
    const made = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
    made.append(...children);
    return made;
}

export function button(
    attributes: Record<string, string>,
    onClick: () => void,
    ...children: (Node | string)[]
): HTMLButtonElement {
    const made = element('button', { type: 'button', ...attributes }, ...children);
    made.addEventListener('click', onClick);
    return made;
}

/** Hands a file to the browser's downloads. */
export function download(name: string, contents: BlobPart): void {
    const href = URL.createObjectURL(new Blob([contents]));
    element('a', { href, download: name }).click();
    URL.revokeObjectURL(href);
}

export function messageOf(error: unknown): string {
    return error instanceof Error ? error.message : String(error);
}

/** A titled part of a panel. */
export function group(title: string, ...children: Node[]): HTMLElement {
    return element('section', { class: 'group' }, element('h2', {}, title), ...children);
}
