const BAD_DESCRIPTOR = 8;

/**
 * Answers the system calls that the C library imports. There are no files, so every descriptor is bad.
 * @internal
 */
export function wasiWithoutFiles(module: WebAssembly.Module): WebAssembly.ModuleImports {
    const names = WebAssembly.Module.imports(module).map(({ name }) => name);
    return Object.fromEntries(names.map((name) => [name, () => BAD_DESCRIPTOR]));
}

/** @internal Rewords what the C library says of any path. */
export function explainNoDisk(message: string): string {
    return message.replace(/Capabilities insufficient.*/, 'there is no disk; give the description a storage');
}
