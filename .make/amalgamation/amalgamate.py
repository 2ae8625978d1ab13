"""amalgamate.py FOLDER SOURCE...: joins the library into sward.c and sward.h, in FOLDER.

Files keep their text. Where two use the same private name, a macro renames it in the later one.
"""
from __future__ import annotations

import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from c_source import Item, items_of

ROOT = Path(__file__).resolve().parents[2]
LIB, PUBLIC = ROOT / "lib", ROOT / "include"
OWN_INCLUDE = re.compile(r'^#include (?:"|<(?=sward/))(.*?)[">].*\n', re.M)

PREAMBLE = """\
/* All of sward in one file, which `make amalgamation` wrote. Do not edit it.
 *
 *     cc -O2 -c sward.c
 *     cc host.c sward.o -lcjson -lm -pthread
 *
 * It needs gcc or clang, and xxhash.h. Define SWARD_WITHOUT_SCENES to leave out the reader of JSON
 * scenes, and with it cJSON. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#ifndef _CRT_SECURE_NO_WARNINGS
#define _CRT_SECURE_NO_WARNINGS
#endif
/* One file's local names may be another's private ones. */
#pragma GCC diagnostic ignored "-Wshadow"
"""


@dataclass(frozen=True)
class BackEnd:
    name: str
    condition: str  # When the compiler's target has it.
    header: str  # Of its intrinsics.
    begin: str = ""  # What lets the compiler use its instructions, if the target does not always have them.
    end: str = ""


BACK_ENDS = [
    BackEnd("sse2", "__x86_64__", "emmintrin.h"),
    BackEnd("avx2", "__x86_64__", "immintrin.h", "BEGIN_AVX2", "END_AVX2"),
    BackEnd("neon", "__aarch64__", "arm_neon.h"),
    BackEnd("wasm", "__wasm_simd128__", "wasm_simd128.h"),
]


class File:
    """A source or a header, without its includes of the project's own headers."""

    def __init__(self, path: Path) -> None:
        text = path.read_text(encoding="utf-8")
        self.path = path
        self.includes = [read(find_header(name, path)) for name in OWN_INCLUDE.findall(text)]
        self.text = OWN_INCLUDE.sub("", text)
        self.items = list(items_of(self.text))
        self.macros = list(dict.fromkeys(macro for item in self.items for macro in item.macros))

    def is_in(self, folder: str) -> bool:
        return LIB / folder in self.path.parents


@cache
def read(path: Path) -> File:
    return File(path)


def find_header(name: str, includer: Path) -> Path:
    return next(path for folder in (includer.parent, LIB, PUBLIC) if (path := folder / name).is_file())


def headers_of(files: Iterable[File]) -> list[File]:
    """Returns all that the files include, with each header after those that it needs."""
    found: dict[File, None] = {}

    def visit(file: File) -> None:
        for header in file.includes:
            if header not in found:
                visit(header)
                found[header] = None

    for file in files:
        visit(file)
    return list(found)


def private_names(items: Iterable[Item]) -> list[str]:
    """Returns the names that the items declare, without the external ones, which start with sward_."""
    return list(dict.fromkeys(name for item in items for name in item.names if not name.startswith("sward_")))


def wide_items(headers: list[File], primitives: File) -> list[Item]:
    """Returns the definitions in the headers that depend on the SIMD width, directly or not."""
    wide = {*primitives.macros, *(name for item in primitives.items for name in item.names)}
    items = [item for header in headers if header is not primitives for item in header.items]
    found: set[Item] = set()
    # A macro may use a name that is defined after it, so one pass is not enough.
    while new := [item for item in items if item not in found and item.words & wide]:
        found.update(new)
        wide.update(name for item in new for name in item.names + item.macros)
    # A macro is expanded where it is used, so it needs no second definition.
    return [item for item in items if item in found and not item.macros]


class Amalgamation:
    def __init__(self, sources: list[File], public_headers: list[File]) -> None:
        headers = headers_of(sources)
        self.lines = [PREAMBLE]
        self.written = set(public_headers)
        self.header_macros = {macro for header in headers for macro in header.macros}
        self.taken = {name for header in headers for name in private_names(header.items)}

    @contextmanager
    def only_if(self, condition: str) -> Iterator[None]:
        self.lines.append(f"#if {condition}")
        yield
        self.lines.append(f"#endif /* {condition} */")

    @contextmanager
    def name_scope(self, names: list[str], suffix: str) -> Iterator[None]:
        """Renames those of the names that are already taken."""
        clashes = [name for name in names if name in self.taken]
        self.taken.update(names)
        self.lines += [f"#define {name} {name}__{suffix}" for name in clashes]
        yield
        self.undefine(clashes)

    @contextmanager
    def macro_scope(self, macros: list[str]) -> Iterator[None]:
        """Keeps a source's macros to itself, and sets aside any of the same name from a header."""
        clashes = [macro for macro in macros if macro in self.header_macros]
        self.lines += [f'#pragma push_macro("{macro}")' for macro in clashes]
        self.undefine(clashes)
        yield
        self.undefine(macros)
        self.lines += [f'#pragma pop_macro("{macro}")' for macro in clashes]

    def undefine(self, macros: Iterable[str]) -> None:
        self.lines += [f"#undef {macro}" for macro in macros]

    def add_headers(self, headers: Iterable[File]) -> None:
        for header in headers:
            if header not in self.written:
                self.written.add(header)
                self.lines += [banner(header), header.text]

    def add_sources(self, sources: list[File], back_end: str = "") -> None:
        self.add_headers(headers_of(sources))
        for source in sources:
            # A source may complete what its own headers declare, such as an opaque struct.
            declared = private_names(item for header in headers_of([source]) for item in header.items)
            names = [name for name in private_names(source.items) if name not in declared]
            self.lines.append(banner(source))
            suffix = f"{source.path.parent.name}_{source.path.stem}{back_end}"
            with self.name_scope(names, suffix), self.macro_scope(source.macros):
                self.lines.append(source.text)

    def add_back_end(self, back_end: BackEnd, sources: list[File]) -> None:
        """Repeats the vector kernels, and those parts of their headers that depend on the width."""
        primitives = read(LIB / "platform/simd_primitives.h")
        items = primitives.items + wide_items(headers_of(sources), primitives)
        selector = f"SIMD_{back_end.name.upper()}"
        with self.only_if(f"defined({back_end.condition})"):
            self.lines += [f"#include <{back_end.header}>", f"#define {selector}", back_end.begin]
            self.undefine(primitives.macros)
            with self.name_scope(private_names(items), back_end.name):
                self.lines.append("".join(item.text for item in items))
                self.add_sources(sources, f"_{back_end.name}")
            self.lines += [back_end.end, f"#undef {selector}"]


def banner(file: File) -> str:
    return f"\n/* ======== {file.path.relative_to(ROOT).as_posix()} ======== */\n"


def join_sources(sources: list[File], public_headers: list[File]) -> str:
    scenes = [source for source in sources if source.is_in("scene")]
    platform = [source for source in sources if source.is_in("platform")]
    portable = [source for source in sources if source not in scenes + platform]

    out = Amalgamation(sources, public_headers)
    out.add_headers([read(LIB / "platform/arithmetic.h"), read(LIB / "platform/avx2_region.h")])
    out.lines.append('#include "sward.h"')
    out.add_sources(portable)
    out.add_headers(header for header in headers_of(scenes) if not header.is_in("scene"))
    with out.only_if("!defined(SWARD_WITHOUT_SCENES)"):
        out.add_sources(scenes)
    for back_end in BACK_ENDS:
        out.add_back_end(back_end, [source for source in sources if source.path.stem.endswith("_simd")])
    # The operating system's headers define many common words, so they come last.
    out.add_sources(platform)
    return "\n".join(out.lines) + "\n"


def main(folder: str, *paths: str) -> None:
    umbrella = read(PUBLIC / "sward/sward.h")
    public_headers = headers_of([umbrella])
    sources = [read(Path(path).resolve()) for path in sorted(paths)]
    header = umbrella.text.removesuffix("#endif\n") + "".join(banner(file) + file.text for file in public_headers)
    Path(folder, "sward.h").write_text(header + "\n#endif\n", encoding="utf-8")
    Path(folder, "sward.c").write_text(join_sources(sources, [umbrella, *public_headers]), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
