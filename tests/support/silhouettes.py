"""Draws the silhouettes of exported GLB files, with no code of the library's, and compares them."""
import io

import numpy
from models import Glb
from PIL import Image

SIZE = 160  # pixels along each side of a picture
BLUR = 8  # pixels along each side of a cell of a blurred picture


class Model:
    """The triangles of a GLB file. Each of `pieces` is (corners, their uvs, a cutout or None, is two-sided)."""

    def __init__(self, path):
        glb = Glb(path)
        self.pieces = []
        for primitive in glb.json["meshes"][0]["primitives"]:
            accessor = glb.json["accessors"][primitive["indices"]]
            start = glb.json["bufferViews"][accessor["bufferView"]]["byteOffset"] + accessor.get("byteOffset", 0)
            indices = numpy.frombuffer(glb.binary, {5123: "<u2", 5125: "<u4"}[accessor["componentType"]],
                                       accessor["count"], start).reshape(-1, 3)
            corners, uvs = (glb.floats(primitive["attributes"][name])[indices] for name in ("POSITION", "TEXCOORD_0"))
            material = glb.json["materials"][primitive["material"]]
            self.pieces.append((corners, uvs, cutout_of(glb, material), material.get("doubleSided", False)))
        self.points = numpy.concatenate([piece[0] for piece in self.pieces]).reshape(-1, 3)
        self.triangles = len(self.points) // 3


def cutout_of(glb, material):
    """Returns which texels pass the material's alpha test, or None if it has no such test."""
    if material.get("alphaMode") != "MASK":
        return None
    texture = glb.json["textures"][material["pbrMetallicRoughness"]["baseColorTexture"]["index"]]
    view = glb.json["bufferViews"][glb.json["images"][texture["source"]]["bufferView"]]
    image = Image.open(io.BytesIO(glb.binary[view["byteOffset"]:][:view["byteLength"]]))
    return numpy.array(image.getchannel("A")) >= 255 * material.get("alphaCutoff", 0.5)


def draw(picture, corners, uvs, cutout, is_two_sided):
    """Tests the centre of each pixel in each triangle's bounds by its barycentric coordinates."""
    ab, ac = corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]
    area = numpy.cross(ab, ac)
    low, high = (numpy.ceil(bound - 0.5).clip(0, SIZE).astype(int) for bound in (corners.min(1), corners.max(1)))
    width, height = (high - low).T
    counts = width * height * (area != 0 if is_two_sided else area > 0)
    owner = numpy.repeat(numpy.arange(len(corners)), counts)
    place = numpy.arange(len(owner)) - (counts.cumsum() - counts)[owner]
    pixels = low[owner] + numpy.stack([place % width[owner], place // width[owner]], 1)
    offset = pixels + 0.5 - corners[owner, 0]
    b, c = numpy.cross(offset, ac[owner]) / area[owner], numpy.cross(ab[owner], offset) / area[owner]
    weights = numpy.stack([1 - b - c, b, c], 1)
    inside = (weights >= 0).all(1)
    pixels, owner, weights = pixels[inside], owner[inside], weights[inside]
    if cutout is not None:
        size = numpy.array(cutout.shape[::-1])
        texels = ((uvs[owner] * weights[..., None]).sum(1) * size).astype(int).clip(0, size - 1)
        pixels = pixels[cutout[texels[:, 1], texels[:, 0]]]
    picture[pixels[:, 1], pixels[:, 0]] = True


class View:
    """A level orthographic camera, `degrees` around the plant, that frames the full plant with room to spare."""

    def __init__(self, full, degrees):
        angle = numpy.radians(degrees)
        self.axes = numpy.array([[numpy.cos(angle), 0, -numpy.sin(angle)], [0, 1, 0]]).T
        flat = full.points @ self.axes
        self.middle, self.scale = (flat.min(0) + flat.max(0)) / 2, SIZE / (1.25 * numpy.ptp(flat, 0))
        self.full = self.silhouette(full)

    def silhouette(self, model):
        picture = numpy.zeros((SIZE, SIZE), bool)
        for corners, *surface in model.pieces:
            draw(picture, (corners @ self.axes - self.middle) * self.scale + SIZE / 2, *surface)
        return picture

    def compare(self, model):
        """Returns the model's cover, width and height over the full plant's, and their blurred overlap."""
        pictures = self.silhouette(model), self.full
        ours, full = (picture.reshape(SIZE // BLUR, BLUR, -1, BLUR).mean((1, 3)) for picture in pictures)
        width, height = numpy.divide(*(extent(picture) for picture in pictures))
        return {"cover": ours.sum() / full.sum(), "width": width, "height": height,
                "overlap": numpy.minimum(ours, full).sum() / numpy.maximum(ours, full).sum()}


def extent(picture):
    """Returns a silhouette's width and height, without the outermost 1% of its pixels on each side."""
    rows, columns = picture.nonzero()
    return [numpy.ptp(numpy.percentile(along, [1, 99])) for along in (columns, rows)]
