"""The example shader poses plants as an OBJ has them. It is run as C++, over GLM's vectors."""
import ctypes
import re
import subprocess

import numpy
from models import Glb, Obj
from shell import ROOT, ShellTest

EXAMPLES = ROOT / "docs/examples"
ENTRY_POINTS = """
extern "C" void pose(vec3 *p, vec3 *n, int count, const float *a) {
    for (int i = 0; i < count; i++)
        poseVertex(p[i], n[i], vec4(a[0], a[1], a[2], a[3]), a[4], a[5], vec2(a[6], a[7]), a[8], a[9]);
}
extern "C" bool is_cut(float y, float stubble) { return isCutOff(y, stubble); }
extern "C" bool is_burnt(float height, int triangle, bool is_stem, float dissolve) {
    return isDissolved(height, dissolveNoise(triangle), is_stem, dissolve);
}
"""
SLOPE = 0.25


def pointer(array):
    return array.ctypes.data_as(ctypes.c_void_p)


class Shader(ShellTest):
    def load_shader(self):
        source = re.sub(r"inout (\w+)", r"\1 &", (EXAMPLES / "pose.glsl").read_text()).replace("highp ", "")
        source = re.sub(r"\b(\d+\.\d+|1e-\d+)", r"\1f", source)
        self.write("pose.cpp", f"#include <glm/glm.hpp>\nusing namespace glm;\n{source}{ENTRY_POINTS}")
        subprocess.run(["c++", "-shared", "-fPIC", "pose.cpp", "-o", "pose.so"], cwd=self.folder, check=True)
        self.shader = ctypes.CDLL(self.folder / "pose.so")
        self.shader.is_cut.restype = self.shader.is_burnt.restype = ctypes.c_bool

    def export(self, species, frame, **scene):
        """Returns one plant's node and rest mesh from a GLB, and the same frame as an OBJ."""
        self.write("s.json", {"version": 2, "world": {"max": [40, 40]}, "species": {"it": species}, **scene,
                              "plants": [{"species": "it", "positions": [[20, 20]], "scale": 1.5}]})
        for name in "a.glb", "a.obj":
            self.sward("export", "s.json", "--frame", frame, "--lod", 2, "-o", name)
        glb = Glb(self.folder / "a.glb")
        node = glb.json["nodes"][-1]
        return node, glb.mesh(node), Obj(self.folder / "a.obj")

    def pose(self, node, mesh, slope=0):
        points, normals, extras = mesh.points.copy(), mesh.normals.copy(), node["extras"]
        arguments = numpy.float32([*node["rotation"], node["scale"][0], extras["height"], *extras["bend"],
                                   extras["fall"], slope])
        self.shader.pose(pointer(points), pointer(normals), len(points), pointer(arguments))
        return points + node["translation"], normals

    def assert_posed_alike(self, node, mesh, obj, slope=0):
        # An export lowers the foot of a stem into a slope, and raises it again as the plant falls.
        compared = mesh.points[:, 1] > 0
        points, normals = self.pose(node, mesh, slope)
        numpy.testing.assert_allclose(points[compared], obj.points[-len(points):][compared], atol=5e-4)
        numpy.testing.assert_allclose(normals[compared], obj.normals[-len(points):][compared], atol=2e-3)

    def check_bend(self):
        bends = []
        for speed in 3, 30:
            node, mesh, obj = self.export({"base": "flower"}, 90, wind={"speed": speed, "direction": 60})
            bends.append(numpy.hypot(*node["extras"]["bend"]))
            self.assert_posed_alike(node, mesh, obj)
        self.assertTrue(0 < bends[0] < 0.5 < bends[1], bends)

    def check_fall(self):
        for frame, least, most in (12, 0.01, 0.9), (180, 1, 1):
            node, mesh, obj = self.export({"base": "bamboo", "break_shock": 0.1}, frame, explosions=[{"position": [19, 19.5]}],
                                          terrain={"heights": [[0, 40 * SLOPE], [0, 40 * SLOPE]]})
            self.assertTrue(least <= node["extras"]["fall"] <= most, node)
            bend = node["extras"]["bend"]
            self.assert_posed_alike(node, mesh, obj, SLOPE * bend[0] / numpy.hypot(*bend))

    def check_fallen_body(self):
        node, mesh, obj = self.export({"base": "tree", "fall_as_body": True}, 120,
                                      cutters=[{"position": [19.7, 20], "radius": 0.5, "end": 0.1}])
        self.assertIn("body", node["extras"])
        self.assert_posed_alike(node, mesh, obj)

    def check_dissolve(self):
        node, mesh, obj = self.export({"base": "bamboo", "ignition_chance": 1, "burn_time": 4}, 120, fires=[{"position": [20, 20]}])
        heights = mesh.points[mesh.triangles, 1].mean(axis=1) / node["extras"]["height"]
        kept = [not self.shader.is_burnt(ctypes.c_float(height), triangle, bool(mesh.sections[triangle] == 0),
                                         ctypes.c_float(node["extras"]["dissolve"]))
                for triangle, height in enumerate(heights)]
        self.assertTrue(0.1 < numpy.mean(kept) < 0.9)
        numpy.testing.assert_allclose(self.pose(node, mesh)[0][mesh.triangles[kept]],
                                      obj.points[[face[3] for face in obj.faces if face[0] == "it"]], atol=5e-4)

    def check_stubble(self):
        species = {"base": "grass_large", "height": 1}
        whole, stubble = (self.export(species, frame, cutters=[{"position": [20, 20], "start": 0.1}])[1].points for frame in (0, 30))
        left = {tuple(point) for point in stubble}
        is_cut = [self.shader.is_cut(ctypes.c_float(1.5 * point[1]), ctypes.c_float(1.5 * 0.15)) for point in whole]
        self.assertEqual(is_cut, [tuple(point) not in left for point in whole])
        self.assertEqual(set(is_cut), {False, True})

    def test_it_bends_topples_burns_and_cuts_as_the_library_does(self):
        self.load_shader()
        for check in self.check_bend, self.check_fall, self.check_fallen_body, self.check_dissolve, self.check_stubble:
            with self.subTest(check.__name__):
                check()

    def test_it_compiles_for_opengl_vulkan_and_webgl(self):
        webgl = f"#version 300 es\nprecision highp float;\n{(EXAMPLES / 'pose.glsl').read_text()}void main() {{}}\n"
        for arguments in (*(["--target-env", target, "-l", EXAMPLES / "bend.vert", EXAMPLES / "bend.frag"]
                            for target in ("opengl", "vulkan1.0")),
                          [self.write("webgl.vert", webgl), self.write("webgl.frag", webgl)]):
            result = subprocess.run(["glslangValidator", *arguments], cwd=self.folder, capture_output=True, text=True)
            self.assertEqual(result.returncode, 0, result.stdout)
