"""The batch and merge commands."""
import csv
import ctypes.util
import json
import os
import random
import shutil
import signal
import struct
import subprocess
import time

import numpy
from PIL import Image
from shell import BUILD, ROOT, SANITIZED, ShellTest

FIELD = {"duration": 3, "rate": 20, "world": {"max": [24, 12]},
         "species": {"straw": {"base": "grass_medium", "burn_time": 0.5, "spread_interval": 0.2, "regrow_time": 1}},
         "plants": [{"species": "straw", "density": 3}, {"species": "tree", "positions": [[20.5, 2.5]]}],
         "fires": [{"position": [4, 6], "radius": 1}]}
BATCH = ["batch", "field.json", "--seeds", "1..5,18446744073709551615", "--sweep", "wind.speed=2,[4,9],60",
         "--sweep", "plants.0.moisture=0,0.3", "--map-size", 24]


def with_checksum(data):
    """Appends the checksum of cli/batch/checksum.c."""
    xxh3 = ctypes.CDLL(ctypes.util.find_library("xxhash")).XXH3_64bits_withSeed
    xxh3.argtypes, xxh3.restype = [ctypes.c_char_p, ctypes.c_size_t, ctypes.c_uint64], ctypes.c_uint64
    checksum = len(data)
    for offset in range(0, len(data), 8):
        checksum = xxh3(data[offset:offset + 8].ljust(8, b"\0"), 8, checksum)
    return data + struct.pack("<Q", checksum | 1)


class Batch(ShellTest):
    def setUp(self):
        super().setUp()
        self.write("field.json", FIELD)

    def contents(self, folder):
        root = self.folder / folder
        return {str(path.relative_to(root)): path.is_dir() or path.read_bytes()
                for path in root.rglob("*") if path.name != "timings.csv"}

    def assert_same(self, folder, other):
        own, theirs = self.contents(folder), self.contents(other)
        self.assertTrue(own.get("results.jsonl"), f"{folder} has no results")
        self.assertEqual([name for name in {*own, *theirs} if own.get(name) != theirs.get(name)], [])

    def rows(self, folder):
        return [json.loads(line) for line in (self.folder / folder / "results.jsonl").read_text().splitlines()]

    def test_a_row_is_the_summary_of_the_same_run(self):
        self.sward(*BATCH, "--out", "b", "--traces")
        rows = self.rows("b")
        table = list(csv.DictReader((self.folder / "b/results.csv").read_text().splitlines()))
        self.assertEqual([(row["wind.speed"], row["plants.0.moisture"]) for row in rows[::6]],
                         [(speed, wet) for speed in (2, [4, 9], 60) for wet in (0, 0.3)])
        self.assertEqual(len({row["hash"] for row in rows}), 36)
        self.assertEqual(len(table), 36)
        for row, cells in list(zip(rows, table))[::5]:
            summary = self.summary("field.json", "--set", f"wind.speed={cells['wind.speed']}", "--set",
                                   f"plants.0.moisture={cells['plants.0.moisture']}", "--seed", row["seed"], "--trace", "t")
            del summary["timing"]
            self.assertEqual({name: row[name] for name in summary}, summary)
            self.assertEqual((cells["hash"], float(cells["fire_reach"])), (summary["hash"], summary["fire_reach"]))
            self.assertEqual((self.folder / f"b/runs/{row['run']:06}.trace").read_text(), (self.folder / "t").read_text())

    def test_a_burn_map_is_the_fraction_of_each_cells_plants_that_ignited(self):
        self.sward("batch", "field.json", "--seeds", "1..4", "--set", "wind.speed=50", "--map-size", 12, "--out", "b")
        stood, caught = numpy.zeros((2, 6, 12))
        for seed in range(1, 5):
            self.sward("run", "field.json", "--seed", seed, "--set", "wind.speed=50", "--events", "e", "--out", "o", "--every", 99)
            lit = [event["id"] for event in map(json.loads, (self.folder / "e").read_text().splitlines()) if event["type"] == "ignite"]
            with numpy.load(self.folder / "o/frame_000060.npz") as frame:
                cells = (frame["plants.z"] // 2).astype(int), (frame["plants.x"] // 2).astype(int)
                numpy.add.at(stood, cells, 1)
                numpy.add.at(caught, cells, numpy.isin(frame["plants.id"], lit))
        self.assertTrue(stood.all() and 0 < caught.sum() < stood.sum())
        with numpy.load(self.folder / "b/maps/point_000000.npz") as maps:
            numpy.testing.assert_allclose(maps["burn"], caught / stood, rtol=1e-6)
            numpy.testing.assert_allclose(maps["plants"], stood / 4)
            self.assertAlmostEqual(maps["break"][1, 10], 4 / stood[1, 10])
            self.assertEqual((numpy.count_nonzero(maps["break"]), list(maps["extent"]), maps["runs"][0]), (1, [0, 0, 24, 12], 4))
        with Image.open(self.folder / "b/maps/point_000000_burn.png") as picture:
            self.assertGreater(sum(picture.getpixel((105, 126))), sum(picture.getpixel((5, 5))) + 150)

    def test_results_are_the_same_for_any_jobs_and_any_shards(self):
        more = ["--traces", "--only", "plants.fire"]
        self.sward(*BATCH, *more, "--out", "one", "--jobs", 1)
        self.sward(*BATCH, *more, "--out", "five", "--jobs", 5)
        self.assert_same("one", "five")
        self.assertEqual(self.files("one/runs/000007"), ["frame_000000.npz", "frame_000060.npz"])
        for shards in 2, 7:
            for shard in range(shards):
                self.sward(*BATCH, *more, "--out", f"{shards}-{shard}", "--shard", f"{shard}/{shards}")
            self.sward("merge", *[f"{shards}-{shard}" for shard in reversed(range(shards))], "--out", f"all{shards}")
            self.assert_same("one", f"all{shards}")

    def test_merge_names_missing_shards_and_accepts_one_that_ran_twice(self):
        for folder, shard in ("a", 0), ("b", 2), ("again", 2), ("c", 1), ("d", 3):
            self.sward(*BATCH, "--out", folder, "--shard", f"{shard}/4")
        self.refused(["merge", "a", "b", "again", "--out", "m"], "2 of 4 shards are missing: 1, 3;")
        shutil.copytree(self.folder / "c", self.folder / "cut")
        os.truncate(self.folder / "cut/runs.bin", 1000)
        self.refused(["merge", "a", "b", "cut", "d", "--out", "m"], "missing: 1 (cut is unfinished)")
        self.sward("merge", "cut", "a", "b", "again", "c", "d", "--out", "m")
        self.sward(*BATCH, "--out", "whole")
        self.assert_same("m", "whole")
        self.sward(*BATCH, "--out", "other", "--shard", "1/4", "--frames", 9)
        self.refused(["merge", "a", "other", "--out", "n"], 'other belongs to another batch, with "frames 9"')
        self.refused(["merge", ".", "--out", "n"], "batch.txt: is not there")

    def test_a_rerun_after_kills_at_random_moments_leaves_the_same_files(self):
        batch = [*BATCH[:3], "1..10" if SANITIZED else "1..60", *BATCH[4:], "--sweep", "rate=20,0", "--traces", "--quiet"]
        started = time.monotonic()
        self.sward(*batch, "--out", "calm", status=2)
        seconds, kills = time.monotonic() - started, 0
        while kills < 12:
            shutil.rmtree(self.folder / "killed", ignore_errors=True)
            for attempt in range(100):
                process = self.start(*batch, "--out", "killed", stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
                time.sleep(random.uniform(0, seconds * (0.25 + attempt / 50)))
                process.kill()
                if process.wait() != -signal.SIGKILL:
                    break
                kills += 1
            self.assert_same("calm", "killed")

    def test_a_rerun_does_only_what_is_missing(self):
        self.sward(*BATCH, "--out", "b")
        before = self.contents("b")
        with open(self.folder / "b/runs.bin", "r+b") as ledger:
            ledger.seek(700)
            ledger.write(b"torn")
        self.assertIn("35 runs are done already, and 1 remain", self.sward(*BATCH, "--out", "b").stderr)
        self.assertEqual(len((self.folder / "b/timings.csv").read_text().splitlines()), 1 + 36 + 1)
        self.assertTrue(self.contents("b") == before)

    def test_maps_with_an_impossible_grid_are_damaged_whatever_their_checksum(self):
        batch = ["batch", "field.json", "--seeds", 1, "--map-size", 4, "--out", "b"]
        self.sward(*batch)
        before, sums = self.contents("b"), self.folder / "b/maps/point_000000.sums"
        data, cell_size = sums.read_bytes()[:-8], struct.pack("<d", 6)
        self.assertEqual(with_checksum(data), sums.read_bytes())
        sums.write_bytes(with_checksum(data.replace(cell_size, struct.pack("<d", 0))))
        self.refused(["merge", "b", "--out", "merged"], "b is unfinished")
        self.sward(*batch)
        self.assertTrue(self.contents("b") == before)

        manifest = self.folder / "b/batch.txt"
        manifest.write_text(manifest.read_text().replace("map-size 4", "map-size -4"))
        self.refused(["merge", "b", "--out", "merged"], "batch.txt: is damaged")

    def test_a_failed_run_is_reported_and_the_rest_go_on(self):
        result = self.sward("batch", "field.json", "--sweep", 'plants.0.species=straw,"=1+1",tree', "--out", "b", "--json",
                            "--set", "species.straw.regrow_time=0", "--set", 'expect=[{"metric": "burnt", "min": 1}]', status=2)
        self.assertEqual(json.loads(result.stdout), {"runs": 3, "ok": 1, "unexpected": 1, "refused": 1, "fault": 0})
        self.assertIn("run 1: ", result.stderr)
        rows = self.rows("b")
        self.assertEqual([row["status"] for row in rows], ["ok", "refused", "unexpected"])
        self.assertIn('unknown species "=1+1"', rows[1]["error"])
        self.assertEqual(rows[1]["plants.0.species"], "=1+1")
        self.assertIn("\"'=1+1\"", (self.folder / "b/results.csv").read_text())
        self.assertTrue(rows[1]["hash"] is None and rows[2]["hash"])

    def test_a_folder_made_from_other_inputs_is_refused(self):
        self.sward(*BATCH, "--out", "b")
        before = self.contents("b")
        self.refused([*BATCH[:3], "1..9", *BATCH[4:], "--out", "b"], 'where this has "seeds 1..9"')
        self.refused([*BATCH, "--out", "b", "--shard", "1/2"], "other inputs: shard 0/1")
        self.write("field.json", {**FIELD, "duration": 4})
        self.refused([*BATCH, "--out", "b"], "other inputs: another scene")
        self.refused([*BATCH, "--out", "."], "has other files in it")
        self.assertTrue(self.contents("b") == before)

    def test_mistakes_are_named(self):
        for arguments, message in [
            ("--seeds 9..1", "ascending ranges"), ("--seeds 1..5,5", "a seed twice"), ("--seeds 0..999999999", "over the limit"),
            ("--sweep wind.speed", "as in wind.speed=2,5"), ("--sweep wind.speed=1,,2", "a value is missing"),
            ("--sweep wind.sped=1,2", 'did you mean "speed"?'), ("--shard 4/4", "from 0 to N - 1"),
        ]:
            self.refused(["batch", "field.json", "--out", "b", *arguments.split()], message)
        self.assertEqual(self.files(), ["field.json"])

    def test_ctrl_c_and_a_second_batch_leave_the_folder_resumable(self):
        batch = ["batch", "field.json", "--seeds", "1..99999", "--out", "b"]
        process = self.start(*batch, stderr=subprocess.PIPE, text=True, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
        while not (self.folder / "b/maps").exists():
            time.sleep(0.01)
        self.refused(batch, "another batch is running in it")
        process.send_signal(signal.SIGINT)
        self.assertIn("run the same command to continue", process.communicate()[1])
        self.assertEqual((process.returncode, list(self.folder.rglob("*.tmp"))), (130, []))

    def run_example(self, name, status):
        env = dict(os.environ, PATH=f"{self.folder}/bin:{BUILD}:{os.environ['PATH']}", PARALLEL_HOME=str(self.folder), LC_ALL="C")
        result = subprocess.run(["sh", ROOT / "docs/examples" / name], cwd=self.folder, env=env, capture_output=True)
        self.assertEqual(result.returncode, status, result.stderr)

    def test_the_gnu_parallel_example_gives_what_one_batch_does_even_if_runs_fail(self):
        for status, expect in (0, []), (1, [{"metric": "ignited", "min": 12}]):
            self.write("field.json", {**FIELD, "duration": 0.5, "expect": expect})
            self.run_example("parallel.sh", status)
            self.sward("batch", "field.json", "--seeds", "1..100", "--sweep", "wind.speed=2,5,9", "--out", "alone", status=status)
            self.assert_same("results", "alone")
            self.assertEqual({row["status"] for row in self.rows("results")}, {"ok", "unexpected"} if status else {"ok"})
            for folder in "shards", "results", "alone":
                shutil.rmtree(self.folder / folder)

    def test_the_slurm_example_depends_on_the_job_id_without_its_cluster(self):
        for answer in "42", "42;west":
            self.write("bin/sbatch", f'#!/bin/sh\necho "$@" > arguments\necho "{answer}"\n')
            (self.folder / "bin/sbatch").chmod(0o755)
            self.run_example("slurm.sh", 0)
            self.assertIn("--dependency=afterany:42", (self.folder / "arguments").read_text().split())
