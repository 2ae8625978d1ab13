"""Files stored by a release must open in every later one. Never regenerate the files in fixtures/stored."""
import json
import shutil

import numpy
from shell import ROOT, ShellTest, first_frame

RELEASES = sorted((ROOT / "fixtures/stored").iterdir())
BATCH = ["--seeds", "1..2", "--map-size", 4]


def models_of(trace):
    return set(trace.splitlines()[1].split()[1:])


def frames_of(trace):
    """Each frame of a trace, as a dictionary of its tables' hashes."""
    return [dict(word.split("=") for word in line.split()[1:]) for line in trace.splitlines() if line[0].isdigit()]


def results_of(batch):
    return [json.loads(line) for line in (batch / "results.jsonl").read_text().splitlines()]


class Stored(ShellTest):
    """no_bodies.json keeps its hashes for ever. everything.json keeps them until bodies or walkers are revised."""

    def setUp(self):
        super().setUp()
        self.assertTrue(RELEASES)
        self.models = models_of(self.sward("run", self.write("empty.json", {"duration": 0}), "--trace", "-").stdout)

    def is_revised(self, release):
        revised = {model.split("=")[0] for model in models_of((release / "everything.trace").read_text()) - self.models}
        self.assertLessEqual(revised, {"actors", "bodies"})
        return bool(revised)

    def assert_warns_only_of_revisions(self, result, release, name):
        warning = rf"^.*{name}: warning: the (actors|bodies) model has been revised since this file was written.*\n$"
        self.assertRegex(result.stderr, warning if self.is_revised(release) else "^$")

    def assert_holds_only(self, rows, stored_rows):
        """The rows have the stored results, and null for those that the release did not record."""
        self.assertEqual(rows, [{**dict.fromkeys(rows[0]), **row} for row in stored_rows])

    def copy_batch(self, release, name):
        return shutil.copytree(release / "batches" / name, self.folder / release.name / name)

    def test_a_scene_without_bodies_and_its_input_log_give_their_trace(self):
        for release in RELEASES:
            for more in [], ["--rollback"]:
                self.assertIn("no_bodies.json: 60 frames", self.sward("verify", release / "no_bodies.json", *more).stdout)
            self.assertEqual(self.sward("run", release / "no_bodies.json", "--inputs", release / "no_bodies.inputs").stderr, "")

    def test_a_scene_with_bodies_gives_its_trace_or_names_the_revised_model(self):
        for release in RELEASES:
            is_revised = self.is_revised(release)
            for more in [], ["--rollback"]:
                result = self.sward("verify", release / "everything.json", "--json", *more, status=int(is_revised))
                self.assertEqual(json.loads(result.stdout)["scenes"][0]["result"], "model_revised" if is_revised else "passed")

    def test_a_log_with_bodies_is_replayed_to_its_end(self):
        for release in RELEASES:
            result = self.sward("run", release / "everything.json", "--inputs", release / "everything.inputs", "--trace", "-")
            self.assert_warns_only_of_revisions(result, release, "everything.inputs")
            then, now = frames_of((release / "everything.trace").read_text()), frames_of(result.stdout)
            self.assertEqual(now[0]["plants"], then[0]["plants"])
            for table in "rivers", "crossings", "forests", "probes":
                self.assertEqual([frame.get(table) for frame in now], [frame.get(table) for frame in then], table)

    def test_only_a_revision_excuses_a_logged_call_that_is_refused(self):
        for release in RELEASES:
            # The log removes the probe in frame 45, and then a patch of 20 plants.
            replay = ["run", release / "no_bodies.json", "--inputs", release / "no_bodies.inputs", "--set", "probes=[]"]
            self.refused(replay, "frame 45: probes: id 0 has never been given out (was it logged in another world?)")
            result = self.sward(*replay, "--set", 'bodies=[{"shape": "sphere", "radius": 1, "position": [22, 14]}]',
                                "--set", 'walkers=[{"position": [22, 2]}]', "--json", status=0 if self.is_revised(release) else 2)
            if self.is_revised(release):
                self.assertIn("calls that no longer apply are skipped", result.stderr)
                self.assertEqual(json.loads(result.stdout)["plants"], self.summary(release / "no_bodies.json")["plants"])

    def test_a_resumed_save_without_bodies_ends_with_its_scenes_hash(self):
        for release in RELEASES:
            scene = release / "no_bodies.json"
            resumed = self.sward("run", scene, "--resume", release / "no_bodies.save", "--json", "--trace", "t")
            self.assertEqual(first_frame(self.folder / "t"), 30)
            for name in "hash", "state_hash":
                self.assertEqual(json.loads(resumed.stdout)[name], self.summary(scene)[name])
            self.assertEqual(resumed.stderr, "")

    def test_a_resumed_save_with_bodies_runs_to_its_end(self):
        for release in RELEASES:
            scene = shutil.copy(release / "everything.json", self.folder)
            resumed = self.sward("run", scene, "--resume", release / "everything.save", "--json", "--trace", "everything.trace")
            self.assert_warns_only_of_revisions(resumed, release, "everything.save")
            self.assertEqual((first_frame(self.folder / "everything.trace"), json.loads(resumed.stdout)["frames"]), (30, 60))
            self.assertEqual(self.summary(scene)["hash"] in resumed.stdout, not self.is_revised(release))
            self.sward("verify", scene, "--rollback")

            # Once it is saved again, it belongs to this release.
            self.sward("run", scene, "--resume", release / "everything.save", "--frames", 40, "--save", "again")
            again = self.sward("run", scene, "--resume", "again", "--json")
            self.assertEqual((json.loads(again.stdout)["hash"], again.stderr), (json.loads(resumed.stdout)["hash"], ""))

    def test_a_batch_without_bodies_is_finished_and_merged_by_this_release(self):
        for release in RELEASES:
            batch, work = ["batch", release / "no_bodies.json", *BATCH, "--quiet"], self.folder / release.name
            old = self.copy_batch(release, "no_bodies_0")
            self.sward(*batch, "--shard", "1/2", "--out", work / "new")
            self.sward("merge", old, work / "new", "--out", work / "merged")
            self.sward(*batch, "--out", work / "whole")
            merged, whole = (dict(numpy.load(work / name / "maps/point_000000.npz")) for name in ("merged", "whole"))
            unrecorded = {"arrival", "reached"} - set(numpy.load(old / "maps/point_000000.npz"))
            numpy.testing.assert_equal(merged, {name: whole[name] for name in set(whole) - unrecorded})
            whole = results_of(work / "whole")
            self.assertTrue(all(row["state_hash"] for row in whole))
            self.assert_holds_only(results_of(work / "merged")[:1], results_of(old))
            self.assertEqual(results_of(work / "merged")[1:], whole[1:])

            # The old shard and a new copy of it agree, though the new one has more results.
            self.sward(*batch, "--shard", "0/2", "--out", work / "again")
            self.sward("merge", old, work / "again", work / "new", "--out", work / "twice")

            (old / "runs.bin").write_bytes(b"")
            self.assertEqual(self.sward(*batch, "--shard", "0/2", "--out", old).stderr, "")
            self.assertEqual(results_of(old), whole[:1])

    def test_a_batch_from_1_0_gets_the_new_maps_that_its_counts_allow(self):
        release = RELEASES[0]
        old = self.copy_batch(release, "no_bodies_0")
        stored = {name: (old / name).read_bytes() for name in ("runs.bin", "timings.csv", "maps/point_000000.npz")}
        result = self.sward("batch", release / "no_bodies.json", *BATCH, "--shard", "0/2", "--out", old)
        self.assertIn("release 1.0 kept no arrival times", result.stderr)
        self.assertEqual({name: (old / name).read_bytes() for name in stored}, stored)
        self.assertEqual(sorted(path.name for path in old.glob("maps/*.asc")),
                         ["point_000000_break.asc", "point_000000_burn.asc", "pooled_break.asc", "pooled_burn.asc"])

    def test_a_batch_with_bodies_opens_but_never_mixes_two_revisions(self):
        for release in RELEASES:
            batch, work = ["batch", release / "everything.json", *BATCH, "--quiet"], self.folder / release.name
            shards = [self.copy_batch(release, f"everything_{shard}") for shard in (0, 1)]
            rows = [results_of(shard) for shard in shards]
            self.sward("merge", *shards, "--out", work / "merged")
            self.assert_holds_only(results_of(work / "merged"), rows[0] + rows[1])

            finished = self.sward(*batch, "--shard", "0/2", "--out", shards[0])
            self.assert_holds_only(results_of(shards[0]), rows[0])
            self.sward(*batch, "--shard", "1/2", "--out", work / "new")
            (shards[1] / "runs.bin").write_bytes(b"")
            status = 2 if self.is_revised(release) else 0
            for result in (finished, self.sward("merge", shards[0], work / "new", "--out", work / "mixed", status=status),
                           self.sward(*batch, "--shard", "1/2", "--out", shards[1], status=status)):
                self.assertEqual("model has been revised" in result.stderr, self.is_revised(release))

    def test_a_save_holds_what_its_snapshots_do(self):
        for release in RELEASES:
            self.sward("run", release / "everything.json", "--resume", release / "everything.save", "--frames", 30,
                       "--out", release.name)
            self.assertEqual(self.files(release.name), ["frame_000030.npz"], "it should start from the save")
            then, now = (numpy.load(folder / "frame_000030.npz") for folder in (release, self.folder / release.name))
            self.assertGreater(len(then.files), 80)
            for name in then.files:
                numpy.testing.assert_array_equal(now[name], then[name], name)

    def test_snapshots_open(self):
        for release in RELEASES:
            self.sward("diff", release / "frame_000030.npz", release / "frame_000030.json")
            self.sward("run", release / "everything.json", "--resume", release / "everything.save", "--frames", 30,
                       "--format", "csv", "--out", ".")
            self.sward("diff", release / "frame_000030.plants.csv", "frame_000030.plants.csv")

    def test_a_batch_from_a_table_of_runs_opens_and_is_made_again(self):
        release = ROOT / "fixtures/stored/1.1"
        old = self.copy_batch(release, "runs")
        self.sward("merge", old, "--out", "merged")
        self.sward("batch", release / "no_bodies.json", "--runs", release / "runs.csv", "--map-size", 0, "--out", "new")
        for name in "merged", "new":
            self.assert_holds_only(results_of(self.folder / name), results_of(old))
