"""Plant ids of 2^31 and more, in what the command line writes and reads back."""
import csv
import json

import numpy
from shell import ShellTest

# The grass takes the first 4,096,000,000 ids. A shot hits the one oak, which is then felled.
SCENE = {
    "version": 2,
    "world": {"max": [32000, 32000]},
    "species": {"oak": {"base": "tree", "fall_as_body": True}},
    "plants": [{"species": "grass_medium", "density": 4, "tile": 100},
               {"species": "oak", "positions": [[70, 10]]}],
    "projectiles": [{"position": [60, 10], "above": 1.5, "velocity": [100, 0, 0], "gravity_scale": 0}],
    "cutters": [{"position": [69.7, 10], "start": 0.2, "end": 0.3, "species": "oak"}],
}
OAK = 4_096_000_000


class LargePlantIds(ShellTest):
    def test_every_format_names_the_plant(self):
        (self.folder / "scene.json").write_text(json.dumps(SCENE))
        for form in "json", "csv", "npz":
            self.sward("run", "scene.json", "--frames", 30, "--every", 30, "--format", form, "--out", form,
                       "--events", "e.jsonl")
        events = [json.loads(line) for line in (self.folder / "e.jsonl").read_text().splitlines()]
        self.assertEqual([event["other_id"] for event in events if event["type"] == "hit"], [OAK])
        self.assertEqual([event["id"] for event in events if event["type"] == "cut"], [OAK])

        frame = json.loads((self.folder / "json/frame_000030.json").read_text())
        self.assertEqual(frame["bodies"]["plant"], [OAK])
        with open(self.folder / "csv/frame_000030.bodies.csv") as table:
            self.assertEqual([int(row["plant"]) for row in csv.DictReader(table)], [OAK])
        with numpy.load(self.folder / "npz/frame_000030.npz") as arrays:
            self.assertEqual(arrays["bodies.plant"].view(numpy.uint32).tolist(), [OAK])
        self.sward("diff", "json/frame_000030.json", "npz/frame_000030.npz")
