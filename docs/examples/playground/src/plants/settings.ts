/** A set of values that the user edits, and that sward may refuse. */
import { messageOf } from '../page/dom.ts';
import { isSame, type Value, type Values } from './parameters.ts';

/** Puts the values that differ from the defaults into effect, or throws and changes nothing. */
export type Apply = (changes: Values) => void | Promise<void>;

export class Settings extends EventTarget {
    /** The changes that are in effect. */
    accepted: Values = new Map();
    /** Why each of the other changes was refused, by its path. A refusal that no change caused is under ''. */
    errors: ReadonlyMap<string, string> = new Map();
    readonly defaults: Values;
    readonly #apply: Apply;
    #wanted: Values = new Map();
    #isApplying = false;

    constructor(defaults: Values, apply: Apply) {
        super();
        this.defaults = defaults;
        this.#apply = apply;
    }

    /** Returns what the user asked for, even if it was refused. */
    get(path: string): Value | undefined {
        return this.#wanted.get(path) ?? this.defaults.get(path);
    }

    isChanged(path: string): boolean {
        return this.#wanted.has(path);
    }

    get hasChanges(): boolean {
        return this.#wanted.size > 0;
    }

    /** Without a value, it goes back to the default. */
    set(path: string, value?: Value): void {
        this.#want(withValue(this.#wanted, path, isSame(value, this.defaults.get(path)) ? undefined : value));
    }

    resetAll(): void {
        this.#want(new Map());
    }

    /** Applies the same changes again, for when something else that they depend on has changed. */
    reapply(): void {
        this.#want(new Map(this.#wanted));
    }

    #want(changes: Values): void {
        this.#wanted = changes;
        this.dispatchEvent(new Event('change'));
        if (!this.#isApplying) void this.#catchUp();
    }

    /** Applies the latest changes, and skips those that a drag passed through meanwhile. */
    async #catchUp(): Promise<void> {
        this.#isApplying = true;
        for (let applied: Values | undefined; applied !== this.#wanted; ) {
            applied = this.#wanted;
            this.errors = await this.#applyWhatIsValid(applied);
            this.dispatchEvent(new Event('change'));
        }
        this.#isApplying = false;
    }

    /** If the changes are refused together, it tries them one by one, so that one mistake blocks nothing else. */
    async #applyWhatIsValid(changes: Values): Promise<Map<string, string>> {
        const errors = new Map<string, string>();
        const refusal = await this.#attempt(changes);
        if (refusal === undefined) return errors;
        const paths = [...new Set([...this.accepted.keys(), ...changes.keys()])];
        const suspects = paths.filter((path) => !isSame(changes.get(path), this.accepted.get(path)));
        if (suspects.length <= 1) return errors.set(suspects[0] ?? '', refusal);
        for (const path of suspects) {
            const error = await this.#attempt(withValue(this.accepted, path, changes.get(path)));
            if (error !== undefined) errors.set(path, error);
        }
        return errors;
    }

    /** Returns the message of a refusal. */
    async #attempt(changes: Values): Promise<string | undefined> {
        try {
            await this.#apply(changes);
            this.accepted = changes;
            return undefined;
        } catch (error) {
            return messageOf(error);
        }
    }
}

function withValue(values: Values, path: string, value: Value | undefined): Values {
    const changed = new Map(values);
    if (value === undefined) changed.delete(path);
    else changed.set(path, value);
    return changed;
}
