"""export --posed writes a GLB that shows what the OBJ does."""
import resource

import numpy
from models import Glb, Obj, assimp, validator
from shell import SANITIZED, ShellTest, limited

# On a slope, in a wind: plants that are broken, cut, burning, burnt out and felled, and a crate on fire.
EVENTFUL = {
    "version": 2, "duration": 2, "world": {"max": [40, 40]}, "terrain": {"heights": [[0, 4], [2, 6]]},
    "wind": {"speed": 9, "direction": 30},
    "species": {"cane": {"base": "bamboo", "break_shock": 0.1}, "oak": {"base": "tree", "fall_as_body": True},
                "reed": {"base": "grass_large", "ignition_chance": 1, "burn_time": 3},
                "tinder": {"base": "flower", "ignition_chance": 1, "burn_time": 0.5}},
    "plants": [{"species": "cane", "positions": [[5, 5], [5, 15], [30, 5]]}, {"species": "oak", "positions": [[20, 20]]},
               {"species": "reed", "positions": [[5, 30], [35, 35], [30, 5.2]]}, {"species": "tinder", "positions": [[5.2, 30], [30, 30]]}],
    "bodies": [{"shape": "box", "size": [1, 1, 1], "position": [5, 31], "fuel": {"burn_time": 9, "ignition_chance": 1}},
               {"shape": "box", "size": [1, 1, 1], "position": [15, 35]}],
    "explosions": [{"position": [4.5, 4]}, {"position": [4, 15], "time": 1.8}],
    "cutters": [{"position": [19.7, 20], "radius": 0.5, "end": 0.1}, {"position": [30, 5], "radius": 1}],
    "fires": [{"position": [5, 30], "radius": 1.5}],
}


class Posed(ShellTest):
    def export(self, name, *flags):
        self.sward("export", self.write("s.json", EVENTFUL), "--lod", 2, "-o", name, *flags)
        return self.folder / name

    def test_every_triangle_is_where_the_obj_has_it_and_of_the_same_material(self):
        for flags in [], ["--texture-size", 32]:
            obj, glb = Obj(self.export("a.obj", *flags)), Glb(self.export("a.glb", "--posed", *flags))
            self.assertEqual(validator(self.folder / "a.glb")[0], [])
            self.assertEqual(assimp(self.folder / "a.glb")[0], len(obj.faces))
            points, normals, materials = [], [], []
            for node in glb.json["nodes"]:
                mesh, primitives = glb.placed_mesh(node), glb.json["meshes"][node["mesh"]]["primitives"]
                points.append(mesh.points[mesh.triangles])
                normals.append(mesh.normals[mesh.triangles])
                materials += [glb.json["materials"][primitives[section]["material"]]["name"] for section in mesh.sections]
            corners = [face[3] for face in obj.faces]
            self.assertEqual(materials, [face[2] for face in obj.faces])
            numpy.testing.assert_allclose(numpy.concatenate(points), obj.points[corners], atol=1e-4)
            numpy.testing.assert_allclose(numpy.concatenate(normals), obj.normals[corners], atol=1e-4)

    def test_the_scene_has_every_kind_of_pose_and_what_has_burnt_away_has_no_node(self):
        rest, posed = ([node["extras"] for node in Glb(self.export("a.glb", *flags)).json["nodes"][1:]] for flags in ([], ["--posed"]))
        self.assertEqual(posed, [extras for extras in rest if extras.get("dissolve") != 1])
        self.assertLess(len(posed), len(rest))
        for kind in (lambda it: 0 < it.get("fall", 0) < 1, lambda it: it.get("fall") == 1, lambda it: it.get("dissolve", 0) > 0,
                     lambda it: it.get("state") == 4, lambda it: "body" in it, lambda it: it["table"] == "bodies" and "fire" in it):
            self.assertTrue(any(map(kind, posed)))

    def test_more_than_4_gib_is_refused(self):
        self.refused(["export", self.fixture("meadow"), "--frame", 0, "--posed", "-o", "a.glb"],
                     "a.glb: would be over the 4 GiB that a GLB can hold; export a smaller area or a coarser level")
        self.assertEqual(self.files(), ["meadow.json", "meadow.trace"])

    if not SANITIZED:  # the sanitizers need a vast address space
        def test_memory_does_not_grow_with_the_file(self):
            cap = 32 << 20
            self.sward("export", "-", "--frame", 0, "--threads", 1, "--posed", "-o", "a.glb",
                       input='{"plants": [{"species": "grass_medium", "count": 12000}]}', **limited(resource.RLIMIT_AS, cap))
            self.assertGreater((self.folder / "a.glb").stat().st_size, 3 * cap)
