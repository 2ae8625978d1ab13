"""--events, --until, warnings, embers, and bodies that burn."""
import collections
import json
import re

from models import Glb
from PIL import Image
from shell import ShellTest

SCENE = {"duration": 1, "rate": 10, "world": {"max": [12, 12]},
         "plants": [{"species": "grass_medium", "density": 4}, {"species": "tree", "positions": [[6, 7]]}],
         "explosions": [{"position": [6, 6], "time": 2.5, "ignite": True}]}


class Fire(ShellTest):
    def test_the_events_add_up_to_the_summary(self):
        summary = self.summary(self.write("s.json", SCENE), "--until", "fire-out", "--events", "e.jsonl")
        events = [json.loads(line) for line in (self.folder / "e.jsonl").read_text().splitlines()]
        self.assertEqual(events[0], {"frame": 26, "type": "explosion", "table": "explosions", "id": 0,
                                     "other_table": "none", "other_id": -1, "time": 2.5,
                                     "x": 6, "y": 0, "z": 6, "strength": 1})
        self.assertGreater(summary["ignited"], 500)
        self.assertEqual(collections.Counter(event["type"] for event in events),
                         {"explosion": 1, "break": summary["broken"], "ignite": summary["ignited"],
                          "burn_out": summary["burnt"]})
        self.assertEqual((events[-1]["frame"], events[-1]["time"], events[-1]["other_table"]),
                         (summary["frames"], summary["fire_out_time"], "explosions"))

    def test_heights_in_whole_metres_burn_like_the_smooth_slope(self):
        def area(rounded):
            heights = [[rounded(50 + 0.035 * (z - x)) for x in range(0, 301, 10)] for z in range(0, 301, 10)]
            return self.summary(self.write("s.json", {
                "rate": 1, "duration": 1500, "world": {"max": [300, 300]}, "terrain": {"heights": heights},
                "wind": {"speed": 6, "direction": 45}, "plants": [{"species": "s", "grid": 4}],
                "species": {"s": {"spread_speed": "natural_grass", "spread_radius": 10, "ignition_chance": 1}},
                "fires": [{"position": [200, 100], "radius": 5}]}))["burnt_area"]

        self.assertAlmostEqual(area(round) / area(float), 1, delta=0.1)

    def test_until_is_capped_by_frames_and_kept_by_a_trace(self):
        self.write("s.json", SCENE)
        summary = self.summary("s.json", "--until", "fire-out", "--frames", 40)
        self.assertEqual((summary["frames"], summary["fire_out_time"]), (40, None))
        frames = self.summary("s.json", "--until", "fire-out")["frames"]
        self.sward("record", "s.json", "--until", "fire-out")
        self.assertIn(f"{frames} frames", self.sward("verify", "s.json").stdout)

    def test_bodies_are_waited_for_and_drawn_and_exported_as_they_burn(self):
        crates = [{"shape": "box", "size": [2, 2, 2], "position": [x, 5], "fuel": {"ignition_chance": 1, "burn_time": time}}
                  for x, time in [(5, 0.5), (10, 3), (25, 1)]]
        self.write("s.json", {"duration": 1, "rate": 10, "world": {"max": [30, 10]}, "bodies": crates,
                              "fires": [{"position": [7.5, 5], "radius": 2}]})
        summary = self.summary("s.json", "--until", "fire-out")
        self.assertEqual((summary["frames"], summary["fire_out_time"]), (31, 3))

        self.sward("draw", "s.json", "--frame", 10, "--size", 600, "--show", "fire", "-o", "p.png")
        with Image.open(self.folder / "p.png") as image:
            burnt, burning, unburnt, reach = (image.convert("RGB").getpixel((20 * x, 100)) for x in (5, 10, 25, 12))
        self.assertEqual((burnt, burning, unburnt), ((40, 37, 36), (255, 150, 30), (226, 170, 100)))
        self.assertGreater(min(reach[:2]), reach[2] + 100)

        self.sward("export", "s.json", "--frame", 10, "-o", "m.obj")
        materials = re.findall(r"^usemtl (\w+)", (self.folder / "m.obj").read_text(), re.MULTILINE)
        self.assertEqual(materials[-3:], ["charred", "burning", "body_surface"])
        self.sward("export", "s.json", "--frame", 10, "-o", "m.glb")
        nodes = Glb(self.folder / "m.glb").json["nodes"]
        self.assertEqual([node["extras"].get("fire") for node in nodes if "extras" in node], [2, 1, None])

    def test_brands_are_waited_for_and_written_and_drawn(self):
        self.write("s.json", {"rate": 10, "world": {"max": [60, 20]}, "wind": {"speed": 10},
                              "species": {"s": {"ignition_chance": 1, "burn_time": 0.5, "embers": {"distance": 20}}},
                              "plants": [{"species": "s", "positions": [[5, 10]]}], "fires": [{"count": 1}]})
        many = ("--set", "species.s.embers.rate=20")
        summary = self.summary("s.json", *many, "--until", "fire-out", "--events", "e.jsonl")
        events = [json.loads(line) for line in (self.folder / "e.jsonl").read_text().splitlines()]
        self.assertEqual((events[-1]["type"], events[-1]["table"], events[-1]["frame"]),
                         ("ember_land", "embers", summary["frames"]))

        self.sward("run", "s.json", *many, "--frames", 15, "--every", 15, "--format", "json", "--out", "out")
        brands = json.loads((self.folder / "out/frame_000015.json").read_text())["embers"]
        self.assertGreater(len(brands["id"]), 3)
        self.sward("draw", "s.json", *many, "--frame", 15, "--size", 1200, "-o", "p.png")
        with Image.open(self.folder / "p.png") as image:
            pixel = image.convert("RGB").getpixel((int(20 * brands["x"][-1]), int(20 * brands["z"][-1])))
        self.assertEqual(pixel, (255, 245, 190))

    def test_an_endless_flame_is_waited_for_only_as_long_as_the_scene(self):
        self.write("s.json", {"duration": 2, "fires": [{"position": [0, 0], "interval": 1}]})
        self.assertEqual(self.summary("s.json", "--until", "fire-out")["frames"], 120)

    def test_check_warns_of_a_crowd_that_hardly_ever_catches(self):
        self.write("s.json", {"plants": [{"species": "grass_medium", "count": 5000, "area": {"circle": [0, 0, 0.01]}}],
                              "fires": [{"position": [0, 0]}]})
        self.assertEqual(self.sward("check", "s.json").stderr, "")
        self.assertIn("the fire will be slow to run", self.sward("check", "s.json", "--set", "plants.0.moisture=0.9995").stderr)

    def test_check_warns_of_a_field_that_cannot_carry_fire(self):
        self.assertEqual(self.sward("check", self.write("s.json", SCENE)).stderr, "")
        self.assertRegex(self.sward("check", "s.json", "--set", "plants.0.density=1").stderr,
                         r"^s.json: warning: the field cannot carry fire: .* need 4.512")
