"""The DLL, the static libraries and the headers, as hosts on Windows use them. Run by tests/cross/windows.sh."""
import os
import re
import shutil

from interface import output_of, read_interface
from shell import BUILD, ROOT, ShellTest

MINGW, CLANG_CL = BUILD / "windows", BUILD / "clang-cl"
GCC = "x86_64-w64-mingw32-gcc"
FOLDER = "草地 🌾"


def exports(binary):
    return set(re.findall(r"Name: (\S+)", output_of("llvm-readobj", "--coff-exports", binary)))


def imported_dlls(binary):
    return set(re.findall(r"name: (\S+)", output_of("llvm-readobj", "--coff-imports", binary).lower()))


class Binaries(ShellTest):
    def test_the_dll_exports_the_functions_of_the_headers_and_no_others(self):
        self.assertEqual(exports(MINGW / "sward.dll"), read_interface(ROOT / "include").functions)

    def test_the_dll_and_the_program_need_only_what_windows_has(self):
        for name in "sward.dll", "sward.exe":
            self.assertEqual(imported_dlls(MINGW / name), {"advapi32.dll", "kernel32.dll", "msvcrt.dll"})


class Headers(ShellTest):
    def check(self, before, *flags):
        """Compiles the headers as standard C and C++, with any warning as an error."""
        self.write("host", before + "#include <sward/sward.h>\n")
        for language in ["/TC", "/std:c11"], ["/TP", "/std:c++14"], ["/TP", "/std:c++20"]:
            output_of("clang-cl", "/Zs", "/W4", "/WX", "/permissive-", "-Wpedantic", "-Wmicrosoft", *language, *flags,
                      f"-I{ROOT}/include", "host", cwd=self.folder)

    def test_they_need_no_extension(self):
        self.check("#include <stddef.h>\n#pragma GCC poison __attribute__\n", "/X", "/clang:-ffreestanding", "-fno-ms-extensions")

    def test_they_survive_the_macros_of_windows_h(self):
        self.check("#include <windows.h>\n#define small char\n")  # Wine's windows.h lacks that one.


class Amalgamation(ShellTest):
    def test_it_compiles_with_both_compilers(self):
        for command in [GCC, "-fsyntax-only", "-Wall", "-Werror"], ["clang-cl", "/Zs", "/W3", "/WX"]:
            output_of(*command, f"-I{BUILD}/cross", "sward.c", cwd=BUILD / "amalgamation")


class Hosts(ShellTest):
    """Each host is built in a folder of its own, from copies of the files that a user would take."""

    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT / "include/sward", self.folder / "sward")
        self.write("compat/require.h", (ROOT / "tests/compat/require.h").read_bytes())
        shutil.copy(ROOT / "tests/windows/host_windows.c", self.folder / "host.c")

    def take(self, *paths):
        return [os.path.basename(shutil.copy(path, self.folder)) for path in paths]

    def run_here(self, *command):
        return output_of(*command, cwd=self.folder, timeout=300)

    def mingw(self, *libraries):
        self.run_here(GCC, "-I.", "host.c", *libraries, "-o", "host.exe")

    def clang_cl(self, *libraries):
        self.run_here("clang-cl", "/MD", "/W4", "/WX", "-fuse-ld=lld-link", "-I.", "host.c", *libraries)

    def check_host(self):
        scene = (ROOT / "fixtures/heath.json").read_text().replace("heath.asc", "χάρτης.asc")
        self.write(f"{FOLDER}/χάρτης.asc", (ROOT / "fixtures/heath.asc").read_bytes())
        native = self.summary(self.write(f"{FOLDER}/сцена.json", scene))

        printed = dict(line.split(" ", 1) for line in self.run_here("wine", "host.exe").splitlines())
        self.assertEqual(printed, {"hash": native["hash"], "threads": "3", "cores": str(len(os.sched_getaffinity(0))),
                                   "avx2": str(int(native["timing"]["simd"] == "avx2")),
                                   "無/a.save:": "cannot be written: No such file or directory; make its folder first"})
        self.assertCountEqual(self.files(FOLDER), ["сцена.json", "χάρτης.asc", "сейв.save", "corner.obj", "corner.mtl"])
        self.assertEqual((self.folder / "café.save").read_bytes(), (self.folder / FOLDER / "сейв.save").read_bytes())
        self.assertEqual(exports(self.folder / "host.exe"), set())

    def test_mingw_links_the_dll(self):
        self.take(MINGW / "sward.dll", MINGW / "libsward.dll.a")
        self.mingw("-L.", "-lsward")
        self.check_host()

    def test_mingw_links_the_static_library(self):
        self.mingw(*self.take(MINGW / "libsward.a", MINGW / "cJSON.o"))
        self.check_host()

    def test_clang_cl_links_the_dll(self):
        self.take(MINGW / "sward.dll", MINGW / "sward.def")
        self.run_here("env", "-u", "LINK", "lld-link", "/def:sward.def", "/machine:x64", "/out:sward.lib")
        self.clang_cl("sward.lib")
        self.check_host()

    def test_clang_cl_links_the_static_library(self):
        self.clang_cl(*self.take(CLANG_CL / "sward.lib", CLANG_CL / "cJSON.obj"))
        self.check_host()
        # sward.exe verifies MinGW's build. These scenes bring every system to this one.
        for name in "courtyard", "garden", "grassfire", "lakeside", "quarry", "siege", "steppe", "uplands":
            scene = ROOT / f"fixtures/{name}.json"
            self.assertIn(f"hash {self.summary(scene)['hash']}\n", self.run_here("wine", "host.exe", scene), name)
