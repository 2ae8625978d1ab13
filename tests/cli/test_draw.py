"""The draw command, with its PNG files read by Pillow."""
import numpy
from PIL import Image
from shell import ShellTest

SCENE = {
    "duration": 3,
    "world": {"max": [60, 30]},
    "species": {"tinder": {"ignition_chance": 1, "spread_radius": 0, "burn_time": 2}},
    "plants": [{"species": "tinder", "density": 12, "area": {"rect": [0, 0, 50, 30]}}],
    "wind_zones": [{"type": "directional", "position": [10, 22], "radius": 6, "speed": 25}],
    "shelters": [{"shape": "box", "position": [55, 5], "size": [6, 3, 6]}],
    "benders": [{"position": [25, 8], "radius": 5}],
    "explosions": [{"position": [55, 20], "time": 0.4, "wave_radius": 0}],
    "fires": [{"position": [40, 22], "radius": 4, "interval": 1}],
}


class Draw(ShellTest):
    def setUp(self):
        super().setUp()
        self.write("s.json", SCENE)

    def picture(self, *flags, size=600):
        self.sward("draw", "s.json", "-o", "p.png", "--size", size, *flags)
        with Image.open(self.folder / "p.png") as image:
            return image.convert("RGB")

    def test_things_show_where_they_are_with_north_up(self):
        picture = self.picture("--frame", 30)
        self.assertEqual(picture.width, 600)
        self.assertGreater(picture.height, 320)

        def at(x, z):
            return picture.crop((10 * x - 5, 10 * z - 5, 10 * x + 5, 10 * z + 5)).resize((1, 1)).getpixel((0, 0))

        upright, blown, pressed, burning, soil = at(10, 8), at(10, 22), at(26, 8), at(40, 22), at(55, 13)
        self.assertGreater(upright[1], max(upright[0], upright[2]) + 20)
        self.assertGreater(blown[1], upright[1] + 80)
        self.assertGreater(pressed[2], max(pressed[0], blown[2] + 30))
        self.assertGreater(burning[0], max(200, burning[2] + 120))
        self.assertTrue(soil[0] > soil[1] > soil[2], f"{soil} is not brown")
        self.assertLess(max(self.picture().getpixel((400, 220))), 70)

    def test_from_afar_fields_woods_and_roads_differ(self):
        self.write("s.json", {"duration": 0, "world": {"max": [3600, 400]}, "plants": [
            {"species": "grass_large", "grid": 4, "area": {"rect": [0, 0, 600, 400]},
             "exclude": [{"line": [[303, 0], [303, 400]], "width": 18}]},
            {"species": "tree", "spacing": 12, "area": {"rect": [600, 0, 1200, 400]}}]})
        picture = self.picture()
        field, road, wood = (picture.crop((x, 5, x + 1, 60)).resize((1, 1)).getpixel((0, 0)) for x in (20, 50, 150))
        self.assertGreater(field[1], field[0] + 25)
        self.assertGreater(road[0], road[1])
        self.assertTrue(wood[0] + 15 < wood[1] < field[1] - 15, f"{wood} is not a darker green")

    def test_a_coarse_grid_that_carries_fire_looks_like_grass_from_near(self):
        for spread_radius, is_green in (10, True), (1, False):
            self.write("s.json", {"duration": 0, "world": {"max": [120, 60]}, "plants": [{"species": "s", "grid": 4}],
                                  "species": {"s": {"spread_radius": spread_radius}}})
            red, green, _ = self.picture().crop((100, 100, 200, 200)).resize((1, 1)).getpixel((0, 0))
            self.assertEqual(green > red + 25, is_green)

    def test_isochrones_lie_where_the_fire_was_at_round_times(self):
        # A torch moves east at 2 m/s, along a strip of plants that do not spread its fire, and that regrow.
        self.write("s.json", {"duration": 30, "rate": 2, "world": {"max": [60, 30]},
                              "species": {"tinder": {**SCENE["species"]["tinder"], "regrow_time": 1}},
                              "plants": [{"species": "tinder", "density": 12, "area": {"rect": [0, 14, 60, 16]}}],
                              "fires": [{"path": [[0, -10, 15], [30, 50, 15]], "radius": 10, "interval": 0.02}]})
        pixels = numpy.array(self.picture("--show", "arrival", "--area", "0,14,60,16", size=3000), dtype=int)[:100]
        lightness = pixels.sum(axis=2)
        bands = list(lightness[50, 250::500])
        self.assertEqual(bands, sorted(set(bands), reverse=True))

        # The front moves 500 pixels in 5 s. Labels are white, and lines black.
        for name, is_marked in ("labels", pixels.min(axis=2) > 200), ("lines", lightness[25:75] < 100):
            self.assertEqual({round(x / 100) for x in numpy.nonzero(is_marked)[1]}, {5, 10, 15, 20, 25}, name)

    def test_a_sequence_of_arrivals_keeps_its_size_and_misses_no_step(self):
        last = self.picture("--show", "arrival")
        self.sward("draw", "s.json", "-o", "p.png", "--size", 600, "--show", "arrival", "--every", 100)
        for frame in 0, 180:
            with Image.open(self.folder / f"p_{frame:06}.png") as image:
                self.assertEqual((image.size, image.tobytes() == last.tobytes()), (last.size, frame == 180))

    def test_each_overlay_draws_something_of_its_own(self):
        maps = {self.picture("--frame", 30, *flags).crop((0, 0, 600, 300)).tobytes()
                for flags in [[], *(["--show", word] for word in
                                    "wind benders zones shelters shocks fire Wind,fire".split())]}
        self.assertEqual(len(maps), 8)

    def test_a_sequence_keeps_one_size_and_an_area_zooms(self):
        self.sward("draw", "s.json", "-o", "a/b.png", "--every", 70, "--show", "wind", "--area", "-5,0,5,40")
        self.assertEqual(self.files("a"), [f"b_{n:06}.png" for n in (0, 70, 140, 180)])
        sizes = set()
        for path in (self.folder / "a").iterdir():
            with Image.open(path) as image:
                sizes.add(image.size)
        self.assertEqual(len(sizes), 1)
        self.assertGreater(sizes.pop()[1], 1024)

    def test_mistakes_are_named(self):
        for flags, message in [("", "-o FILE.png"), ("-o p.jpg", "-o FILE.png"),
                               ("-o p.png --show wnd", "use any of wind,benders"),
                               ("-o p.png --area 1,2,3", "use X0,Z0,X1,Z1"),
                               ("-o p.png --area 5,0,1,nan", "X0 < X1")]:
            self.refused(["draw", "s.json", *flags.split()], message)
