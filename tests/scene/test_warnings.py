"""Warnings about lists of plants, rivers and bodies, and the decimal mark of files with tabs."""
import json
import random
import re

from shell import ROOT, ShellTest

SLOPE = {"heights": [[0, 60], [30, 90]]}


def slope_at(x, z):
    return 0.6 * x + 0.3 * z


def rows(point, count=50):
    """A file whose rows are `point` of random places in the default world."""
    draw = random.Random(1).uniform
    return "x,y,z\n" + "".join("%.2f,%.2f,%.2f\n" % point(draw(0, 100), draw(0, 100)) for _ in range(count))


class Warnings(ShellTest):
    def scene(self, content, scene={}, **keys):
        self.write("p.csv", content)
        return self.write("s.json", {"duration": 0, **scene, "plants": [{"file": "p.csv", "species": "vine", **keys}]})

    def warnings(self, scene):
        lines = self.sward("run", scene).stderr.splitlines()
        self.assertEqual(self.sward("check", scene).stderr.splitlines(), lines)
        matches = [re.fullmatch(r"s\.json(?::(\d+:\d+: )|: )warning: ((?!s\.json).*)", line) for line in lines]
        self.assertNotIn(None, matches, lines)
        return "\n".join((match[1] or "") + match[2] for match in matches)

    def first_x(self, scene):
        self.sward("run", scene, "--out", "o", "--format", "json")
        return json.loads((self.folder / "o/frame_000000.json").read_text())["plants"]["x"][0]

    def test_a_doubtful_point_is_a_warning_in_version_1_and_an_error_in_version_2(self):
        for delimiter in "\t|":
            content, wide = "x;z\n1.234;20\n".replace(";", delimiter), {"world": {"max": [2000, 100]}}
            cause = "p.csv:2:1: no number shows whether '.' marks decimals or thousands"
            for version, keys in (1, {}), (1, {"decimal": "auto"}), (2, {"strict_decimal": False}):
                scene = self.scene(content, {**wide, "version": version}, **keys)
                self.assertIn(cause, self.warnings(scene))
                self.assertAlmostEqual(self.first_x(scene), 1.234, 6)
            self.refused(["run", self.scene(content, {"version": 2})], cause)
            self.refused(["run", self.scene(content, strict_decimal=True)], cause)
            for version in 1, 2:
                for decimal, x in ("point", 1.234), ("comma", 1234):
                    scene = self.scene(content, {**wide, "version": version}, decimal=decimal)
                    self.assertEqual(self.warnings(scene), "")
                    self.assertAlmostEqual(self.first_x(scene), x, 6)

    def test_a_settled_decimal_mark_is_quiet(self):
        for content in "x\tz\n1.234\t2.5\n", "x\tz\n0.125\t1.234\n", "x\tz\n1,234\t0,5\n", "x\tz\n1\t2\n", "x,z\n1.234,2\n":
            for version in 1, 2:
                self.assertEqual(self.warnings(self.scene(content, {"version": version})), "")

    def test_plants_outside_the_world_get_one_warning_at_the_first(self):
        self.assertRegex(self.warnings(self.scene("x,z\n0,100\n\n5,-1\n" + "101,5\n" * 500)),
                         r"^p.csv:4:1: this plant is outside the world, .*\[100, 100\] \(501 of the 502 listed\).*$")
        self.assertEqual(self.warnings(self.scene("x,z\n0,10000\n", unit=0.01)), "")
        self.assertEqual(self.warnings(self.scene("x,z\n0.1,0.7\n", {"world": {"min": [0.1, 0.1], "max": [0.7, 0.7]}})), "")
        for step, warning in (40, "^$"), (41, "or a copy of it"), (-11, "or a copy of it"):
            self.assertRegex(self.warnings(self.scene("x,z\n20,20\n", repeat={"count": [1, 1, 3], "step": [0, 0, step]})), warning)
        self.write("s.json", '{"duration": 0, "plants": [{"species": "vine", "positions": [[1, 1],\n[1, 0, 200]]}]}')
        self.assertRegex(self.warnings("s.json"), r"^2:1: plants\[0\].positions\[1\]: this plant is outside the world")

    def test_a_scene_on_standard_input_is_named_once(self):
        scene = '{"plants": [{"species": "vine", "positions": [[1, 200]]}]}'
        self.assertRegex(self.sward("check", "-", input=scene).stderr, r"^<stdin>:1:47: warning: plants\[0\]")

    def test_swapped_axes_are_warned_of_until_they_are_given(self):
        for point, scene, axes in [
            (lambda x, z: (x, z, 0), {}, ["x", "z", "y"]),
            (lambda x, z: (x, -z, x / 50), {}, ["x", "z", "-y"]),
            (lambda x, z: (x, -z, 350 + x / 20), {}, ["x", "z", "-y"]),
            (lambda x, z: (x, -z, slope_at(x, z)), {"terrain": SLOPE}, ["x", "z", "-y"]),
            (lambda x, z: (x / 10, z / 10, 0), {}, ["x", "z", "y"]),
        ]:
            self.assertRegex(self.warnings(self.scene(rows(point), scene)), r"(?m)^1:\d+: plants\[0\].file: y and z look swapped in p.csv")
            self.assertEqual(self.warnings(self.scene(rows(point), scene, axes=axes)), "")
        self.assertIn('check the entry\'s "axes"', self.warnings(self.scene(rows(lambda x, z: (x, 0, z)), axes=["x", "z", "y"])))

    def test_good_files_are_quiet(self):
        for name, point, scene in [
            ("hills that the scene leaves out", lambda x, z: (x, x / 5, z), {}),
            ("a hedge up a slope", lambda x, z: (x, slope_at(x, 0), 0), {"terrain": SLOPE}),
            ("a roof", lambda x, z: (x, 9, z / 100), {}),
            ("vines on a wall", lambda x, z: (x, z / 8, 30), {}),
            ("a plateau", lambda x, z: (x, 350 + z / 20, z), {}),
        ]:
            self.assertEqual(self.warnings(self.scene(rows(point), scene)), "", name)
        self.assertEqual(self.warnings(self.scene("x,y,z\n1,,0\n2,,0\n3,0,0\n4,,0\n")), "")
        self.assertEqual(self.warnings(self.scene((ROOT / "fixtures/stored/1.0/frame_000030.plants.csv").read_text()
                                                  .replace("species", "kind", 1))), "")

    def test_a_column_that_is_nearly_a_known_one_is_named(self):
        for heading, known in ("scael", "scale"), ("SCAEL", "scale"), ("yaw (deg)", "yaw"), ("Y [m]", "y"), ("specie", "species"):
            self.assertEqual(self.warnings(self.scene(f"# x,z,{heading}\n1,2,3\n")),
                             f'p.csv:1:7: the column "{heading}" is ignored; did you mean "{known}"?')
        self.assertEqual(self.warnings(self.scene("x,z,scale,scaled,id,n,state,row,,name\n1,2,3\n")), "")

    def test_a_file_without_rows_is_named(self):
        self.assertIn("p.csv:2:1: no rows follow this header", self.warnings(self.scene("Plants\nx,z\n,\n")))

    def test_a_river_that_is_listed_from_its_mouth_is_named(self):
        def river(points):
            rivers = [{"from": [90, 5], "to": [99, 5]}, {"points": points}]
            return self.write("s.json", {"version": 2, "duration": 0, "terrain": SLOPE, "rivers": rivers})
        points = [[10, 0], [20, 50], [10, 100]]
        self.assertIn("rivers[1].points: end on higher ground than they start", self.warnings(river(points)))
        self.assertEqual(self.warnings(river(points[::-1])), "")

    def test_check_names_a_body_that_is_under_the_ground(self):
        points = [[0, 0, 0], [4, 0, 0], [0, 0, 4], [0, 2, 0]]
        for body in ({"shape": "sphere", "radius": 1}, {"shape": "box", "size": [1, 1, 1]}, {"shape": "hull", "points": points},
                     {"shape": "mesh", "points": points, "triangles": [[0, 1, 3], [0, 2, 3]]}):
            for y, expected in (0, "s.json: warning: body 1 is under the ground, which is at y = 10 there"), (9.8, ""):
                bodies = [{**body, "position": [20, 20]}, {**body, "position": [50, y, 50]}]
                self.write("s.json", {"terrain": {"heights": [[10, 10], [10, 10]]}, "bodies": bodies})
                self.assertEqual(self.sward("check", "s.json").stderr.split(";")[0], expected)

    def test_many_entries_and_many_runs_do_not_flood(self):
        self.write("p.csv", "x,z,scael\n1,2,3\n")
        self.write("s.json", {"duration": 0, "plants": [{"species": "vine", "file": "p.csv"}] * 300})
        lines = self.warnings("s.json").splitlines()
        self.assertEqual((len(lines), lines[-1]), (11, "290 more warnings are not shown"))
        batch = self.sward("batch", self.scene("x,z,scael\n1,2,3\n"), "--seeds", "1..9", "--out", "b")
        self.assertEqual(batch.stderr.count("scael"), 1)
