/** Values by name, which outlast a reload in the browser's IndexedDB. */
export class Shelf<Value> {
    readonly #values = new Map<string, Value>();
    readonly #onFailure: () => void;
    #database: IDBDatabase | undefined;

    /** If the browser will not store them, it calls `onFailure`, and the values last as long as the page. */
    static async open<Value>(name: string, onFailure: () => void): Promise<Shelf<Value>> {
        const shelf = new Shelf<Value>(onFailure);
        await shelf.#read(name).catch(() => undefined);
        return shelf;
    }

    private constructor(onFailure: () => void) {
        this.#onFailure = onFailure;
    }

    names(): string[] {
        return [...this.#values.keys()];
    }

    get(name: string): Value | undefined {
        return this.#values.get(name);
    }

    set(name: string, value: Value): void {
        this.#values.set(name, value);
        this.#write((store) => store.put([name, value], name));
    }

    delete(name: string): void {
        if (this.#values.delete(name)) this.#write((store) => store.delete(name));
    }

    async #read(name: string): Promise<void> {
        const opening = indexedDB.open(name);
        opening.onupgradeneeded = () => opening.result.createObjectStore('values');
        this.#database = await resultOf(opening);
        const entries = await resultOf(this.#database.transaction('values').objectStore('values').getAll());
        for (const [key, value] of entries) this.#values.set(key, value);
    }

    #write(change: (store: IDBObjectStore) => void): void {
        const transaction = this.#database?.transaction('values', 'readwrite');
        if (!transaction) {
            this.#onFailure();
            return;
        }
        transaction.onabort = this.#onFailure;
        change(transaction.objectStore('values'));
        // Without this, a reload straight after a keystroke would abort the write.
        transaction.commit();
    }
}

function resultOf<Result>(request: IDBRequest<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
    });
}
