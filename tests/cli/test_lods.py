"""Simplified plants must look like the full ones, in silhouettes drawn from their exported files."""
import itertools
import json

from models import validator
from shell import ShellTest
from silhouettes import Model, View

TREES = "broadleaf", "conifer"
SIDES = 15, 60, 130  # degrees; none is a view that the library fits to


class Lods(ShellTest):
    def grow(self, *arguments):
        """Returns the model in each file that the plant command writes."""
        lines = self.sward("plant", *arguments, "-o", "a.glb", "--json").stdout.splitlines()
        return [Model(self.folder / json.loads(line)["file"]) for line in lines]

    def assert_looks_alike(self, views, model, cover, size, overlap):
        """`cover` and `size` are the largest errors as fractions, and `overlap` is the least."""
        for view in views:
            found = view.compare(model)
            message = f"{model.triangles} triangles: {found}"
            self.assertAlmostEqual(found["cover"], 1, delta=cover, msg=message)
            self.assertAlmostEqual(found["width"], 1, delta=size, msg=message)
            self.assertAlmostEqual(found["height"], 1, delta=size, msg=message)
            self.assertGreater(found["overlap"], overlap, message)

    def test_a_tree_of_900_triangles_and_its_billboard_cover_what_the_full_tree_does(self):
        for kind, seed in itertools.product(TREES, range(1, 5)):
            with self.subTest(kind=kind, seed=seed):
                plant = kind, "--seed", seed
                (full,) = self.grow(*plant)
                views = [View(full, side + 20 * seed) for side in SIDES]
                flags = [[], ["--textures"], ["--double-sided"], ["--textures", "--double-sided"]][seed - 1]
                tree, *_, billboard = self.grow(*plant, "--triangles", 900, "--lods", *flags)
                self.assertTrue(0.6 * 900 <= tree.triangles <= 900)
                self.assert_looks_alike(views, tree, cover=0.15, size=0.15, overlap=0.72)
                self.assert_looks_alike(views, billboard, cover=0.15, size=0.2, overlap=0.72)

    def test_every_level_of_a_chain_keeps_the_outline_and_fullness(self):
        for kind, flags in itertools.product([*TREES, "bamboo", "grass", "flower", "vine"], [[], ["--textures"]]):
            with self.subTest(kind=kind, flags=flags):
                full, *levels, _ = self.grow(kind, "--lods", *flags)
                self.assertTrue(levels)
                views = [View(full, side) for side in SIDES]
                for level in levels:
                    self.assert_looks_alike(views, level, *(0.05, 0.1, 0.75) if kind in TREES else (0.15, 0.2, 0.55))

    def test_the_fixed_levels_keep_the_outline_and_fullness(self):
        for kind in *TREES, "bamboo", "grass", "flower", "vine":
            with self.subTest(kind):
                (full,) = self.grow(kind)
                views = [View(full, side) for side in SIDES]
                for lod in 1, 2:
                    (level,) = self.grow(kind, "--lod", lod)
                    self.assert_looks_alike(views, level, *(0.05, 0.05, 0.8) if kind in TREES else (0.15, 0.2, 0.5))

    def test_a_chain_is_the_files_of_its_budgets_and_then_the_billboard(self):
        self.sward("plant", "bamboo", "--lods", "--triangles", 400, "--count", 2, "-o", "chain/a.glb")
        self.assertEqual(self.files("chain"), [f"a_00{plant}_LOD{level}.glb" for plant in (0, 1) for level in range(3)])
        for level, flags in enumerate([["--triangles", 400], ["--triangles", 100], ["--billboard"]]):
            name = f"a_001_LOD{level}.glb"
            self.sward("plant", "bamboo", "--seed", 1, *flags, "-o", name)
            self.assertEqual((self.folder / name).read_bytes(), (self.folder / "chain" / name).read_bytes())
            self.assertEqual(validator(self.folder / name)[0], [])

    def test_a_chain_that_is_smaller_than_a_billboard_has_none(self):
        self.sward("plant", "flower", "--lods", "--triangles", 40, "-o", "small/a.glb")
        self.assertEqual(self.files("small"), ["a_LOD0.glb"])

    def test_mistakes_are_refused_by_name(self):
        for flags, message in [
                ("--triangles 5", "5 is too few; this plant needs at least 12"),
                ("--triangles 5 --lods", "5 is too few; this plant needs at least 12"),
                ("--triangles 0", "--triangles 0: use"),
                ("--triangles 900 --lod 1", "--lod and --triangles both choose the detail"),
                ("--lods --lod 1", "--lod and --lods both choose the detail"),
                ("--lods --billboard", "--billboard has one level of detail")]:
            self.refused(["plant", "tree", "-o", "a.glb", *flags.split()], message)
        self.assertEqual(self.files(), [])

    def test_a_shorter_chain_warns_of_the_levels_that_are_left(self):
        self.assertEqual(self.sward("plant", "flower", "--lods", "-o", "b.glb").stderr, "")
        self.assertIn("b_LOD2.glb: warning: it is left from a longer chain",
                      self.sward("plant", "flower", "--lods", "--triangles", 100, "-o", "b.glb").stderr)

    def test_a_texture_size_alone_asks_for_textures(self):
        self.sward("plant", "flower", "--texture-size", 32, "-o", "a.obj")
        self.assertIn("a_leaf.png", self.files())

    def test_a_texture_size_with_a_chain_is_only_the_billboards(self):
        self.sward("plant", "flower", "--lods", "--texture-size", 32, "-o", "a.obj")
        self.assertEqual({name for name in self.files() if name.endswith(".png")},
                         {"a_LOD2_billboard.png", "a_LOD2_billboard_mask.png"})
