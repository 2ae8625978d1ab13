"""What the library is made of."""
import re
import subprocess
import sys
import unittest

from shell import BUILD, ROOT, SANITIZED

ARCHIVE = BUILD / "libsward.a"
LAYERS = [{"base"}, {"land", "mesh"}, {"wind"}, {"plants", "bodies"}, {"fire", "actors"},
          {"world"}, {"scene", "output"}]
LIBM = re.compile(r"(a?(sin|cos|tan)h?|atan2|sincos|exp2?|expm1|log(2|10|1p)?|pow|sqrt|cbrt|hypot|"
                  r"floor|ceil|l*round|trunc|l*rint|nearbyint|fmod|remainder|fma|fmin|fmax)[fl]?")


def output_of(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def symbols(flags):
    """(object, symbol) pairs, without the underscore that macOS adds."""
    lines = [line.split() for line in output_of("nm", "-A", flags, ARCHIVE).splitlines()]
    return [(words[0], words[-1][sys.platform == "darwin":]) for words in lines if len(words) > 1]


class Archive(unittest.TestCase):
    def test_it_calls_nothing_of_libm_and_never_prints_or_exits(self):
        needed = {name for _, name in symbols("-u")}
        self.assertIn("fclose", needed)
        self.assertEqual([name for name in needed if LIBM.fullmatch(name)], [])
        self.assertEqual(needed & {"exit", "abort", "printf", "puts", "stderr", "setlocale"}, set())

    def test_it_has_no_fused_or_approximate_instruction(self):
        code = output_of("objdump", "-d", "--no-show-raw-insn", ARCHIVE)
        self.assertRegex(code, r"\s(v?mulps|fmul)\b")
        self.assertEqual(re.findall(r":\s+(vfn?m(?:add|sub)\w*|fn?m(?:add|sub|la|ls)\b|v?rcp[ps]s|"
                                    r"v?rsqrt[ps]s|frecpe|frsqrte)", code), [])

    def test_every_symbol_starts_with_sward(self):
        defined = {name for _, name in set(symbols("-g")) - set(symbols("-u"))}
        self.assertIn("sward_world_step", defined)
        strays = {name for name in defined if not name.startswith("sward_")}
        self.assertEqual({name for name in strays if not (SANITIZED and "asan" in name)}, set())

    def test_only_the_scene_folder_needs_cjson(self):
        scene = {path.stem for path in ROOT.glob("lib/scene/*.c")}
        users = {re.search(r"(\w+)\.o", place)[1] for place, name in symbols("-u") if "cJSON" in name}
        self.assertTrue(users)
        self.assertLessEqual(users, scene)

    def test_includes_run_only_downward(self):
        level = {folder: i for i, layer in enumerate(LAYERS) for folder in layer}
        for path in ROOT.glob("lib/*/*.[ch]"):
            for folder in re.findall(r'#include "(\w+)/', path.read_text()):
                own = path.parent.name
                self.assertTrue(folder == own or level[folder] < level[own], f"{path} includes {folder}")
