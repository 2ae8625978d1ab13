"""generate_js.py FOLDER: writes the parts of the JavaScript package that follow from the headers."""
from __future__ import annotations

import sys
from pathlib import Path

from api import Api, read_api
from js_calls import callbacks_of, functions_of, raw_parameters, write_calls
from js_structs import write_layouts, write_types
from js_values import Values


def exports_of(api: Api) -> dict[str, str]:
    """The signature of each function that the module exports, by name."""
    values = Values(api, layouts="", types="")
    return {
        "malloc": "(size: number): number",
        "free": "(address: number): void",
        **{f"address_of_{callback.name}": "(): number" for callback in callbacks_of(api)},
        **{function.name: f"({raw_parameters(values, function)}): {values.raw_type(function.result)}"
           for function in functions_of(api)}}


def write_exports(api: Api) -> str:
    rows = "".join(f"    {name}{signature};\n" for name, signature in exports_of(api).items())
    return f"export interface Exports {{\n    memory: WebAssembly.Memory;\n    _initialize(): void;\n{rows}}}\n"


def write_callbacks(api: Api) -> str:
    """C can only call back through a pointer, so each import gets a function that returns its address."""
    return "#include <sward/sward.h>\n" + "".join(
        f'\n__attribute__((import_module("host"), import_name("{name}"))) {name} import_{name};\n'
        f"{name} *address_of_{name}(void) {{ return import_{name}; }}\n"
        for name in (callback.name for callback in callbacks_of(api)))


def main(folder: Path) -> None:
    api = read_api("wasm32-wasi")
    writers = {"types.ts": write_types, "layouts.ts": write_layouts, "calls.ts": write_calls,
               "exports.ts": write_exports, "callbacks.c": write_callbacks}
    folder.mkdir(parents=True, exist_ok=True)
    for name, write in writers.items():
        (folder / name).write_text(f"// Generated from sward's headers.\n{write(api)}")
    (folder / "link_flags").write_text("".join(f"--export={name}\n" for name in exports_of(api)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
