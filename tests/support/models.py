"""Reads exported OBJ and GLB files: with strict parsers of our own, with assimp, and with the Khronos validator."""
import io
import json
import re
import struct
import subprocess
from collections import namedtuple

import numpy
from PIL import Image
from shell import BUILD

VALIDATE = """
const bytes = new Uint8Array(require("fs").readFileSync(process.argv[2]));
require(process.argv[1]).validateBytes(bytes).then(report => console.log(JSON.stringify(report)));
"""

Mesh = namedtuple("Mesh", "points normals triangles sections")


class Obj:
    """A parsed OBJ file. Each of `faces` is (object, group, material, three indices into `points`)."""

    def __init__(self, path):
        rows = {"v": [], "vt": [], "vn": []}
        state = {"o": None, "g": None, "usemtl": None, "mtllib": None}
        self.faces = []
        for line in path.read_text(encoding="utf-8").splitlines():
            key, *words = line.split()
            if key in rows:
                assert all(re.fullmatch(r"-?\d+\.\d+", word) for word in words), line
                rows[key].append([float(word) for word in words])
            elif key == "f":
                corners = [[int(index) - 1 for index in word.split("/")] for word in words]
                assert all(0 <= index < len(rows[kind]) for corner in corners
                           for index, kind in zip(corner, rows)), line
                self.faces.append((state["o"], state["g"], state["usemtl"], [c[0] for c in corners]))
            else:
                assert key in state and len(words) == 1, line
                state[key] = words[0]
        self.points, self.uvs, self.normals = map(numpy.array, rows.values())
        library = (path.parent / state["mtllib"]).read_text(encoding="utf-8")
        self.materials = re.findall(r"^newmtl (\S+)$", library, re.M)
        assert {face[2] for face in self.faces} <= set(self.materials)

    def points_of(self, name):
        return self.points[sorted({row for face in self.faces if name in face[:3] for row in face[3]})]


class Glb:
    def __init__(self, path):
        data = path.read_bytes()
        length = struct.unpack_from("<I", data, 12)[0]
        self.json, self.binary = json.loads(data[20:20 + length]), data[28 + length:]

    def floats(self, index):
        accessor = self.json["accessors"][index]
        view = self.json["bufferViews"][accessor["bufferView"]]
        return numpy.ndarray((accessor["count"], int(accessor["type"][-1])), "<f4", self.binary,
                             view["byteOffset"] + accessor["byteOffset"], (view["byteStride"], 4))

    def indices(self, index):
        accessor = self.json["accessors"][index]
        start = self.json["bufferViews"][accessor["bufferView"]]["byteOffset"]
        return numpy.frombuffer(self.binary, {5123: "<u2", 5125: "<u4"}[accessor["componentType"]], accessor["count"], start)

    def image(self, index):
        view = self.json["bufferViews"][self.json["images"][index]["bufferView"]]
        return numpy.array(Image.open(io.BytesIO(self.binary[view["byteOffset"]:][:view["byteLength"]])))

    def mesh(self, node):
        """Joins the primitives of a node's mesh. `sections` has the primitive that each triangle came from."""
        points, normals, triangles, sections = [], [], [], []
        for section, primitive in enumerate(self.json["meshes"][node["mesh"]]["primitives"]):
            triangles.append(self.indices(primitive["indices"]).astype(int).reshape(-1, 3) + sum(map(len, points)))
            sections.append([section] * len(triangles[-1]))
            points.append(self.floats(primitive["attributes"]["POSITION"]))
            normals.append(self.floats(primitive["attributes"]["NORMAL"]))
        return Mesh(*map(numpy.concatenate, (points, normals, triangles, sections)))

    def placed_mesh(self, node):
        """Returns a node's mesh in world space."""
        mesh, (*axis, w) = self.mesh(node), node.get("rotation", [0, 0, 0, 1])
        points, normals = (vectors + 2 * numpy.cross(axis, numpy.cross(axis, vectors) + w * vectors)
                           for vectors in (mesh.points * node.get("scale", 1), mesh.normals / node.get("scale", 1)))
        return mesh._replace(points=points + node.get("translation", 0), normals=normals / numpy.linalg.norm(normals, axis=1)[:, None])


def assimp(path):
    """Returns the triangle count and the material names that assimp finds in a file."""
    text = subprocess.run(["assimp", "info", path, "--raw"], check=True, capture_output=True,
                          encoding="utf-8").stdout
    return int(re.search(r"Faces:\s+(\d+)", text)[1]), set(re.findall(r"^    '(.*)' \(prop\)", text, re.M))


def validator(path):
    """Returns the Khronos validator's errors and warnings for a GLB file, and its statistics."""
    report = json.loads(subprocess.run(["node", "-e", VALIDATE, BUILD / "npm/node_modules/gltf-validator", path],
                                       check=True, capture_output=True).stdout)
    return [message for message in report["issues"]["messages"] if message["severity"] < 2], report["info"]
