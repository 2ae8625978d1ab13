"""The commands cover a tiled world everywhere, with or without a view, and without holding it."""
import json

import numpy
from models import Glb, Obj
from PIL import Image
from shell import GIB_CAP, SCARCE_MEMORY, ShellTest

STRAW = {"base": "grass_medium", "ignition_chance": 1, "spread_interval": 1e4, "burn_time": 1, "spread_radius": 1}

# A billion plants. A disc of 100 m burns at once, and then its tiles go to sleep.
HUGE = {"version": 2, "duration": 8, "rate": 2, "world": {"max": [16000, 16000]}, "wind": {"speed": 0},
        "species": {"straw": STRAW}, "plants": [{"species": "straw", "density": 4, "tile": 32}],
        "fires": [{"position": [12000, 4000], "radius": 100}]}

SMALL = {**HUGE, "world": {"max": [128, 128]}, "plants": [{"species": "straw", "density": 4, "tile": 16}],
         "fires": [{"position": [40, 40], "radius": 30}],
         "cutters": [{"path": [[0, 0, 64], [2, 128, 64]], "radius": 2, "end": 2}]}
VIEW = {"views": [{"position": [64, 64], "radius": 100}]}

PATCHY = {**HUGE, "plants": [{"species": "straw", "density": 4, "tile": 32, "exclude": [{"circle": [8000, 8000, 4000]}]}]}


class Summaries(ShellTest):
    def test_the_summary_and_expectations_cover_sleeping_tiles(self):
        expect = [{"metric": "plants", "min": 1.024e9, "max": 1.024e9}, {"metric": "burnt", "min": 124000, "max": 127000}]
        summary = self.summary(self.write("s.json", {**HUGE, "expect": expect}), **GIB_CAP)
        self.assertAlmostEqual(summary["burnt_area"], numpy.pi * 100**2, delta=200)
        self.assertNotIn("plants_is_estimate", summary)
        self.sward("record", "s.json")
        self.sward("verify", "s.json")

    def test_an_estimate_is_labelled(self):
        scene = self.write("s.json", {**PATCHY, "duration": 1})
        summary = self.summary(scene)
        self.assertIs(summary["plants_is_estimate"], True)
        self.assertAlmostEqual(summary["plants"] / (1.024e9 - 4 * numpy.pi * 4000**2), 1, delta=0.02)
        for command in "run", "check":
            self.assertRegex(self.sward(command, scene).stdout, r"plants +\d+ \(an estimate\)\n")

    def test_snapshots_with_no_view_get_a_warning(self):
        self.assertIn("add one to \"views\"", self.sward("run", self.write("s.json", SMALL), "--out", "a").stderr)
        self.assertEqual(self.sward("run", self.write("s.json", {**SMALL, **VIEW}), "--out", "b").stderr, "")


class Pictures(ShellTest):
    def draw(self, scene, *flags):
        self.sward("draw", self.write("s.json", scene), "-o", "p.png", *flags, **GIB_CAP)
        with Image.open(self.folder / "p.png") as image:
            return numpy.asarray(image.convert("RGB")).astype(int)

    def test_the_whole_world_is_evenly_green_but_for_its_scar(self):
        green = self.draw(HUGE, "--size", 800)[:800, :, 1]
        rows, columns = numpy.nonzero(green < 60)
        self.assertAlmostEqual(len(rows), numpy.pi * 5**2, delta=25)
        numpy.testing.assert_allclose([columns.mean(), rows.mean()], [599.5, 199.5], atol=1)
        self.assertLess(numpy.ptp(green[300:]), 3)

    def test_in_still_air_a_view_changes_no_pixel(self):
        flags = "--area", "25,50,60,75", "--size", 500
        unseen = self.draw(SMALL, *flags)
        numpy.testing.assert_array_equal(unseen, self.draw({**SMALL, **VIEW}, *flags))
        self.assertFalse(numpy.array_equal(unseen[:300], self.draw(SMALL, *flags, "--frame", 0)[:300]))

    def test_views_and_tiles_can_be_shown(self):
        scene = {**SMALL, "views": [{"position": [104, 104], "radius": 7}]}
        plain, views, tiles = (self.draw(scene, "--size", 512, *flags)[:512] for flags in ((), ("--show", "views"), ("--show", "tiles")))
        rows, columns = numpy.nonzero((views != plain).any(axis=2))
        numpy.testing.assert_allclose(numpy.hypot(rows - 415.5, columns - 415.5), 28, atol=2)
        changed = (tiles != plain).any(axis=2)
        self.assertEqual([changed[128, 160], changed[384, 416], changed[384, 160]], [True, True, False])


class Exports(ShellTest):
    def test_an_area_has_the_same_plants_with_or_without_a_view(self):
        for name in "e.obj", "e.glb":
            files = []
            for scene in SMALL, {**SMALL, **VIEW}:
                self.sward("export", self.write("s.json", scene), "--area", "45,60,52,72", "--lod", 2, "-o", name)
                files.append((self.folder / name).read_bytes())
            self.assertEqual(*files)
        self.sward("run", "s.json", "--out", "o")
        with numpy.load(self.folder / "o/frame_000016.npz") as table:
            x, z, ids = table["plants.x"], table["plants.z"], table["plants.id"]
        found = [node["extras"]["id"] for node in Glb(self.folder / "e.glb").json["nodes"] if "extras" in node]
        self.assertEqual(sorted(found), sorted(ids[(x >= 45) & (x <= 52) & (z >= 60) & (z <= 72)]))

    def test_any_area_of_a_huge_world_works_and_the_whole_is_refused(self):
        self.sward("export", self.write("s.json", HUGE), "--area", "15000,15000,15005,15005", "-o", "e.obj", **GIB_CAP)
        numpy.testing.assert_allclose(Obj(self.folder / "e.obj").points_of("straw")[:, [0, 2]].mean(axis=0), 15002.5, atol=0.5)
        self.refused(["export", "s.json", "-o", "all.glb"], "about 1024 million tiled plants", **GIB_CAP)

    def test_a_fallen_tree_is_exported_once_as_its_body(self):
        scene = {"version": 2, "duration": 6, "world": {"max": [64, 64]}, "species": {"oak": {"base": "tree", "fall_as_body": True}},
                 "plants": [{"species": "oak", "grid": 16, "tile": 32}],
                 "cutters": [{"position": [23.7, 24], "radius": 0.5, "start": 0.5, "end": 0.6}]}
        self.sward("export", self.write("s.json", scene), "-o", "e.glb")
        nodes = [node["extras"] for node in Glb(self.folder / "e.glb").json["nodes"] if "extras" in node]
        self.assertEqual((len(nodes), sum("body" in node for node in nodes)), (16, 1))


class Maps(ShellTest):
    def maps(self, scene, out, *flags):
        self.sward("batch", self.write("s.json", scene), "--out", out, "--jobs", 1, *flags, **GIB_CAP)
        with numpy.load(self.folder / out / "maps/pooled.npz") as arrays:
            return dict(arrays)

    def test_a_huge_world_has_exact_counts_where_it_burnt(self):
        maps = self.maps(HUGE, "b", "--seeds", "1..1", "--map-size", 100)
        self.assertAlmostEqual(numpy.sum(maps["burn"] * maps["plants"]), self.summary("s.json", "--seed", 1)["ignited"], delta=0.5)
        numpy.testing.assert_allclose(maps["plants"], 4 * 160**2, rtol=0.01)

    def test_a_plant_that_regrows_and_burns_again_counts_once(self):
        scene = {**SMALL, "species": {"straw": {**STRAW, "regrow_time": 1}}, "cutters": [],
                 "fires": [{"position": [40, 40], "radius": 30, "start": start} for start in (0, 4)]}
        maps = self.maps(scene, "b", "--seeds", "1..1", "--map-size", 16)
        self.assertAlmostEqual(2 * numpy.sum(maps["burn"] * maps["plants"]), self.summary("s.json", "--seed", 1)["ignited"], delta=0.5)
        self.assertEqual(maps["plants"].sum(), 4 * 128**2)

    def test_a_batch_from_a_save_counts_the_scar_that_is_asleep(self):
        burnt = self.summary(self.write("s.json", SMALL), "--frames", 14, "--save", "s.save")["burnt"]
        maps = self.maps(SMALL, "b", "--resume", "s.save", "--seeds", "1..1", "--map-size", 16)
        self.assertAlmostEqual(numpy.sum(maps["burn"] * maps["plants"]), burnt, delta=0.5)
        numpy.testing.assert_array_equal(maps["reached"] > 0, maps["burn"] > 0)


class Checks(ShellTest):
    def check(self, plants=None, **changes):
        scene = {**HUGE, "species": {"straw": {"base": "grass_medium"}}, "fires": [{"position": [12000, 4000]}], **changes}
        if plants:
            scene["plants"] = [{"species": "straw", **entry} for entry in plants]
        return self.sward("check", self.write("s.json", scene), "--json", **GIB_CAP)

    def test_it_says_what_the_scene_needs(self):
        result = self.check(views=[{"position": [5000, 5000], "radius": 150, "start": 5}])
        report = json.loads(result.stdout)
        self.assertEqual([report[key] for key in ("plants", "all_tiles", "plant_ids", "plant_id_limit")], [1024e6, 500**2, 1024e6, 2**32 - 1])
        self.assertAlmostEqual(report["view_rows"], 4 * (numpy.pi * 150**2 + 4 * 150 * 32 + 32**2), delta=1)
        self.assertGreater(report["view_memory"], 50 * report["view_rows"])
        self.assertEqual(result.stderr, "")

    def test_fuel_is_judged_across_entries_of_both_kinds(self):
        self.assertIn("cannot carry fire", self.check([{"density": 0.25, "tile": 64}]).stderr)
        small = {"world": {"max": [128, 128]}, "fires": [{"position": [64, 64], "radius": 5}]}
        thin = {"density": 0.25}
        warnings = [self.check(plants, **small).stderr for plants in ([thin, thin], [thin, {**thin, "tile": 16}], [{**thin, "tile": 16}] * 2)]
        counts = [float(text.split("a plant has ")[1].split()[0]) for text in warnings]
        numpy.testing.assert_allclose(counts, counts[0], atol=0.21)

    def test_likely_mistakes_get_a_warning(self):
        self.assertIn("fire 0 has no plant within reach", self.check(PATCHY["plants"], fires=[{"position": [8000, 8000]}]).stderr)
        self.assertIn("plants[0] places no plant", self.check([{"density": 4, "tile": 32, "altitude": [50, 60]}], fires=[]).stderr)
        self.assertIn('cost more than their plants; try a "tile" of 16', self.check([{"density": 4, "tile": 1}]).stderr)
        self.assertIn('stall a step; try a "tile" of 16', self.check([{"density": 4, "tile": 400}]).stderr)

    def test_a_blade_over_more_plants_than_fit_in_memory_fails_and_does_not_hang(self):
        scene = {**HUGE, "fires": [], "cutters": [{"position": [8000, 8000], "radius": 2000}]}
        self.refused(["run", self.write("s.json", scene)], "out of memory", status=3, **SCARCE_MEMORY)

    def test_too_many_untiled_plants_are_told_of_tiles(self):
        for method in {"density": 4}, {"grid": 0.5}, {"spacing": 0.5}:
            self.scene_refused({**HUGE, "plants": [{"species": "straw", **method}]}, '"tile"')
