/** The files that a scene names. A browser gives no folders, so they are known by their last names alone. */

export type Files = Record<string, Uint8Array<ArrayBuffer>>;

export function baseName(path: string): string {
    return path.replace(/.*[/\\]/, '');
}

/** Returns the value of each key "file". It reads the text, which may have comments or mistakes. */
export function pathsIn(text: string): string[] {
    const strings = text.matchAll(/"file"\s*:\s*("(?:[^"\\\p{Cc}]|\\["\\/]|\\u[\da-fA-F]{4})*")/gu);
    return [...new Set(Array.from(strings, ([, quoted]) => JSON.parse(quoted as string)))];
}

/** Puts each file at the path where the text looks for it. */
export function placeFiles(text: string, files: Files): Files {
    const named = pathsIn(text).filter((path) => Object.hasOwn(files, baseName(path)));
    return Object.fromEntries(named.map((path) => [path, files[baseName(path)]])) as Files;
}

/** Reads a scene in any encoding that sward accepts, with lines that end as the editor's do. */
export function decodeScene(bytes: Uint8Array): string {
    const encoding = { 255: 'utf-16le', 254: 'utf-16be' }[bytes[0] ?? 0] ?? 'utf-8';
    return new TextDecoder(encoding).decode(bytes).replaceAll('\r\n', '\n');
}
