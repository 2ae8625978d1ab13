import type { Theatre } from './theatre.ts';

/** Runs `action` for a key anywhere in the world's half, but for a control that uses that key itself. */
export function onShortcut(theatre: Theatre, key: string, action: () => void): void {
    const ownUsers =
        key === ' '
            ? '[contenteditable], select, button, summary, [type=checkbox]'
            : '[contenteditable], select';
    addEventListener('keydown', (event) => {
        if (event.key !== key || event.ctrlKey || event.metaKey || event.altKey) return;
        if (!theatre.canvas.clientWidth || (event.target as Element).closest(ownUsers)) return;
        event.preventDefault();
        action();
    });
}
