import type { Sward } from 'sward';
import { button, download, element, messageOf } from '../page/dom.ts';
import { connectTabs } from '../page/tabs.ts';
import { type Draft, Drafts } from '../scenes/drafts.ts';
import { EXAMPLES, FIRST_EXAMPLE } from '../scenes/examples.ts';
import type { Problem } from '../scenes/problems.ts';
import { Workbench } from '../scenes/workbench.ts';
import { Stage } from '../stage/stage.ts';
import { helpGroup, overlayGroup, windGroup } from './controls.ts';
import { Editor } from './editor.ts';
import { replayGroup } from './replay_group.ts';
import { SceneChooser } from './scene_chooser.ts';
import type { Theatre } from './theatre.ts';

/** Adds the panel beside the picture, and opens the scene that the address names. */
export async function mountPanel(half: HTMLElement, sward: Sward, theatre: Theatre): Promise<void> {
    const unkept = element(
        'p',
        { class: 'notice', hidden: '' },
        'This browser will not store your edits, so download them before you leave.',
    );
    const drafts = await Drafts.open(() => unkept.removeAttribute('hidden'));
    const problems = element('div', { class: 'problems', role: 'alert' });
    const editor = new Editor((text) => workbench.edit(text));
    const chooser = new SceneChooser(half, drafts, (name) => workbench.choose(name), addFiles);
    let draft: Draft | undefined;

    const workbench = new Workbench(sward, drafts, Stage.MOST_PLANTS, {
        onDraft(chosen) {
            draft = chosen;
            editor.open(chosen.text);
            history.replaceState(null, '', `?${new URLSearchParams({ scene: chosen.name })}${location.hash}`);
        },
        onProgress(progress) {
            half.classList.toggle('building', progress === 'building');
            if (progress !== 'building') report(progress);
        },
        onWorld: (simulation) => theatre.show(simulation),
    });

    function report(found: Problem[]): void {
        if (draft) chooser.show(draft.name);
        editor.mark(found);
        problems.replaceChildren(...found.map(notice));
    }

    function notice({ severity, message, place }: Problem): HTMLElement {
        const made = element('p', { class: `notice ${severity}` }, element('samp', {}, message));
        if (place) made.append(button({}, () => showLine(place), `Go to line ${place.line}`));
        if (severity === 'error' && theatre.player)
            made.append(element('span', { class: 'muted' }, 'The picture keeps the last good world.'));
        return made;
    }

    function showLine(place: NonNullable<Problem['place']>): void {
        jsonTab.click();
        editor.goTo(place);
    }

    function addFiles(files: File[]): void {
        drafts.add(files, draft?.name ?? FIRST_EXAMPLE).then(
            (name) => workbench.choose(name),
            (error) => report([{ severity: 'error', message: messageOf(error) }]),
        );
    }

    theatre.onFailure = (message) =>
        report([{ severity: 'error', message: `The world has stopped: ${message}` }]);

    const [controlsTab, controls] = tabbed(
        'controls',
        'Controls',
        windGroup(theatre),
        overlayGroup(theatre),
        replayGroup(theatre),
        helpGroup(),
    );
    const [jsonTab, json] = tabbed(
        'json',
        'Edit the scene',
        editor.element,
        element(
            'div',
            { class: 'row' },
            element('p', { class: 'muted' }, 'Edits apply as you type.'),
            button({}, () => draft && editor.replace(draft.original), 'Revert'),
            button({}, () => draft && download(`${draft.name}.json`, editor.text), 'Download text'),
        ),
    );
    const tabs = element('div', { role: 'tablist', 'aria-label': 'Panel' }, controlsTab, jsonTab);
    half.append(element('div', { class: 'panel' }, chooser.element, tabs, controls, json, unkept, problems));
    connectTabs(tabs, (shown) => half.classList.toggle('editing', shown === json));

    const asked = new URLSearchParams(location.search).get('scene') ?? '';
    const first = EXAMPLES.has(asked) || drafts.ownNames().includes(asked) ? asked : FIRST_EXAMPLE;
    chooser.show(first);
    await workbench.choose(first);
}

function tabbed(id: string, name: string, ...children: HTMLElement[]): [tab: HTMLElement, page: HTMLElement] {
    return [
        element('button', { type: 'button', role: 'tab', id: `${id}-tab`, 'aria-controls': id }, name),
        element('div', { role: 'tabpanel', id, 'aria-labelledby': `${id}-tab` }, ...children),
    ];
}
