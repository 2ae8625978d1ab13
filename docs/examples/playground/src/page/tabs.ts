/** Makes the tabs of a list switch their panels, by pointer and by arrow keys. Selects `first`, or else the first tab. */
export function connectTabs(list: Element, onSelect: (panel: HTMLElement) => void, first?: string): void {
    const tabs = [...list.querySelectorAll<HTMLElement>('[role=tab]')];
    const panelIdOf = (tab: HTMLElement): string => tab.getAttribute('aria-controls') ?? '';

    function select(chosen: HTMLElement | undefined): void {
        for (const tab of tabs) {
            const panel = document.getElementById(panelIdOf(tab)) as HTMLElement;
            tab.ariaSelected = String(tab === chosen);
            tab.tabIndex = tab === chosen ? 0 : -1;
            panel.hidden = tab !== chosen;
            if (tab === chosen) onSelect(panel);
        }
    }

    tabs.forEach((tab, index) => {
        tab.addEventListener('click', () => select(tab));
        tab.addEventListener('keydown', ({ key }) => {
            if (key !== 'ArrowLeft' && key !== 'ArrowRight') return;
            const next = tabs.at((index + (key === 'ArrowLeft' ? -1 : 1)) % tabs.length);
            select(next);
            next?.focus();
        });
    });
    select(tabs.find((tab) => panelIdOf(tab) === first) ?? tabs[0]);
}
