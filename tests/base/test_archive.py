"""The symbols and instructions of the built library."""
import re
import subprocess
import sys
import unittest
from pathlib import Path

from shell import BUILD, ROOT

ARCHIVE = BUILD / "libsward.a"
LIBM = re.compile(r"(a?(sin|cos|tan)h?|atan2|sincos|exp2?|expm1|log(2|10|1p)?|pow|sqrt|cbrt|hypot|"
                  r"floor|ceil|l*round|trunc|l*rint|nearbyint|fmod|remainder|fma|fmin|fmax)[fl]?")


def output_of(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def symbols(flags):
    """(object, symbol) pairs, without the underscore that macOS adds."""
    lines = [line.split() for line in output_of("nm", "-A", flags, ARCHIVE).splitlines()]
    return [(words[0], words[-1][sys.platform == "darwin":]) for words in lines if len(words) > 1]


def objects_of(source):
    """The object files of a source file. A SIMD source has one for each back end."""
    folder = BUILD / "obj" / source.parent.relative_to(ROOT)
    return folder.glob(source.stem + (".*.o" if source.stem.endswith("_simd") else ".o"))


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
        self.assertEqual({name for name in defined if not name.startswith("sward_")}, set())

    def test_only_the_scene_folder_needs_cjson(self):
        # An archive drops its members' folders, so this reads the objects that it was made from.
        objects = [path for source in ROOT.glob("lib/**/*.c") if ROOT / "lib/bindings" not in source.parents
                   for path in objects_of(source)]
        members = [name for name in output_of("ar", "t", ARCHIVE).splitlines() if name.endswith(".o")]
        self.assertCountEqual([path.name for path in objects], members)
        lines = output_of("nm", "-A", "-u", *objects).splitlines()
        users = [Path(line.rsplit(":", 1)[0]) for line in lines if "cJSON" in line]
        self.assertEqual({path.parent for path in users}, {BUILD / "obj/lib/scene"})
