"""Checks what Blender makes of one textured plant: blender -b -P check_import.py -- GLB OBJ"""
import sys

import bpy
import numpy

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


def main(glb: str, obj: str) -> None:
    bpy.ops.import_scene.gltf(filepath=glb)
    check_bend_weights(bpy.context.object.data)
    check_textures(bpy.context.object.data)
    bpy.ops.wm.obj_import(filepath=obj)
    check_textures(bpy.context.object.data)


main(*sys.argv[sys.argv.index("--") + 1:])
