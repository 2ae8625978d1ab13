"""Compares the silhouettes of cards and billboards, as exported, with those of the modelled plant."""
from shell import ShellTest
from silhouettes import SIZE, Model, View

# The planes are 45 degrees apart. These views face one, lie midway between two, and are neither.
DEGREES = 0, 22.5, 56, 90, 112.5, 169


def middle_cover(view, model):
    """Returns what a model covers within 10 pixels of the plant's axis, over what the full plant does."""
    axis = int(SIZE / 2 - view.middle[0] * view.scale[0])
    ours, full = (picture[:, axis - 10:axis + 10].sum() for picture in (view.silhouette(model), view.full))
    return ours / full


class Silhouettes(ShellTest):
    def model(self, arguments):
        self.sward("plant", *arguments.split(), "-o", "plant.glb")
        return Model(self.folder / "plant.glb")

    def check(self, plant):
        full = self.model(plant)
        cards, billboard = self.model(f"{plant} --textures"), self.model(f"{plant} --textures --billboard")
        self.assertLess(cards.triangles, 0.5 * full.triangles)
        for degrees in DEGREES:
            view = View(full, degrees)
            for name, model, tolerance in ("cards", cards, 0.08), ("billboard", billboard, 0.15):
                with self.subTest(name, degrees=degrees):
                    likeness = view.compare(model)
                    self.assertAlmostEqual(likeness["cover"], 1, delta=tolerance)
                    self.assertAlmostEqual(likeness["width"], 1, delta=0.15)
                    self.assertGreater(likeness["overlap"], 0.6)

    def test_a_crown_is_as_full_down_the_middle_as_the_plant_is(self):
        full, billboard = self.model("bamboo"), self.model("bamboo --billboard")
        views = [View(full, degrees) for degrees in DEGREES]
        cover = sum(middle_cover(view, billboard) for view in views) / len(views)
        self.assertTrue(0.95 < cover < 1.2, cover)

    def test_a_broadleaf(self):
        self.check("tree --seed 1")

    def test_a_conifer(self):
        self.check("conifer")

    def test_grass(self):
        self.check("grass")
