import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { json } from '@codemirror/lang-json';
import { bracketMatching, HighlightStyle, indentOnInput, syntaxHighlighting } from '@codemirror/language';
import { type Diagnostic, lintGutter, setDiagnostics } from '@codemirror/lint';
import { EditorState, type Extension } from '@codemirror/state';
import { EditorView, keymap, lineNumbers } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import type { Problem } from '../scenes/problems.ts';

const COLORS = HighlightStyle.define([
    { tag: tags.propertyName, color: 'var(--accent)' },
    { tag: tags.string, color: 'var(--warm)' },
    { tag: [tags.number, tags.bool, tags.null], color: '#9fd4f5' },
    { tag: tags.punctuation, color: 'var(--muted)' },
]);

/** The editor of a scene's JSON. */
export class Editor {
    readonly #view = new EditorView();
    readonly #extensions: Extension;

    constructor(onEdit: (text: string) => void) {
        this.#extensions = [
            lineNumbers(),
            lintGutter(),
            history(),
            keymap.of([...defaultKeymap, ...historyKeymap]),
            json(),
            syntaxHighlighting(COLORS),
            bracketMatching(),
            indentOnInput(),
            EditorView.lineWrapping,
            EditorView.darkTheme.of(true),
            EditorView.contentAttributes.of({ 'aria-label': "The scene's JSON" }),
            EditorView.updateListener.of(({ docChanged }) => docChanged && onEdit(this.text)),
        ];
    }

    get element(): HTMLElement {
        return this.#view.dom;
    }

    get text(): string {
        return this.#view.state.doc.toString();
    }

    /** Starts on another text, with no history. */
    open(text: string): void {
        this.#view.setState(EditorState.create({ doc: text, extensions: this.#extensions }));
    }

    /** Replaces the text as an edit would, so it can be undone. */
    replace(text: string): void {
        this.#view.dispatch({ changes: { from: 0, to: this.#view.state.doc.length, insert: text } });
    }

    /** Underlines the problems that have a place. */
    mark(problems: Problem[]): void {
        const diagnostics = problems.flatMap(({ severity, message, place }): Diagnostic[] =>
            place ? [{ ...this.#wordAt(place), severity, message }] : [],
        );
        this.#view.dispatch(setDiagnostics(this.#view.state, diagnostics));
    }

    goTo(place: NonNullable<Problem['place']>): void {
        const { from } = this.#wordAt(place);
        this.#view.dispatch({
            selection: { anchor: from },
            effects: EditorView.scrollIntoView(from, { y: 'center' }),
        });
        this.#view.focus();
    }

    #wordAt({ line, column }: NonNullable<Problem['place']>): { from: number; to: number } {
        const { doc } = this.#view.state;
        const { from: start, to: end } = doc.line(Math.min(line, doc.lines));
        const from = Math.min(start + column - 1, end);
        const [word = ''] = /^("[^"]*"|[\w.+-]+|.)/.exec(doc.sliceString(from, end)) ?? [];
        return { from, to: from + word.length };
    }
}
