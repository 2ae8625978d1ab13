"""Textures beside an OBJ and inside a GLB, read by Pillow, assimp and the Khronos validator."""
import re
import subprocess

import numpy
from models import Glb, Obj, validator
from PIL import Image
from shell import ShellTest

SMALL = "--textures", "--texture-size", 64
SCENE = {"version": 2, "duration": 1, "species": {"reed": {"base": "bamboo", "ignition_chance": 1, "burn_time": 4}},
         "plants": [{"species": "reed", "positions": [[5 * i, 5] for i in range(1, 9)]}, {"species": "flower", "count": 9}],
         "fires": [{"position": [5, 5]}], "cutters": [{"position": [10, 5]}]}


def opaque_points(points, uvs, alpha):
    """Scatters points over triangles, and returns those that are drawn. `uvs` count from the image's top left."""
    weights = numpy.random.default_rng(1).dirichlet([1, 1, 1], 200)
    columns, rows = ((weights @ uvs).reshape(-1, 2) * alpha.shape[::-1]).astype(int).T
    return (weights @ points).reshape(-1, 3)[alpha[rows, columns] >= 128]


class Textures(ShellTest):
    def export(self, name, *flags, scene=SCENE):
        self.sward("export", self.write("s.json", scene), "--lod", 2, *SMALL, "-o", name, *flags)
        return self.folder / name

    def pixels(self, name):
        with Image.open(self.folder / name) as image:
            return numpy.array(image)

    def test_a_chain_of_levels_is_valid_down_to_its_billboard(self):
        self.sward("plant", "conifer", "--triangles", 900, "--lods", *SMALL, "-o", "fir.glb")
        self.assertGreaterEqual(len(self.files()), 3)
        for name in self.files():
            faults, info = validator(self.folder / name)
            self.assertEqual((faults, info["hasTextures"]), ([], True), name)

    def test_a_world_has_each_species_textures_once_and_the_same_in_both_formats(self):
        glb = Glb(self.export("a.glb"))
        self.assertEqual(validator(self.folder / "a.glb")[0], [])
        names = [image["name"] for image in glb.json["images"]]
        self.assertEqual(sorted(names), ["flower_leaf", "flower_petal", "flower_stem", "reed_leaf", "reed_stem"])
        self.assertGreater(len(glb.json["meshes"]), 6)

        self.export("out/a.obj")
        masks = [f"{name}_mask" for name in names if not name.endswith("stem")]
        self.assertEqual(self.files("out"), sorted(["a.mtl", "a.obj", *(f"a_{name}.png" for name in names + masks)]))
        for index, name in enumerate(names):
            numpy.testing.assert_array_equal(glb.image(index), self.pixels(f"out/a_{name}.png"))

        for material in glb.json["materials"]:
            if material["name"] in names:
                texture = glb.json["textures"][material["pbrMetallicRoughness"]["baseColorTexture"]["index"]]
                self.assertEqual((names[texture["source"]], material.get("alphaMode"), glb.json["samplers"][texture["sampler"]]["wrapT"]),
                                 (material["name"], *((None, 10497) if material["name"].endswith("stem") else ("MASK", 33071))))

    def test_a_billboard_stands_upright_in_both_formats(self):
        for name in "a.glb", "a.obj":
            self.sward("plant", "conifer", "--billboard", "--height", 10, *SMALL, "-o", name)
        glb, obj = Glb(self.folder / "a.glb"), Obj(self.folder / "a.obj")
        mesh, corners = glb.mesh(glb.json["nodes"][0]), [face[3] for face in obj.faces]
        uvs = glb.floats(glb.json["meshes"][0]["primitives"][0]["attributes"]["TEXCOORD_0"])
        from_top = obj.uvs[corners] * [1, -1] + [0, 1]
        for drawn in (opaque_points(mesh.points[mesh.triangles], uvs[mesh.triangles], glb.image(0)[:, :, 3]),
                      *(opaque_points(obj.points[corners], from_top, mask) for mask in self.pixels("a_billboard_mask.png").transpose(2, 0, 1))):
            radii = numpy.hypot(drawn[:, 0], drawn[:, 2])
            self.assertLess(radii[drawn[:, 1] > 8].max(), 0.5 * radii[drawn[:, 1] < 5].max())

    def test_a_burning_card_keeps_its_outline(self):
        obj, glb = Obj(self.export("a.obj")), Glb(self.export("a.glb", "--posed"))
        self.assertLessEqual({"burning", "reed_leaf_burning"}, {face[2] for face in obj.faces})
        for state in "burning", "charred":
            self.assertRegex((self.folder / "a.mtl").read_text(), rf"newmtl reed_leaf_{state}\n(.+\n)*map_d a_reed_leaf_mask.png\n")
            material = next(material for material in glb.json["materials"] if material["name"] == f"reed_leaf_{state}")
            image = glb.json["images"][material["pbrMetallicRoughness"]["baseColorTexture"]["index"]]
            self.assertEqual((material["alphaMode"], image["name"]), ("MASK", "reed_leaf"))

    def test_assimp_finds_the_textures_whatever_the_names(self):
        scene = {"duration": 0, "species": {"../my fern: 2?": {"base": "vine"}}, "plants": [{"species": "../my fern: 2?", "count": 1}]}
        listing = subprocess.check_output(["assimp", "info", self.export("out/-a b.obj", scene=scene)], text=True)
        found = re.findall(r"^    '(.*\.png)'$", listing, re.M)
        self.assertEqual(sorted(found), [name for name in self.files("out") if name.endswith(".png")])
        self.assertEqual([bool(re.fullmatch(r"\w[\w.-]+", name)) for name in found], [True] * 3)

        glb = Glb(self.export("b.glb", scene=scene))
        subprocess.run(["assimp", "extract", "b.glb"], cwd=self.folder, check=True, stdout=subprocess.DEVNULL)
        for index in 0, 1:
            numpy.testing.assert_array_equal(self.pixels(f"b_img{index}.png"), glb.image(index))

    def test_if_one_file_cannot_be_written_none_is(self):
        (self.folder / "out/a_flower_petal.png").mkdir(parents=True)
        self.refused(["export", self.write("s.json", SCENE), *SMALL, "-o", "out/a.obj"], "a_flower_petal.png: cannot be written", status=3)
        self.assertEqual(self.files("out"), ["a_flower_petal.png"])
