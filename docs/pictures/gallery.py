"""Renders exported files in headless Blender: blender -b -P gallery.py -- PICTURE LAYOUT FILE...

LAYOUT is either "row", which shows plants side by side at the same height, or "X,Y,Z,X,Y,Z", which
gives the camera's position and its look-at target in sward's axes.
"""
import math
import sys

import bpy
import numpy
from mathutils import Vector

# Blender 3.4's glTF importer uses an alias that NumPy 1.24 removed.
numpy.__dict__.setdefault("bool", bool)


def load(path: str) -> list[bpy.types.Object]:
    before = set(bpy.data.objects)
    if path.endswith(".glb"):
        bpy.ops.import_scene.gltf(filepath=path)
    else:
        bpy.ops.wm.obj_import(filepath=path)
    return [obj for obj in bpy.data.objects if obj not in before]


def arrange_in_row(paths: list[str]) -> float:
    """Scales each plant to a height of 1, and returns the row's width."""
    width = 0.0
    for path in paths:
        (plant,) = load(path)
        corners = [plant.matrix_world @ Vector(corner) for corner in plant.bound_box]
        scale = 1 / max(corner.z for corner in corners)
        left, right = (scale * pick(corner.x for corner in corners) for pick in (min, max))
        plant.scale *= scale
        plant.location.x = width - left
        width += right - left + 0.02
    bpy.ops.mesh.primitive_plane_add(size=200)
    floor = bpy.data.materials.new("floor")
    floor.diffuse_color = (0.33, 0.31, 0.27, 1)
    floor.roughness = 1
    bpy.context.object.data.materials.append(floor)
    return width


def add_leaf_translucency() -> None:
    """Makes leaves and petals translucent, as a game's foliage shader would."""
    for material in bpy.data.materials:
        if not material.name.split(".")[0].endswith(("_leaf", "_petal")):
            continue
        nodes, links = material.node_tree.nodes, material.node_tree.links
        surface = nodes["Principled BSDF"]
        translucent, mix = nodes.new("ShaderNodeBsdfTranslucent"), nodes.new("ShaderNodeMixShader")
        colour = surface.inputs["Base Color"]
        translucent.inputs["Color"].default_value = colour.default_value
        if colour.links:
            links.new(colour.links[0].from_socket, translucent.inputs["Color"])
        mix.inputs[0].default_value = 0.3
        links.new(surface.outputs[0], mix.inputs[1])
        links.new(translucent.outputs[0], mix.inputs[2])
        links.new(mix.outputs[0], nodes["Material Output"].inputs["Surface"])
        # Where a card is cut away, only the surface, which is clear there, may show.
        for link in surface.inputs["Alpha"].links:
            share = nodes.new("ShaderNodeMath")
            share.operation, share.inputs[1].default_value = "MULTIPLY", mix.inputs[0].default_value
            links.new(link.from_socket, share.inputs[0])
            links.new(share.outputs[0], mix.inputs[0])


def add_lighting(scene: bpy.types.Scene) -> None:
    scene.world = bpy.data.worlds.new("sky")
    scene.world.color = (0.62, 0.74, 0.92)
    bpy.ops.object.light_add(type="SUN", rotation=(math.radians(48), 0, math.radians(-38)))
    bpy.context.object.data.energy = 4
    bpy.context.object.data.color = (1, 0.95, 0.85)
    bpy.context.object.data.angle = math.radians(4)


def add_camera(scene: bpy.types.Scene, eye: Vector, target: Vector) -> bpy.types.Camera:
    bpy.ops.object.camera_add(location=eye, rotation=(target - eye).to_track_quat("-Z", "Y").to_euler())
    scene.camera = bpy.context.object
    scene.camera.data.clip_start, scene.camera.data.clip_end = 0.01, 5000
    return scene.camera.data


def main(picture: str, layout: str, *paths: str) -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    scene.render.resolution_x, scene.render.resolution_y = 1400, 700
    if layout == "row":
        width = arrange_in_row(list(paths))
        camera = add_camera(scene, Vector((width / 2, -10, 3.2)), Vector((width / 2, 0, 0.47)))
        camera.type, camera.ortho_scale = "ORTHO", max(width + 0.1, 1.2)
        scene.render.resolution_y = round(1400 * 1.17 / camera.ortho_scale)
    else:
        for path in paths:
            load(path)
        x, y, z, to_x, to_y, to_z = map(float, layout.split(","))
        add_camera(scene, Vector((x, -z, y)), Vector((to_x, -to_z, to_y))).lens = 35
    add_leaf_translucency()
    add_lighting(scene)

    scene.render.engine = "CYCLES"
    scene.cycles.samples, scene.cycles.max_bounces, scene.cycles.use_denoising = 24, 4, False
    scene.cycles.transparent_max_bounces = 64
    scene.view_settings.view_transform = "Standard"
    scene.render.image_settings.file_format, scene.render.image_settings.quality = "JPEG", 86
    scene.render.filepath = picture
    bpy.ops.render.render(write_still=True)


main(*sys.argv[sys.argv.index("--") + 1:])
