"""Input just past a stated limit, and far past it, is refused in little time and memory."""
import resource

import numpy

from shell import SANITIZED, ShellTest

PRAIRIE = {"world": {"max": [16000, 16000]}, "plants": [{"species": "flower", "density": 4, "tile": 32}]}


def set_limits():
    resource.setrlimit(resource.RLIMIT_AS, (400 << 20, 400 << 20))
    resource.setrlimit(resource.RLIMIT_CPU, (10, 10))


# A run that did the work before refusing it would be stopped by these.
CAPS = {} if SANITIZED else {"preexec_fn": set_limits}


def planted(**keys):
    return {"plants": [{"species": "flower", "count": 1, **keys}]}


def meshed(file):
    return {"bodies": [{"shape": "mesh", "file": file, "position": [0, 0]}]}


class Limits(ShellTest):
    def over(self, scene, message):
        self.scene_refused({"version": 2, "duration": 0.1, **scene}, message, **CAPS)

    def empty_file(self, name, size):
        with open(self.folder / name, "wb") as file:
            file.truncate(size)
        return name

    def test_rasters(self):
        for side in 4098, 900000:
            self.write("m.asc", f"ncols {side}\nnrows {side}\nxllcorner 0\nyllcorner 0\ncellsize 1\n1 2")
            self.over(planted(area={"mask": {"file": "m.asc"}}),
                      f"m.asc:6:1: the grid has {side} x {side} cells, which is more than 4097 x 4097")
        self.over({"terrain": {"file": self.empty_file("h.raw", 4098 * 4098), "format": "u8", "height": 5}},
                  "terrain.file: h.raw: has 16793604 heights, which is more than 4097 x 4097")

    def test_sizes_of_files(self):
        for excess in 1, 1 << 33:
            self.over({"terrain": {"file": self.empty_file("h.raw", (512 << 20) + excess), "height": 5}},
                      "terrain.file: h.raw: is larger than the limit of 512 MiB")
            self.over(meshed(self.empty_file("m.obj", (1 << 30) + excess)),
                      "bodies[0].file: m.obj: is larger than the limit of 1024 MiB")
            self.refused(["batch", self.write("s.json", {}), "--out", "out",
                          "--runs", self.empty_file("runs.csv", (64 << 20) + excess)],
                         "runs.csv: is larger than the limit of 64 MiB", **CAPS)

    def test_triangles_are_counted_before_any_is_made(self):
        self.write("m.obj", "v 0 0 0\nv 1 0 0\nv 0 0 1\n" + ("f" + " 1 2 3" * 1334 + "\n") * 1001)
        self.over(meshed("m.obj"), "m.obj:1004:1: there are over 4000000 triangles")

    def test_lists(self):
        for times in 1, 5:
            thousand, ten_thousand = 1000 * times + 1, 10000 * times + 1
            self.over({"lakes": [{"position": [5, 5], "level": 3}] * thousand}, "lakes: would exceed the limit of 1000")
            self.over({"rivers": [{"count": 1}] * thousand}, "rivers[1000]: would exceed the limit of 1000 rivers")
            self.over({"rivers": [{"points": [[5, 5], [9, 9]] * ten_thousand}]}, "or 20000 segments in all")
            self.over({"plants": [{"count": 1, "mix": {f"s{i}": 1 for i in range(thousand)}}]},
                      "plants[0].mix: has more than 1000 species")
            self.over(planted(area={"line": [[i, 0] for i in range(ten_thousand)], "width": 1}),
                      f"plants[0].area.line: needs from 2 to 10000 points, and has {ten_thousand}")
            self.over(planted(exclude=[{"circle": [1, 1, 1]}] * ten_thousand),
                      f"plants[0].exclude: has {ten_thousand} entries, over the limit of 10000")
            self.over(planted(area={"mask": {"file": "m.asc", "values": list(range(256 * times + 1))}}),
                      "expected a list of 1 to 256 codes")

    def test_copies(self):
        for count in [101, 1, 9901], [10**6] * 3:
            for key in "cutters", "views":
                self.over({key: [{"position": [0, 0], "repeat": {"count": count, "step": [0, 0, 0]}}]},
                          f"{key}[0].repeat.count: makes")
        for count in 9901, 10**6:
            self.over({"fires": [{"count": count, "repeat": {"count": [101, 1, 1]}}]},
                      "fires[0].count: with repeat, makes more than 1000000 fires")

    def test_solid_shelters(self):
        for size in 10001, 100000:
            self.over({"shelters": [{"shape": "box", "size": [size, 1, 1], "position": [0, 0], "solid": True}]},
                      "shelters[0].solid: needs a shelter of at most 10000 m")

    def test_shores(self):
        islands = numpy.zeros((1651, 1651), numpy.uint8)
        islands[1::2, 1::2] = 255
        self.over({"world": {"max": [1650, 1650]}, "lakes": [{"position": [0, 0], "level": 1}],
                   "terrain": {"file": self.write("h.raw", islands.tobytes()), "format": "u8", "height": 2}},
                  "lakes: have shores of more than 4000000 segments")

    def test_reach_over_tiles(self):
        for radius in 2900, 100000:
            for key, message in (("cutters", "the cutter at [8000, 8000] reaches"),
                                 ("fires", "the flame at [8000, 8000] reaches"), ("views", "the views could show")):
                self.over({**PRAIRIE, key: [{"position": [8000, 8000], "radius": radius}]}, message)

    def test_check_samples_a_wide_spread_radius(self):
        scene = {**PRAIRIE, "species": {"flower": {"spread_speed": 1, "spread_radius": 100000}},
                 "fires": [{"position": [9, 9]}]}
        self.assertIn("the fire will be slow to run", self.sward("check", self.write("s.json", scene), **CAPS).stderr)

    def test_exports(self):
        for side in 2300, 16000:
            self.refused(["export", self.write("s.json", PRAIRIE), "--area", f"0,0,{side},{side}", "-o", "a.glb"],
                         "an export takes at most 20 million", **CAPS)

    def test_parts_of_a_plant(self):
        for levels in 2, 6:
            self.refused(["plant", "tree", "--set", f"levels={levels}", "--set", "branches=1000", "--set", "twigs=100",
                          "-o", "a.glb"], "parts, over the limit of 400000", **CAPS)
