"""The record and verify commands."""
import json
import re
import shlex

from shell import ROOT, SANITIZED, ShellTest

SCENE = {
    "duration": 1,
    "wind": {"speed": 5, "changes": [{"time": 0.5, "speed": 9}]},
    "plants": [{"name": "lawn", "species": "grass_small", "count": 100}],
    "probes": [{"position": [1, 1]}],
}


class Traces(ShellTest):
    def setUp(self):
        super().setUp()
        self.sward("record", self.write("s.json", SCENE))
        self.trace = (self.folder / "s.trace").read_text()

    def failure(self, *arguments):
        return self.sward("verify", "s.json", *arguments, status=1).stdout

    def test_the_fixtures_match_their_golden_traces(self):
        limit = ["--frames", 60] if SANITIZED else []
        # tests/formats/test_stored.py has the files of earlier releases.
        traces = [path for path in ROOT.glob("fixtures/**/*.trace") if ROOT / "fixtures/stored" not in path.parents]
        output = self.sward("verify", *(path.with_suffix(".json") for path in traces), *limit).stdout
        self.assertGreater(len(traces), 10)
        self.assertEqual(output.count("ok "), len(traces))

    def test_the_meadow_verifies_once_recorded(self):
        scene = self.fixture("meadow")
        (self.folder / "meadow.trace").unlink()
        self.sward("record", scene, "--frames", 60)
        self.assertIn("ok   meadow.json", self.sward("verify", scene).stdout)

    def test_run_writes_the_same_trace_and_prints_its_hash(self):
        summary = self.summary("s.json", "--trace", "t", "--threads", 3, "--simd", "scalar")
        self.assertEqual((self.folder / "t").read_text(), self.trace)
        self.assertIn(f"end frames=60 hash={summary['hash']} plants=100", self.trace)
        self.assertEqual(self.sward("run", "s.json", "--trace", "-").stdout, self.trace)

    def test_a_changed_parameter_names_the_first_frame_and_the_tables(self):
        self.write("s.json", {**SCENE, "wind": {"speed": 5, "changes": [{"time": 0.5, "speed": 8}]}})
        output = self.failure()
        self.assertIn("FAIL s.json: frame 31 differs in plants, probes\n", output)
        self.assertIn("the scene has changed", output)
        self.write("s.json", SCENE)
        self.assertIn("frame 1 differs in plants\n", self.failure("--set", "species.grass_small.damping=1"))

    def test_a_changed_duration_fails_either_way(self):
        self.assertIn("the trace ends at frame 60", self.failure("--set", "duration=2"))
        self.assertIn("the run ends at frame 30", self.failure("--set", "duration=0.5"))

    def test_a_change_that_moves_no_frame_passes(self):
        self.write("s.json", {**SCENE, "name": "renamed", "world": {"gravity": 3}})
        self.sward("verify", "s.json")

    def test_overrides_are_applied_again(self):
        self.sward("record", "s.json", "--seed", 2**64 - 1, "--frames", 70, "--set",
                   "plants.lawn.count=7", "--set", 'name=\n"100% odd" ')
        self.assertIn("ok   s.json: 70 frames", self.sward("verify", "s.json").stdout)
        self.assertIn("plants=7 ", (self.folder / "s.trace").read_text())

    def test_the_advice_to_accept_a_change_keeps_the_overrides(self):
        self.sward("record", "s.json", "--seed", 5, "--frames", 40, "--set", "name=it's")
        self.write("s.json", {**SCENE, "wind": {"speed": 1}})
        self.sward(*shlex.split(self.failure().split("accept it with: sward ")[1]))
        self.assertIn("ok   s.json: 40 frames", self.sward("verify", "s.json").stdout)
        self.assertIn("seed 5\n", (self.folder / "s.trace").read_text())

    def test_a_revised_model_explains_a_failure(self):
        other = self.sward("run", "s.json", "--set", "wind.speed=6", "--trace", "-").stdout
        forged = self.trace[:self.trace.index("columns")] + other[other.index("columns"):]
        self.write("s.trace", forged)
        self.assertIn("the scene and the models are the same", self.failure())
        self.write("s.trace", forged.replace("wind=1", "wind=0"))
        self.assertIn("the wind model has been revised", self.failure())

    def test_a_revision_explains_only_a_scene_that_uses_the_model(self):
        ball = {"shape": "sphere", "radius": 1, "position": [5, 5, 5]}
        for extra, model in [
            ({}, None),
            ({"shelters": [{"shape": "box", "position": [9, 9], "size": [2, 2, 2], "solid": True}]}, None),
            ({"projectiles": [{"position": [5, 50, 5], "velocity": [1, 0, 0]}]}, None),
            ({"bodies": [ball]}, "bodies"),
            ({"walkers": [{"position": [5, 5]}]}, "actors"),
            ({"bodies": [ball], "walkers": [{"position": [20, 20], "route": [[30, 20]]}]}, "actors"),
        ]:
            with self.subTest(extra):
                self.write("s.json", {**SCENE, **extra})
                change = "walkers.0.route=[[20,30]]" if len(extra) > 1 else "wind.speed=6"
                own, other = (self.sward("run", "s.json", "--trace", "-", *more).stdout for more in ([], ["--set", change]))
                header = re.sub(r"(actors|bodies)=\d+", r"\1=0", own[:own.index("columns")])
                self.write("s.trace", header + other[other.index("columns"):])
                self.assertIn(f"the {model} model has been revised" if model else "the same input has diverged", self.failure())

    def test_a_header_with_one_wrong_character_is_damaged_and_never_diverged(self):
        self.sward("record", "s.json", "--frames", 2)
        trace = (self.folder / "s.trace").read_text()
        names = []
        for at, old in enumerate(trace[:trace.index("\n0 ")]):
            # A letter may turn into another column's name. These numbers contradict nothing else.
            line = trace[trace.rfind("\n", 0, at) + 1:]
            is_free = line.startswith("scene") and at >= trace.index("scene") + 6 or line.startswith("models") and old.isdigit()
            for new in ["q"] if is_free else {"x" if old != "x" else "z", " " if at % 2 else "1"} - {old}:
                names.append(f"d/{at}-{ord(new)}")
                self.write(names[-1] + ".trace", trace[:at] + new + trace[at + 1:])
                self.write(names[-1] + ".json", SCENE)
        scenes = json.loads(self.sward("verify", "d", "--json", status=2).stdout)["scenes"]
        self.assertEqual(len(scenes), len(names))
        self.assertEqual([scene for scene in scenes if "the trace is damaged" not in scene["message"]], [])

    def test_a_damaged_column_name_is_given_with_its_line(self):
        self.write("s.trace", self.trace.replace("bend_z", "bend_x"))
        self.refused(["verify", "s.json"], 's.trace:6: the trace is damaged: it has "bend_x" in place of the column plants.bend_z')
        self.refused(["diff", "s.trace", "s.trace"], "the trace is damaged")

    def test_a_newer_release_may_list_more_models_and_empty_tables(self):
        self.write("s.trace", self.trace.replace("\nscene ", " snow=3\nscene ").replace("\n0 ", "\ncolumns snow id depth\n0 "))
        self.sward("verify", "s.json")

    def test_a_missing_trace_fails(self):
        (self.folder / "s.trace").unlink()
        self.assertIn("there is no trace s.trace", self.failure())

    def test_a_trace_cut_anywhere_is_refused_by_name(self):
        for size in [*range(0, len(self.trace), 97), len(self.trace) - 3, self.trace.index("end f")]:
            self.write("s.trace", self.trace[:size])
            self.assertRegex(self.sward("verify", "s.json", status=2).stderr,
                             r"^s\.trace:\d+: the trace is damaged: " if size else r"^s\.trace: is not a trace")

    def test_a_damaged_or_newer_trace_is_refused_by_name(self):
        lines = self.trace.splitlines(keepends=True)
        flipped = lines[30][:-2] + ("0" if lines[30][-2] != "0" else "1") + "\n"
        for text, message in [
            ("".join(lines[:30] + lines[31:]), "s.trace:31: the trace is damaged: this line is not the next frame"),
            ("".join(lines[:30] + [flipped] + lines[31:]), "do not match the hash"),
            (self.trace.rstrip(), "it does not end with a line break"),
            (self.trace + "61\n", "text after its last line"),
            (self.trace.replace("sward-trace 1", "sward-trace 2"), "trace version 2 is newer"),
        ]:
            self.write("s.trace", text)
            self.refused(["verify", "s.json"], message)

    def test_a_trace_checked_out_with_crlf_passes(self):
        self.write("s.trace", self.trace.replace("\n", "\r\n"))
        self.sward("verify", "s.json")

    def test_folders_are_searched_and_one_failure_stops_nothing(self):
        self.write("sub/deep/t.json", SCENE)
        self.sward("run", "s.json", "--out", "out", "--format", "json", "--frames", 0)
        self.sward("record", ".")
        self.write("s.json", {**SCENE, "seed": 4})
        output = self.sward("verify", ".", status=1).stdout
        self.assertIn("FAIL ./s.json: frame 0", output)
        self.assertIn("ok   ./sub/deep/t.json", output)
