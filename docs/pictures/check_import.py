"""Checks what Blender makes of exported files: blender -b -P check_import.py -- FOLDER

The folder has a textured plant and a posed world, each as GLB and as OBJ.
"""
import sys

import bpy
import numpy
from mathutils import Vector
from mathutils.kdtree import KDTree

# Blender 3.4's glTF importer uses an alias that NumPy 1.24 removed.
numpy.__dict__.setdefault("bool", bool)


def check_bend_weights(mesh: bpy.types.Mesh) -> None:
    heights = numpy.array([mesh.vertices[corner.vertex_index].co.z for corner in mesh.loops])
    h = heights.clip(0) / heights.max()
    _, second, third = (numpy.array([corner.uv for corner in layer.data]) for layer in mesh.uv_layers)
    numpy.testing.assert_allclose(second, numpy.stack([h * h, 1 - h], 1), atol=1e-5)
    numpy.testing.assert_allclose(third, numpy.stack([h, numpy.full_like(h, 0.5)], 1), atol=1e-5)


def check_textures(mesh: bpy.types.Mesh) -> None:
    assert len(mesh.materials) >= 2
    for material in mesh.materials:
        nodes = material.node_tree.nodes
        images = [node.image for node in nodes if node.type == "TEX_IMAGE"]
        assert images and all(image.size[0] > 0 for image in images), material.name
        assert nodes["Principled BSDF"].inputs["Alpha"].is_linked == ("_leaf" in material.name), material.name


def selected_points() -> list[Vector]:
    return [obj.matrix_world @ vertex.co for obj in bpy.context.selected_objects for vertex in obj.data.vertices]


def check_posed_alike(glb: list[Vector], obj: list[Vector]) -> None:
    tree = KDTree(len(obj))
    for index, point in enumerate(obj):
        tree.insert(point, index)
    tree.balance()
    assert len(glb) > 1000 and max(tree.find(point)[2] for point in glb) < 1e-3


def main(folder: str) -> None:
    bpy.ops.import_scene.gltf(filepath=f"{folder}/plant.glb")
    check_bend_weights(bpy.context.object.data)
    check_textures(bpy.context.object.data)
    bpy.ops.wm.obj_import(filepath=f"{folder}/plant.obj")
    check_textures(bpy.context.object.data)

    bpy.ops.import_scene.gltf(filepath=f"{folder}/world.glb")
    posed = selected_points()
    bpy.ops.wm.obj_import(filepath=f"{folder}/world.obj")
    check_posed_alike(posed, selected_points())


main(*sys.argv[sys.argv.index("--") + 1:])
