"""Installs sward from a tarball, and builds the examples against the installed files."""
import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from shell import BUILD, ROOT, SWARD

EXAMPLES = ROOT / "docs/examples"
STRICT = "-Wall -Wextra -pedantic -Werror"


def sh(command, cwd, **variables):
    env = {name: value for name, value in os.environ.items() if not name.startswith(("MAKE", "MFLAGS", "GIT_"))}
    result = subprocess.run(command, shell=True, cwd=cwd, env={**env, **variables}, text=True,
                            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, executable=shutil.which("bash"))
    if result.returncode != 0:
        raise AssertionError(f"{command}\n{result.stdout}")
    return result.stdout


def files_under(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*") if not path.is_dir())


class Install(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.home = Path(tempfile.mkdtemp(prefix="sward"))
        cls.addClassCleanup(shutil.rmtree, cls.home)
        shutil.copytree(ROOT, cls.home / "origin", ignore=shutil.ignore_patterns(".git", "build", "out"))
        sh("git init -q && git add -A && git -c user.name=test -c user.email= commit -qm All", cls.home / "origin")
        sh(f"git clone -q file://{cls.home}/origin clone && make -s -C clone dist && tar xzf clone/build/sward-*.tar.gz",
           cls.home)
        shutil.move(next(cls.home.glob("sward-*")), cls.home / "unpacked")
        shutil.rmtree(cls.home / "clone")
        # These objects are newer than the sources, so make compiles only where the tarball lacks a file.
        (cls.home / "unpacked/build").mkdir()
        shutil.copyfile(BUILD / "flags", cls.home / "unpacked/build/flags")
        for folder in "obj/lib", "obj/cli":
            shutil.copytree(BUILD / folder, cls.home / "unpacked/build" / folder, copy_function=shutil.copyfile)
        cls.prefix = cls.home / "installed"
        cls.install(cls.prefix)

    @classmethod
    def install(cls, prefix, **variables):
        return sh(f"make -s -j2 -C unpacked install BUILD=build PREFIX='{prefix}'", cls.home, **variables)

    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(dir=self.home))

    def sh(self, command):
        prefix = self.prefix
        return sh(command, self.folder, PATH=f"{prefix}/bin:{os.environ['PATH']}", CMAKE_PREFIX_PATH=str(prefix),
                  PKG_CONFIG_PATH=f"{prefix}/lib/pkgconfig", PREFIX=str(prefix))

    def test_the_program_and_a_host_print_the_hash_of_the_usual_build(self):
        scene = ROOT / "fixtures/courtyard.json"
        self.assertIn("900 frames", self.sh(f"sward verify {scene}"))
        usual = json.loads(self.sh(f"{SWARD} run {scene} --json"))["hash"]
        printed = self.sh(f"cc -std=c99 {STRICT} {EXAMPLES}/scene.c $(pkg-config --cflags --libs sward) && ./a.out {scene}")
        self.assertEqual(printed, usual + "\n")

    def test_the_readmes_example_runs_with_either_library(self):
        example = EXAMPLES / "first.c"
        self.assertIn(example.read_text(), (ROOT / "README.md").read_text())
        self.assertLessEqual(len(example.read_text().splitlines()), 30)
        shared = self.sh(f"cc -std=c99 {STRICT} {example} $(pkg-config --cflags --libs sward) -o a && ./a")
        static = self.sh(f"cc {example} -I$PREFIX/include $PREFIX/lib/libsward.a -lm -pthread -o b && ./b")
        self.assertRegex(shared, r"^40000 plants; the first leans 0\.\d+")
        self.assertEqual(shared, static)

    def test_following_the_installs_advice_gives_a_program_that_starts_under_any_prefix(self):
        by_words = f"cc {EXAMPLES}/first.c $(pkg-config --cflags --libs sward)"
        by_xargs = f"pkg-config --cflags --libs sward | xargs cc {EXAMPLES}/first.c"
        for prefix, library, build in [("near", self.home / "unpacked/near/lib", by_words),
                                       ("~/mine", self.folder / "mine/lib", by_words),
                                       (self.folder / "R&D é", self.folder / "R&D é/lib", by_xargs)]:
            advice = self.install(prefix, HOME=str(self.folder)).split("For pkg-config to find sward: ")[1]
            self.assertEqual(advice, f"export PKG_CONFIG_PATH='{library}/pkgconfig'\n")
            self.assertIn("40000 plants", sh(f"{advice}{build} && ./a.out", self.folder))

    def test_the_systems_own_folder_needs_no_run_path(self):
        self.sh(f"make -s -C {self.home}/unpacked BUILD=build PREFIX=/usr DESTDIR={self.folder} install")
        self.assertIn('Libs: -L"${libdir}" -lsward\n', (self.folder / "usr/lib/pkgconfig/sward.pc").read_text())

    def test_the_game_loop_rolls_back_and_its_log_becomes_a_golden_trace(self):
        output = self.sh(f"cc -std=c99 {STRICT} {EXAMPLES}/rollback.c $(pkg-config --cflags --libs sward) && ./a.out bug.inputs")
        self.assertRegex(output, r"^1\d\d\d blades drawn; after \d\d rollbacks the peers agree")
        output = self.sh("echo '{}' >bug.json && sward run bug.json --inputs bug.inputs --json")
        self.assertEqual(json.loads(output)["frames"], 240)
        self.assertGreater(json.loads(output)["ignited"], 10)
        self.assertIn("--seed and --set do not change", self.sh("sward run bug.json --inputs bug.inputs --seed 9"))
        output = self.sh("mkdir golden && mv bug.json golden && sward record golden --inputs bug.inputs && "
                         "cd golden && sward verify . --rollback")
        self.assertIn("ok   ./bug.json: 240 frames", output)

    def play_duel(self, option=""):
        """Returns each player's figures, and all the output. The command fails on a desync."""
        output = self.sh(f"./a.out {option}")
        keys = "mown", "lit", "points", "shots", "flames", "blasts"
        red, blue = [dict(zip(keys, map(int, re.findall(r"\d+", line)))) for line in output.splitlines() if " mowed " in line]
        return red, blue, output

    def test_the_duel_mows_hides_shoots_burns_and_scores_in_lockstep(self):
        self.sh(f"cc -std=c99 {STRICT} {EXAMPLES}/duel.c $(pkg-config --cflags --libs sward)")
        red, blue, output = self.play_duel()
        self.assertIn("in sync at frame 960, and the two worlds look different", output)
        self.assertIn(f"```\n{output}```", (ROOT / "docs/gameplay.md").read_text())
        # The lane is 2.4 m wide and about 8.8 m long, with 8 plants to the square metre.
        self.assertAlmostEqual(red["mown"], 2.4 * 8.8 * 8, delta=30)
        self.assertTrue(red["points"] == red["shots"] > 0, output)
        self.assertTrue(blue["lit"] > 1000 and blue["flames"] > 0 and blue["blasts"] > 0, output)
        self.assertEqual(blue["points"], blue["flames"] + blue["blasts"])

        # Red can shoot before it mows only if blue stands, and never if blue keeps its cover.
        self.assertRegex(output, r" 0 : 0 +red mows")
        self.assertRegex(self.play_duel("crouch")[2], r"[1-9]\d+ : 0 +red mows")
        red, _, _ = self.play_duel("mow")
        self.assertEqual((red["mown"], red["points"]), (0, 0))
        self.assertEqual(self.play_duel("shoot")[0]["points"], 0)
        self.assertEqual(set(self.play_duel("torch")[1].values()), {0})
        self.assertRegex(self.sh("./a.out bug; echo status $?"), r"DESYNC at frame 200,.*\nstatus 1\n")

    def test_the_cmake_host_blows_its_bullet_ball_through_the_grass(self):
        output = self.sh(f"cmake -S {EXAMPLES}/bullet -B b >log && cmake --build b >log && b/host")
        distance, pressed, loops, left = map(float, re.findall(r"\d[\d.]*", output))
        self.assertTrue(10 < distance < 55 and pressed > 40 and loops >= 300 and left == 0, output)

    def test_each_header_compiles_alone_as_c99_and_as_cpp(self):
        headers = " ".join(str(path) for path in (self.prefix / "include/sward").iterdir())
        self.assertIn("saves.h", headers)
        self.sh(f"cc -std=c99 {STRICT} -fsyntax-only -x c {headers}")
        self.sh(f"c++ -std=c++11 {STRICT} -Wold-style-cast -fsyntax-only -x c++ {headers}")

    def test_the_shared_library_has_the_headers_calls_and_no_others(self):
        code = self.sh("cc -E -P $PREFIX/include/sward/sward.h")
        declared = set(re.findall(r"extern [^;]*?\b(sward_\w+)\(", code))
        self.assertIn("sward_body_get", declared)
        symbols = self.sh("nm -D --defined-only $PREFIX/lib/libsward.so")
        self.assertEqual({line.split()[-1] for line in symbols.splitlines()}, declared)

    def test_the_archive_goes_into_a_shared_library(self):
        self.sh("cc -shared -Wl,--whole-archive $PREFIX/lib/libsward.a -Wl,--no-whole-archive -o plugin.so")

    def test_the_manual_page_has_every_command_and_no_warning(self):
        page = self.sh("groff -ww -man -Tascii -P-cbou $PREFIX/share/man/man1/sward.1")
        self.assertNotIn("warning:", page)
        for text in "sward batch SCENE", "sward schema", "--against OTHER_SWARD":
            self.assertIn(text, page)

    def test_bash_completes_commands_options_and_words(self):
        for typed, expected in [("ver", "verify"), ("batch s.json --sw", "--sweep"), ("run --format c", "csv")]:
            output = self.sh(f". $PREFIX/share/bash-completion/completions/sward; COMP_WORDS=(sward {typed}); "
                             "COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _sward; echo \"${COMPREPLY[@]}\"")
            self.assertEqual(output, expected + "\n")

    def test_destdir_stages_an_install_and_uninstall_takes_all_of_it(self):
        make = f"make -s -C {self.home}/unpacked BUILD=build PREFIX=/opt/sward DESTDIR='{self.folder}/my stage'"
        self.sh(f"{make} install")
        staged = self.folder / "my stage/opt/sward"
        self.assertEqual(files_under(staged), files_under(self.prefix))
        self.assertIn("prefix=/opt/sward\n", (staged / "lib/pkgconfig/sward.pc").read_text())
        self.assertIn("properties", json.loads((staged / "share/sward/scene.schema.json").read_text()))
        self.sh(f"{make} uninstall")
        self.assertEqual(files_under(self.folder), [])
