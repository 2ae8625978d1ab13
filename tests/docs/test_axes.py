"""Applies the formulas in the engine guide's table of axes to what a run gives."""
import re

import numpy
from numpy.testing import assert_allclose

from shell import ROOT, ShellTest

UP = {"Unity": (0, 1, 0), "Unreal": (0, 0, 1), "Godot": (0, 1, 0)}
YAW, HEADING = 25, 110


def rotated(vector, quaternion):
    """All three engines rotate with this formula, whichever their hand."""
    axis, w = numpy.array(quaternion[:3]), quaternion[3]
    return vector + 2 * numpy.cross(axis, numpy.cross(axis, vector) + w * numpy.array(vector))


def turn(axis, degrees):
    half = numpy.radians(degrees) / 2
    return (*numpy.sin(half) * numpy.array(axis), numpy.cos(half))


def formula(engine, row):
    """The cell of the table in that engine's column and the row that starts so, as a function."""
    line = re.search(rf"^\| {row}.*", (ROOT / "docs/engines.md").read_text(), re.M)[0]
    cell = line.split("|")[2 + list(UP).index(engine)].strip(" `")
    return lambda *vector, **angles: numpy.array(eval(cell, dict(zip("xyzw", vector)) | angles))


class Axes(ShellTest):
    def setUp(self):
        super().setUp()
        box = {"shape": "box", "size": [1, 2, 3], "position": [50, 50, 50]}
        scene = {"wind": {"speed": 5, "direction": HEADING}, "probes": [{"position": [9, 9, 9]}],
                 "bodies": [box | {"yaw": YAW, "mass": 0}, box | {"spin": [100, 200, 300], "position": [20, 50, 20]}]}
        self.sward("run", self.write("s.json", scene), "--frames", 10, "--out", "out")
        frame = numpy.load(self.folder / "out/frame_000010.npz")
        self.yawed, self.tumbled = numpy.transpose([frame[f"bodies.q{axis}"] for axis in "xyzw"])
        self.wind = numpy.array([frame[f"probes.wind_{axis}"][0] for axis in "xyz"])

    def test_positions_undo_the_conversions_of_the_level_guide(self):
        for engine in UP:
            cell = re.search(rf"^\| \[{engine}\]\S* \| (.*?) \|", (ROOT / "docs/levels.md").read_text(), re.M)[1]
            point = dict(zip("xyz", formula(engine, "A position")(1, 2, 3)))
            back = eval(re.sub(r"\(.*\)", r"array(\g<0>)", cell), point | {"array": numpy.array})
            assert_allclose(back, (1, 2, 3), err_msg=engine)

    def test_a_converted_rotation_puts_a_converted_corner_in_its_place(self):
        corner = numpy.array([0.5, 1, 1.5])
        for engine in UP:
            position = formula(engine, "A position")
            for quaternion, converted in [(self.tumbled, formula(engine, "A quaternion")(*self.tumbled)),
                                          (self.yawed, turn(UP[engine], formula(engine, "A `yaw`")(yaw=YAW)))]:
                assert_allclose(rotated(position(*corner), converted), position(*rotated(corner, quaternion)),
                                rtol=1e-4, err_msg=engine)

    def test_a_converted_heading_faces_down_the_wind(self):
        for engine in UP:
            wind = formula(engine, "A position")(*self.wind)
            facing = turn(UP[engine], formula(engine, "A heading")(heading=HEADING))
            assert_allclose(rotated(formula(engine, "The forward axis")(), facing), wind / numpy.linalg.norm(wind),
                            atol=1e-5, err_msg=engine)
