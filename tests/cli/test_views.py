"""Snapshots and traces of a view that drives over tiled plants."""
import numpy
from shell import ShellTest

SCENE = {
    "version": 2,
    "duration": 2,
    "world": {"max": [2000, 2000]},
    "wind": {"speed": 6, "gust": 0.3},
    "plants": [{"mix": {"grass_medium": 3, "flower": 1}, "density": 1, "tile": 16}],
    "views": [{"path": [[0, 500, 500], [2, 600, 540]], "radius": 40}],
}


class Views(ShellTest):
    def test_a_snapshot_has_the_plants_of_the_shown_tiles_and_no_others(self):
        self.sward("run", self.write("s.json", SCENE), "--out", "o", "--every", 60)
        for name, centre in zip(self.files("o"), [(500, 500), (550, 520), (600, 540)], strict=True):
            with numpy.load(self.folder / "o" / name) as frame:
                ids, first_rows = frame["tiles.id"], frame["tiles.first_row"]
                self.assertEqual(len(frame["plants.id"]), 256 * len(ids))
                for tile, first in zip(ids, first_rows):
                    self.assertEqual(sorted(frame["plants.id"][first:first + 256]), list(range(tile, tile + 256)))
                distances = numpy.hypot(frame["plants.x"] - centre[0], frame["plants.z"] - centre[1])
                self.assertAlmostEqual((distances < 40).sum() / (numpy.pi * 40**2), 1, delta=0.03)

    def test_a_trace_of_a_drive_holds_under_rollback_and_notices_another_view(self):
        self.sward("record", self.write("s.json", SCENE))
        self.sward("verify", "s.json", "--rollback")
        near, far = (self.summary("s.json", "--set", f"views.0.radius={radius}") for radius in (40, 60))
        self.assertNotEqual(near["hash"], far["hash"])
        self.assertEqual(near["state_hash"], far["state_hash"])
