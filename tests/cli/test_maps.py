"""A batch's maps of burning and arrival, and the versions of the files behind them."""
import json
import subprocess

import numpy
from PIL import Image
from shell import ShellTest

FIELD = {"duration": 3, "rate": 10, "world": {"max": [24, 12]},
         "species": {"straw": {"base": "grass_medium", "burn_time": 0.5, "spread_interval": 0.2, "ignition_chance": 0.6, "regrow_time": 1}},
         "plants": [{"species": "straw", "density": 3}],
         "fires": [{"position": [4, 6], "radius": 1, "interval": 2}]}

# One plant in each cell of 2 m, but for the last column. Only the plant at (7, 3) burns, at 1.25 s.
SPOT = {"duration": 2, "rate": 1, "world": {"max": [24, 12]},
        "species": {"tinder": {"ignition_chance": 1, "spread_radius": 0}},
        "plants": [{"species": "tinder", "grid": 2, "area": {"rect": [0, 0, 22, 12]}}],
        "fires": [{"position": [7, 3], "radius": 1, "start": 1.25}]}


class Maps(ShellTest):
    def batch(self, scene, *flags, out="b", **options):
        return self.sward("batch", self.write("s.json", scene), "--map-size", 12, "--out", out, *flags, **options)

    def maps(self, name):
        with numpy.load(self.folder / f"{name}.npz") as arrays:
            return dict(arrays)

    def first_ignitions(self, *flags):
        """The time at which fire first reaches each cell, from the events of one run."""
        self.sward("run", "s.json", "--events", "e", *flags)
        times = numpy.full((6, 12), numpy.nan)
        for event in map(json.loads, (self.folder / "e").read_text().splitlines()):
            cell = int(event["z"] // 2), int(event["x"] // 2)
            if event["type"] == "ignite":
                times[cell] = numpy.fmin(times[cell], event["time"])
        return times

    def assert_arrivals(self, maps, runs):
        reached = numpy.isfinite(runs).sum(axis=0)
        numpy.testing.assert_allclose(maps["reached"], reached / len(runs), rtol=1e-6)
        numpy.testing.assert_allclose(maps["arrival"], numpy.nansum(runs, axis=0) / numpy.where(reached, reached, numpy.nan), atol=6e-4)

    def test_arrival_is_the_mean_first_ignition_for_each_point_and_pooled(self):
        self.batch(FIELD, "--seeds", "1..3", "--sweep", "wind.speed=0,6")
        runs = [[self.first_ignitions("--seed", seed, "--set", f"wind.speed={speed}") for seed in (1, 2, 3)] for speed in (0, 6)]
        calm, windy, pooled = (self.maps("b/maps/" + name) for name in ("point_000000", "point_000001", "pooled"))
        self.assert_arrivals(calm, runs[0])
        self.assert_arrivals(windy, runs[1])
        self.assert_arrivals(pooled, runs[0] + runs[1])
        self.assertEqual(list(pooled["runs"]), [6])
        self.assertGreater(len(numpy.unique(pooled["reached"])), 2)
        numpy.testing.assert_allclose(pooled["burn"], (calm["burn"] + windy["burn"]) / 2, rtol=1e-6)
        for name in "burn", "break", "arrival":
            grid = numpy.loadtxt(self.folder / f"b/maps/pooled_{name}.asc", skiprows=6, dtype="float32")
            numpy.testing.assert_array_equal(grid, numpy.nan_to_num(pooled[name], nan=-9999))

    def test_what_burnt_before_a_save_counts_and_has_the_time_of_the_save(self):
        self.batch(FIELD, "--set", "species.straw.regrow_time=0", out="whole")
        self.write("s.json", {**FIELD, "species": {"straw": {**FIELD["species"]["straw"], "regrow_time": 0}}})
        self.sward("run", "s.json", "--frames", 10, "--save", "game.save")
        self.sward("batch", "s.json", "--resume", "game.save", "--map-size", 12, "--out", "b")
        whole, resumed = self.maps("whole/maps/pooled"), self.maps("b/maps/pooled")
        self.assertTrue((whole["arrival"] < 1).any() and (whole["arrival"] > 1).any())
        numpy.testing.assert_array_equal(resumed["burn"], whole["burn"])
        numpy.testing.assert_array_equal(resumed["arrival"], numpy.maximum(whole["arrival"], 1))

    def value_at(self, name, east, north):
        command = ["gdallocationinfo", "-valonly", "-geoloc", f"b/maps/{name}", str(east), str(north)]
        return [float(word) for word in subprocess.check_output(command, cwd=self.folder, text=True).split()]

    def test_gdal_finds_a_known_spot_in_its_place(self):
        for georeference in [500000, 4000000, 500024, 4000012], [-300, 70, -252, 106], None:
            with self.subTest(georeference):
                terrain = {"terrain": {"heights": [[0, 0], [0, 0]], "georeference": georeference}} if georeference else {}
                self.batch({**SPOT, **terrain})
                west, south, east, north = georeference or [0, -12, 24, 0]

                def at(name, x, z):
                    return self.value_at(name, west + x / 24 * (east - west), north - z / 12 * (north - south))

                for stem in "point_000000", "pooled":
                    self.assertEqual([at(stem + "_arrival.asc", *place) for place in [(6.01, 2.01), (7.99, 3.99), (8.01, 3)]],
                                     [[1.25], [1.25], [-9999]])
                self.assertEqual([at("pooled_burn.asc", *place) for place in [(7, 3), (5.99, 3), (7, 1.99), (7, 4.01), (23, 3)]],
                                 [[1], [0], [0], [0], [-9999]])
                if georeference:
                    self.assertGreater(sum(at("pooled_arrival.png", 7, 3)), sum(at("pooled_arrival.png", 9, 3)) + 200)
                (self.folder / "b").rename(self.folder / f"done{west}")

    def test_small_chances_fill_the_ramp(self):
        self.batch(SPOT, "--sweep", "fires.0.position=" + ",".join(f"[{x},{z}]" for x in range(1, 21, 2) for z in (3, 9)))
        self.assertAlmostEqual(numpy.nanmax(self.maps("b/maps/pooled")["burn"]), 0.05)
        with Image.open(self.folder / "b/maps/pooled_burn.png") as picture:
            self.assertGreater(min(picture.getpixel((21, 63))), 170)

    def test_a_burning_body_is_not_taken_for_the_plant_with_its_id(self):
        crate = {"shape": "box", "size": [1, 1, 1], "position": [23, 9], "fuel": {"ignition_chance": 1, "spread_radius": 0}}
        self.batch({**SPOT, "bodies": [crate], "fires": [{"position": [23, 9], "radius": 1}]})
        self.sward("run", "s.json", "--events", "e")
        self.assertIn('"ignite"', (self.folder / "e").read_text())
        maps = self.maps("b/maps/pooled")
        self.assertEqual((numpy.nanmax(maps["burn"]), maps["reached"].max()), (0, 0))

    def test_points_that_cover_different_ground_are_not_pooled(self):
        result = self.batch(SPOT, "--sweep", "world.max=[24,12],[30,12]")
        self.assertIn("there are no pooled maps", result.stderr)
        self.assertEqual([name for name in self.files("b/maps") if name.endswith(".npz")], ["point_000000.npz", "point_000001.npz"])

    def test_files_from_a_later_release_are_refused_and_kept(self):
        self.batch(SPOT)
        for name, magic in ("runs.bin", b"sward-runs\n\0"), ("maps/point_000000.sums", b"sward-sums\n\0"):
            path = self.folder / "b" / name
            original = path.read_bytes()
            self.assertEqual(original[:16], magic + b"\2\0\0\0")
            later = magic + b"\3\0\0\0" + original[16:]
            path.write_bytes(later)
            self.assertIn(f"b/{name}: has format version 3, and this sward reads up to 2", self.batch(SPOT, status=2).stderr)
            self.refused(["merge", "b", "--out", "m"], "has format version 3")
            self.assertEqual(path.read_bytes(), later)
            path.write_bytes(original)
