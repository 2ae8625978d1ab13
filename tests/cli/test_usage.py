"""Commands, flags and --set."""
import json
import os
import pty

from shell import ShellTest

SCENE = {"duration": 0.5, "wind": {"speed": 4},
         "plants": [{"species": "tree", "count": 3}, {"name": "a.b", "species": "vine", "count": 5}]}


class Usage(ShellTest):
    def setUp(self):
        super().setUp()
        self.write("s.json", SCENE)

    def test_help_and_version(self):
        self.assertRegex(self.sward("--version").stdout, r"^sward \d+\.\d+\.\d+\n$")
        for command in "run", "check", "record", "verify", "draw":
            self.assertRegex(self.sward("--help").stdout, rf"\n  {command} +SCENE")
            self.assertIn("--set PATH=VALUE", self.sward(command, "--help").stdout)

    def test_the_empty_scene_runs_from_standard_input(self):
        summary = self.summary("-", input="{}")
        self.assertEqual((summary["frames"], summary["plants"]), (600, 0))
        self.assertIn("step_seconds", summary["timing"])

    def test_check_prints_counts_and_memory(self):
        self.assertRegex(self.sward("check", "s.json").stdout, r"plants +8\n(.*\n)*memory +[\d.]+ kB")
        self.assertEqual(json.loads(self.sward("check", "s.json", "--json").stdout)["frames"], 30)

    def test_quiet_is_silent(self):
        for command in "run", "check", "record", "verify":
            result = self.sward(command, "s.json", "--quiet")
            self.assertEqual(result.stdout + result.stderr, "")

    def test_set_is_the_same_as_editing_the_scene(self):
        edited = {**SCENE, "seed": 9, "world": {"ground": {"friction": 2}, "max": [5, 5]},
                  "wind": {"speed": [4, 9]}, "probes": [{"position": [1, 2]}],
                  "plants": [{"species": "flower", "count": 4}, {**SCENE["plants"][1], "count": 6}]}
        flags = ["--seed=9"]
        for override in ("world.ground.friction=2", "world.max=[5,5]", "wind.speed=[4, 9]",
                         "plants.0.species=flower", "plants[0].count=4", "plants.a.b.count=6",
                         "probes.0.position=[1,2]"):
            flags += ["--set", override]
        self.write("e.json", edited)
        self.assertEqual(self.summary("s.json", *flags)["hash"], self.summary("e.json")["hash"])
        self.assertEqual(*(json.loads(self.sward("check", "--json", *arguments).stdout)["scene_hash"]
                           for arguments in (["s.json", *flags], ["e.json"])))

    def test_mistakes_are_named(self):
        for arguments, message in [
            ("", "Usage"),
            ("rnu s.json", 'did you mean "run"?'),
            ("run", "run needs SCENE"),
            ("run s.json t.json", '"t.json" is one too many'),
            ("run none.json", "none.json: cannot be read: No such file"),
            ("run .", ".: cannot be read"),
            ("run s.json --evry 3", "did you mean --every?"),
            ("check s.json --out o", "check has no option --out"),
            ("run s.json --out", "--out needs a value"),
            ("run s.json --every 2", "add --out DIR"),
            ("run s.json --out o --every 0", "--every 0: use a whole number from 1"),
            ("run s.json --frames 1.5", "--frames 1.5: use a whole number"),
            ("run s.json --frames 1 --frames 2", "--frames is given twice"),
            ("run s.json --seed 18446744073709551616", "--seed 18446744073709551616: use a whole"),
            ("run s.json --out o --format xml", "use one of npz|json|csv"),
            ("run s.json --out o --only plants.fier", 'no column "fier"; did you mean "fire"?'),
            ("run s.json --out s.json", "a file is in the way"),
            ("run s.json --trace s.json", "would replace the scene"),
            ("run s.json --set wind.speed", "has no value"),
            ("run s.json --set wind.sped=1", '--set wind.sped=1: wind.sped: unknown key; did you mean "speed"?'),
            ("run s.json --set wind.speed=[1", "--set wind.speed=[1: the text ends"),
            ("run s.json --set wind.speed.max=1", '"wind.speed" is not an object or a list'),
            ("run s.json --set plants.7.count=1", "there is no entry 7; the list has 2"),
            ("run s.json --set plants.oak.count=1", 'no entry is named "oak"'),
            ("run s.json --trace - --json", "only one of --trace, --events, --save and --json"),
            ("record -", "use sward run - --trace FILE"),
        ]:
            with self.subTest(arguments):
                self.refused(arguments.split(), message)
        self.assertEqual(self.files(), ["s.json"])

    def test_a_back_end_that_the_machine_lacks_is_refused(self):
        foreign = "avx2" if os.uname().machine in ("aarch64", "arm64") else "neon"
        for simd in (foreign, "wasm"):
            self.refused(["run", "s.json", "--simd", simd], "this machine cannot run it")

    def test_long_work_shows_progress_on_a_terminal(self):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        with self.start("run", "s.json", "--frames", 10**11, stderr=theirs) as process:
            os.close(theirs)
            shown = os.read(ours, 1000)
            process.terminate()
        self.assertRegex(shown, rb"\[#\.+\] frame \d+ of 100000000000")
