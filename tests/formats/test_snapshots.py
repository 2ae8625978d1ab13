"""Snapshots, read back with NumPy and Python's csv, json and zipfile modules."""
import csv
import json
import zipfile

import numpy
from shell import SANITIZED, ShellTest

PLANT_COLUMNS = "id species x y z yaw scale bend_x bend_z state fire dissolve fall".split()
PROBE_COLUMNS = "id x y z wind_x wind_y wind_z ground water forest passable".split()


class Snapshots(ShellTest):
    def load(self, name):
        with numpy.load(self.folder / name) as arrays:
            return dict(arrays)

    def rows(self, name):
        with open(self.folder / name, newline="", encoding="utf-8") as file:
            return list(csv.DictReader(file))

    def test_numpy_loads_the_meadow(self):
        frames = range(0, 61 if SANITIZED else 601, 60)
        summary = self.summary(self.fixture("meadow"), "--out", "out", "--every", 60, "--frames", frames[-1])
        self.assertEqual(self.files("out"), [f"frame_{n:06}.npz" for n in frames])
        for frame in frames:
            last = self.load(f"out/frame_{frame:06}.npz")
            self.assertEqual((last["frame"], last["time"]), (frame, frame / 60))
        for column in PLANT_COLUMNS:
            self.assertEqual(last["plants." + column].shape, (1 << 20,))
        for column in PROBE_COLUMNS:
            self.assertEqual(last["probes." + column].shape, (1,))
        self.assertEqual(last["plants.x"].dtype, numpy.float32)
        self.assertTrue((numpy.sort(last["plants.id"]) == numpy.arange(1 << 20)).all())
        names = last["species.name"][last["plants.species"]]
        self.assertEqual((names == "flower").sum(), 32768)
        bend = numpy.hypot(last["plants.bend_x"], last["plants.bend_z"])
        self.assertAlmostEqual(bend.max(), summary["max_bend"], 6)
        self.assertGreater(bend.min(), 0)

    def test_text_keeps_every_float_exactly(self):
        for form in "npz", "json", "csv":
            self.sward("run", self.fixture("garden"), "--out", "o", "--frames", 70, "--every", 99,
                       "--format", form)
        arrays = self.load("o/frame_000070.npz")
        document = json.loads((self.folder / "o/frame_000070.json").read_text())
        self.assertEqual((document["frame"], document["time"]), (70, 70 / 30))
        self.assertEqual(document["species"]["name"], list(arrays["species.name"]))
        self.assertIn("Models/reed.fbx", arrays["species.asset"])
        for table, columns in ("plants", PLANT_COLUMNS), ("probes", PROBE_COLUMNS):
            rows = self.rows(f"o/frame_000070.{table}.csv")
            for column in columns:
                exact = arrays[f"{table}.{column}"]
                self.assertGreater(exact.size, 0)
                for values in document[table][column], [float(row[column]) for row in rows]:
                    self.assertEqual(numpy.array(values).astype(exact.dtype).tobytes(), exact.tobytes())

    def test_the_same_run_writes_the_same_bytes_in_a_valid_uncompressed_zip(self):
        for out, threads in ("a", 1), ("b", 3):
            self.sward("run", self.fixture("garden"), "--out", out, "--frames", 9, "--threads", threads)
        first, second = (self.folder / out / "frame_000009.npz" for out in "ab")
        self.assertEqual(first.read_bytes(), second.read_bytes())
        with zipfile.ZipFile(first) as archive:
            self.assertIsNone(archive.testzip())
            self.assertEqual({member.compress_type for member in archive.infolist()}, {0})

    def test_every_ends_with_the_last_frame_and_only_picks_columns(self):
        self.sward("run", self.fixture("garden"), "--out", "a/b", "--frames", 25, "--every", 10,
                   "--only", "plants.fire,probes")
        self.assertEqual(self.files("a/b"), [f"frame_{n:06}.npz" for n in (0, 10, 20, 25)])
        self.assertEqual(set(self.load("a/b/frame_000025.npz")),
                         {"frame", "time", "species.name", "species.asset", "plants.fire",
                          *("probes." + column for column in PROBE_COLUMNS)})

    def test_an_empty_world_has_empty_columns(self):
        self.sward("run", self.write("s.json", "{}"), "--out", "o", "--frames", 0)
        self.assertEqual(self.load("o/frame_000000.npz")["plants.x"].shape, (0,))

    def test_names_stay_text(self):
        names = ['=cmd|"x",1', "a\nb\\", "gräs 🌿", "\x1b[31m"]
        scene = self.write("s.json", {"name": names[3], "species": {name: {} for name in names}})
        for form in "npz", "json", "csv":
            self.sward("run", scene, "--out", "o", "--frames", 0, "--format", form)
        document = json.loads((self.folder / "o/frame_000000.json").read_text("utf-8"))
        self.assertLess(set(names), set(document["species"]["name"]))
        self.assertLess(set(names), set(self.load("o/frame_000000.npz")["species.name"]))
        self.assertLess({"'" + names[0], *names[1:]},
                        {row["name"] for row in self.rows("o/frame_000000.species.csv")})
        shown = self.sward("check", scene).stdout
        self.assertIn("\\x1b[31m", shown)
        self.assertNotIn("\x1b", shown)
