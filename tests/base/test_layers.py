"""What each folder's source may depend on."""
import re
import unittest
from pathlib import PurePosixPath

from shell import ROOT

LIB, CLI, PUBLIC = ROOT / "lib", ROOT / "cli", ROOT / "include"
BINDINGS = LIB / "bindings"  # These are hosts, like the command line.

# Every folder of lib, from the bottom row up. A folder may include from the rows below its own, and
# from itself. A nested folder counts as part of its parent.
LAYERS = [
    ["platform"],
    ["base"],
    ["math"],
    ["state"],
    ["land", "mesh"],
    ["wind", "collision"],
    ["plants", "plants/tiles"],
    ["bodies"],
    ["fire", "actors"],
    ["world", "world/api"],
    ["replay", "render"],
    ["formats"],
    ["scene", "export"],
]
ROW = {folder: row for row, folders in enumerate(LAYERS) for folder in folders}

# The headers of C11, without <threads.h>, which several C libraries lack.
ISO_HEADERS = {name + ".h" for name in """
    assert complex ctype errno fenv float inttypes iso646 limits locale math setjmp signal stdalign stdarg
    stdatomic stdbool stddef stdint stdio stdlib stdnoreturn string tgmath time uchar wchar wctype""".split()}
DEPENDENCY_HEADERS = {"xxhash.h", "cjson/cJSON.h"}


def sources(folder):
    paths = sorted(path for path in folder.glob("**/*.[ch]") if BINDINGS not in path.parents)
    assert paths, f"{folder} has no sources"
    return paths


def code_of(path):
    """A file's text with continued lines joined and comments removed."""
    text = path.read_text(encoding="utf-8").replace("\\\n", "")
    token = r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|(/\*.*?\*/|//[^\n]*)"""
    return re.sub(token, lambda match: " " if match[1] else match[0], text, flags=re.S)


def directives(path, keywords):
    """The argument of each preprocessor directive whose keyword matches the pattern."""
    return re.findall(rf"^[ \t]*#[ \t]*(?:{keywords})\b[ \t]*(.*?)[ \t]*$", code_of(path), re.M)


def includes(path, search_path):
    """(name, file) for each include. The file is None for a header from outside the project."""
    for argument in directives(path, "include"):
        name = argument.strip('"<>')
        folders = [path.parent, *search_path] if argument.startswith('"') else search_path
        yield name, next(((folder / name).resolve() for folder in folders if (folder / name).is_file()), None)


def folder_of(path):
    return path.parent.relative_to(LIB).as_posix()


def may_include(folder, other):
    return ROW[other] < ROW[folder] or PurePosixPath(other).parts[0] == PurePosixPath(folder).parts[0]


def portable_sources():
    return [path for path in sources(LIB) if LIB / "platform" not in path.parents]


class Layers(unittest.TestCase):
    maxDiff = None

    def test_every_folder_has_a_row_and_every_row_names_real_folders(self):
        self.assertCountEqual({folder_of(path) for path in sources(LIB)}, sum(LAYERS, []))

    def test_includes_run_only_downward(self):
        found = [(path, name, file) for path in sources(LIB) for name, file in includes(path, [PUBLIC, LIB])
                 if file and PUBLIC not in file.parents]
        self.assertTrue(found)
        self.assertEqual([f"{path.relative_to(ROOT)} includes {name}" for path, name, file in found
                          if LIB not in file.parents or not may_include(folder_of(path), folder_of(file))], [])

    def test_the_command_line_the_bindings_and_the_public_headers_include_nothing_of_lib(self):
        found = [(path, name, file) for path in sources(CLI) + sorted(BINDINGS.glob("**/*.[ch]")) + sources(PUBLIC)
                 for name, file in includes(path, [PUBLIC, CLI, LIB]) if file]
        self.assertTrue(found)
        self.assertEqual([f"{path.relative_to(ROOT)} includes {name}" for path, name, file in found
                          if LIB in file.parents and BINDINGS not in file.parents], [])


class OnlyPlatform(unittest.TestCase):
    """All that depends on the operating system, the CPU or the compiler is in lib/platform."""
    maxDiff = None

    def assert_all_allowed(self, find, is_allowed, example):
        """`example` is a word that `find` must see in lib/platform, and that is not allowed."""
        self.assertIn(example, [word for path in sources(LIB / "platform") for word in find(path)])
        self.assertFalse(is_allowed(example))
        self.assertEqual([f"{path.relative_to(ROOT)} has {word}" for path in portable_sources()
                          for word in find(path) if not is_allowed(word)], [])

    def test_includes_system_headers(self):
        self.assert_all_allowed(lambda path: [name for name, file in includes(path, [PUBLIC, LIB]) if not file],
                                lambda name: name in ISO_HEADERS | DEPENDENCY_HEADERS, "sys/stat.h")

    def test_has_conditionals_on_macros_that_are_not_our_own(self):
        def tested_macros(path):
            return re.findall(r"\b[A-Za-z_]\w*", " ".join(directives(path, r"(?:el)?if(?:n?def)?")))

        self.assert_all_allowed(tested_macros, re.compile(r"defined|SWARD_\w+").fullmatch,
                                "_WIN32")

    def test_uses_attributes_intrinsics_or_assembly(self):
        def extensions(path):
            return re.findall(r"\b(?:__attribute__|__declspec|__asm__|_mm\d*_\w+|v\w+_[fsu]\d+|wasm_\w+)(?=\s*\()",
                              code_of(path))

        self.assert_all_allowed(extensions, lambda word: False, "__attribute__")
