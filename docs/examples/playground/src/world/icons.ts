/** Outlines on a grid of 24 by 24. */
const PATHS = {
    look: 'M2 12s4-7 10-7 10 7 10 7-4 7-10 7S2 12 2 12zM9 12a3 3 0 1 0 6 0 3 3 0 1 0-6 0',
    trample:
        'M5 14c0-2-1-3-1-6 0-3 1-5 3-5s3 2 3 5-1 4-1 6zM5 17a2 2 0 0 0 4 0zM15 17c0-2-1-3-1-6s1-5 3-5 3 2 3 5-1 4-1 6zM15 20a2 2 0 0 0 4 0z',
    mow: 'M3 6.5a3 3 0 1 0 6 0 3 3 0 1 0-6 0M3 17.5a3 3 0 1 0 6 0 3 3 0 1 0-6 0M8.5 8.3 21 19M8.5 15.7 21 5',
    ignite: 'M12 2c1 5 7 7 7 13a7 7 0 0 1-14 0c0-2 1-4 2-5 0 2 1 3 2.5 3C9 9 9 5 12 2z',
    blast: 'm12 2 2 6 6-4-3 6.5 5 2.5-6 2 2 6-5.5-3.5L9 22l-.5-6L2 16l5-4-4-6 6.5 2z',
    rain: 'M6 14a4 4 0 0 1 .5-8 6 6 0 0 1 11 1.5 3.3 3.3 0 0 1 0 6.5zM8 17l-1 4M12.5 17l-1 4M17 17l-1 4',
    crate: 'M12 2 3 7v10l9 5 9-5V7zM3 7l9 5 9-5M12 12v10',
    play: 'M7 4v16l13-8z',
    pause: 'M6 5h3v14H6zM15 5h3v14h-3z',
    back: 'M6 5v14M18 5v14l-9-7z',
    forward: 'M18 5v14M6 5v14l9-7z',
    download: 'M12 4v11M7 11l5 5 5-5M5 20h14',
};

export type IconName = keyof typeof PATHS;

export function icon(name: IconName): SVGElement {
    const create = (tag: string): SVGElement => document.createElementNS('http://www.w3.org/2000/svg', tag);
    const svg = create('svg');
    svg.setAttribute('class', `icon ${name}`);
    svg.setAttribute('viewBox', '0 0 24 24');
    svg.setAttribute('aria-hidden', 'true');
    svg.appendChild(create('path')).setAttribute('d', PATHS[name]);
    return svg;
}
