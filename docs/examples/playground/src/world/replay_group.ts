import { button, download, element, group } from '../page/dom.ts';
import { baseName } from '../scenes/files.ts';
import type { Player } from '../simulation/player.ts';
import type { Simulation } from '../simulation/simulation.ts';
import { icon } from './icons.ts';
import { hex } from './readout.ts';
import type { Theatre } from './theatre.ts';

/** Downloads the running world's scene and its input log, and gives the command that replays them. */
export function replayGroup(theatre: Theatre): HTMLElement {
    const downloads = element('div', { class: 'row' });
    const transcript = element('pre', { class: 'transcript', hidden: '' });
    let shown: Simulation | undefined;

    function downloadLog(player: Player): void {
        const { source, world, timeline } = player.simulation;
        player.stop();
        download(`${source.name}.inputs`, timeline.log());
        transcript.replaceChildren(
            element('code', {}, `sward run ${source.name}.json --inputs ${source.name}.inputs`),
            element('samp', {}, `frames  ${world.frame()}\nhash    ${hex(timeline.runHash)}`),
        );
        transcript.hidden = false;
    }

    theatre.watch(({ simulation }) => {
        if (simulation === shown) return;
        shown = simulation;
        const { name, text, files } = simulation.source;
        transcript.hidden = true;
        downloads.replaceChildren(
            ...Object.entries({ [`${name}.json`]: text, ...files }).map(([path, contents]) =>
                downloadButton(path, () => download(baseName(path), contents)),
            ),
            downloadButton(`${name}.inputs`, () => theatre.control(downloadLog)),
        );
    });

    const about =
        'Take the scene and a log of all that you did. The command line replays them to the same hash.';
    return group('Replay', element('p', { class: 'muted' }, about), downloads, transcript);
}

function downloadButton(path: string, onClick: () => void): HTMLElement {
    return button({ 'aria-label': `Download ${path}` }, onClick, icon('download'), element('span', {}, path));
}
