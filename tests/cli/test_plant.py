"""The plant command, with its files read by independent parsers."""
import io
import json
import subprocess
from xml.etree import ElementTree

import numpy
from models import Glb, Obj, assimp, validator
from shell import ShellTest

KINDS = {"flower": "stem leaf petal head", "vine": "stem leaf", "bamboo": "stem leaf",
         "grass": "stem leaf head", "tree": "stem leaf", "conifer": "stem leaf"}


class Plant(ShellTest):
    def grow(self, kind, path, *flags):
        return json.loads(self.sward("plant", kind, "-o", path, "--json", *flags).stdout)

    def test_assimp_loads_every_type_with_its_triangles_and_materials(self):
        for kind, parts in KINDS.items():
            triangles = self.grow(kind, f"{kind}.obj", "--lod", 1)["triangles"]
            counted, materials = assimp(self.folder / f"{kind}.obj")
            self.assertEqual(counted, triangles)
            self.assertEqual(materials - {"DefaultMaterial"}, {f"{kind}_{part}" for part in parts.split()})

    def test_the_validator_finds_nothing_in_any_type(self):
        for lod, kind in enumerate(KINDS):
            made = self.grow(kind, "a.glb", "--lod", lod % 3, *["--double-sided"] * (lod % 2))
            faults, info = validator(self.folder / "a.glb")
            self.assertEqual(faults, [])
            self.assertEqual((info["totalVertexCount"], info["totalTriangleCount"], info["materialCount"]),
                             (made["vertices"], made["triangles"], len(KINDS[kind].split())))

    def test_a_mesh_past_16_bit_indices_with_spaces_in_its_name(self):
        flags = "--set", "blades=4000"
        made = self.grow("grass", "my dir/big tuft #1.glb", *flags)
        self.assertGreater(made["vertices"], 70000)
        path = self.folder / "my dir/big tuft #1.glb"
        self.assertEqual(validator(path)[0], [])
        self.assertEqual(assimp(path)[0], made["triangles"])
        self.assertEqual(Glb(path).json["nodes"][0]["name"], "big tuft #1")

        self.grow("grass", "my dir/big tuft #1.obj", *flags)
        self.grow("vine", "my dir/big_tuft__1.obj")
        counted, materials = assimp(path.with_suffix(".obj"))
        self.assertEqual(counted, made["triangles"])
        self.assertEqual(len([name for name in materials if name.startswith("big_tuft__1-")]), 3)

    def test_parts_are_groups(self):
        self.grow("flower", "a.obj", "--set", "petals=3", "--set", "leaves=1", "--set", "segments=2")
        self.assertEqual({face[1] for face in Obj(self.folder / "a.obj").faces},
                         {"stem_0", "stem_1", "leaf_0", "petal_0", "petal_1", "petal_2", "head_0"})

    def test_up_scale_and_height(self):
        self.grow("flower", "a.obj", "--height", 2)
        self.grow("flower", "b.obj", "--height", 2, "--up", "z", "--scale", 100)
        a, b = Obj(self.folder / "a.obj"), Obj(self.folder / "b.obj")
        self.assertAlmostEqual(a.points[:, 1].max(), 2, 5)
        numpy.testing.assert_allclose(b.points, a.points[:, [0, 2, 1]] * [100, -100, 100], atol=1e-4)
        numpy.testing.assert_allclose(b.normals, a.normals[:, [0, 2, 1]] * [1, -1, 1], atol=2e-4)

    def test_back_faces_have_vertices_of_their_own(self):
        self.grow("vine", "a.obj")
        self.grow("vine", "b.obj", "--double-sided")
        one, both = ([face[3] for face in Obj(self.folder / name).faces if face[2].endswith("leaf")]
                     for name in ("a.obj", "b.obj"))
        self.assertEqual(len({frozenset(face) for face in both}), 2 * len(one))
        a, b, c = Obj(self.folder / "b.obj").points[numpy.array(both).T]
        numpy.testing.assert_allclose(numpy.cross(b - a, c - a).sum(0), 0, atol=1e-9)

    def test_count_writes_variants_whose_seeds_count_up(self):
        self.sward("plant", "flower", "--count", 3, "--seed", 7, "-o", "set/rose.obj")
        self.assertEqual([name for name in self.files("set") if name.endswith("obj")],
                         ["rose_000.obj", "rose_001.obj", "rose_002.obj"])
        self.sward("plant", "flower", "--seed", 9, "-o", "rose_002.obj")
        self.assertEqual((self.folder / "rose_002.obj").read_bytes(), (self.folder / "set/rose_002.obj").read_bytes())
        self.assertFalse(numpy.array_equal(*(Obj(self.folder / f"set/rose_00{i}.obj").points for i in (0, 1))))

    def test_what_list_shows_can_be_set(self):
        lines = self.sward("plant", "conifer", "--list").stdout.splitlines()
        listed = json.loads(self.sward("plant", "conifer", "--list", "--json").stdout)
        self.assertEqual(list(listed), [line.split()[0] for line in lines])
        settings = ["=".join(line.split()[:2]) for line in lines]
        self.assertIn("leaf.transform.scale=[1,1,1]", settings)
        self.sward("plant", "tree", "-o", "listed/a.glb", *(f"--set={setting}" for setting in settings))
        self.sward("plant", "tree", "--set", "preset=conifer", "-o", "a.glb")
        self.assertEqual((self.folder / "a.glb").read_bytes(), (self.folder / "listed/a.glb").read_bytes())

    def test_the_bend_weight_is_in_the_second_uv_set(self):
        height = self.grow("bamboo", "a.glb")["height"]
        glb = Glb(self.folder / "a.glb")
        for primitive in glb.json["meshes"][0]["primitives"]:
            share = glb.floats(primitive["attributes"]["POSITION"])[:, 1].clip(0) / height
            numpy.testing.assert_allclose(glb.floats(primitive["attributes"]["TEXCOORD_1"]),
                                          numpy.stack([share ** 2, share], 1), atol=1e-6)

    def test_an_importer_flips_the_second_uv_set_and_leaves_the_third(self):
        height = self.grow("flower", "a.glb")["height"]
        subprocess.run(["assimp", "export", "a.glb", "a.assxml"], cwd=self.folder, check=True, stdout=subprocess.DEVNULL)
        meshes = list(ElementTree.parse(self.folder / "a.assxml").iter("Mesh"))
        self.assertEqual(len(meshes), 4)
        for mesh in meshes:
            points, _, second, third = (numpy.loadtxt(io.StringIO(rows.text)) for rows in [mesh.find("Positions"), *mesh.iter("TextureCoords")])
            share = points[:, 1].clip(0) / height
            numpy.testing.assert_allclose(second, numpy.stack([share ** 2, 1 - share], 1), atol=1e-5)
            numpy.testing.assert_allclose(third, numpy.stack([share, 0 * share + 0.5], 1), atol=1e-5)

    def test_mistakes_are_refused_by_name(self):
        for flags, message in [
                ("flowr -o a.obj", 'did you mean "flower"?'),
                ("flower", "-o FILE.obj or -o FILE.glb"),
                ("flower -o a.glb --up z", "--up applies only to OBJ"),
                ("flower -o a.obj --scale 0", "--scale 0: use a number"),
                ("flower -o a.obj --set leaf_length=0", "leaf_length: 0 is out of range"),
                ("flower -o a.obj --set petls=3", 'did you mean "petals"?'),
                ("vine -o a.obj --set petals=3", 'petals: means nothing for the type "vine"'),
                ("tree -o a.obj --set twigs=100", "levels: with the other counts makes up to")]:
            self.refused(["plant", *flags.split()], message)
        self.assertEqual(self.files(), [])
