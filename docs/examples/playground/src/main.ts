/** Starts each half of the page when its tab is first chosen. */
import { loadSward, type Sward } from 'sward';
import { element, messageOf } from './page/dom.ts';
import { connectTabs } from './page/tabs.ts';
import { mountPlants } from './plants/plants.ts';
import { mountWorld } from './world/world.ts';

type Mount = (half: HTMLElement, sward: Sward) => void | Promise<void>;

const unmounted = new Map<string, Mount>([
    ['world', mountWorld],
    ['plants', mountPlants],
]);

async function start(half: HTMLElement, mount: Mount): Promise<void> {
    try {
        if (!element('canvas').getContext('webgl2'))
            throw new Error('It draws with WebGL 2, which this browser lacks or has turned off.');
        await mount(half, await loadSward());
    } catch (error) {
        const message = `The playground cannot start. ${messageOf(error)}`;
        half.replaceChildren(element('p', { class: 'notice error', role: 'alert' }, message));
    }
}

function show(half: HTMLElement): void {
    history.replaceState(null, '', `#${half.id}`);
    const mount = unmounted.get(half.id);
    unmounted.delete(half.id);
    if (mount) start(half, mount);
}

connectTabs(document.querySelector('.masthead') as Element, show, location.hash.slice(1));
