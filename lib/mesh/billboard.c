/* Lays out a billboard's planes, and their pictures two by two in its texture. */
#include "mesh/billboard.h"

#include "math/vec2.h"

#define PICTURE_GUTTER 2 /* the transparent texels round each picture */

/* Back faces are this fraction of the plant's height behind front faces. A renderer that does not
 * cull then still shows the right ones. */
#define FACE_GAP 4e-4

/* Gives even a flat plant some extent. */
static sward_range plant_extent(const sward_mesh *plant, double min, double max) {
    return (sward_range){mind(min, max - plant->height / 100), max};
}

static BillboardPlane plane_through(const sward_mesh *plant, Canvas texture, int32_t index) {
    sward_vec2 right = sward_direction_from_yaw(180.0 * index / BILLBOARD_PLANES);
    double min = DBL_MAX, max = -DBL_MAX;
    for (size_t i = 0; i < plant->vertex_count; i++) {
        min = mind(min, offset_along(&plant->vertices[i], right));
        max = maxd(max, offset_along(&plant->vertices[i], right));
    }
    int32_t cell = texture.width / 2, inner = cell - 2 * PICTURE_GUTTER;
    return (BillboardPlane){right,
                            {-right.z, right.x},
                            plant_extent(plant, min, max),
                            plant_extent(plant, plant->min[1], plant->max[1]),
                            canvas_region(texture, index % 2 * cell + PICTURE_GUTTER,
                                          index / 2 * cell + PICTURE_GUTTER, inner, inner)};
}

/* Returns the vertex at the fractions x and y of a plane's front (`side` 1) or back (-1). Normals
 * point up and away from the middle, as those of a round crown do. */
static sward_vertex plane_vertex(const BillboardPlane *plane, Canvas texture, double side, double x,
                                 double y) {
    ptrdiff_t corner = plane->picture.texels - texture.texels;
    ptrdiff_t column = corner % texture.width, row = corner / texture.width;
    sward_vertex vertex = {
        .uv = {(float)(((double)column + x * plane->picture.width) / texture.width),
               (float)(((double)row + y * plane->picture.height) / texture.height)},
        .shade = {255, 255, 255, 255}};
    double gap = FACE_GAP * (plane->upward.max - plane->upward.min);
    sward_vec2 at = vec2_mul_add(vec2_scale(plane->facing, side * gap / 2), plane->right,
                                 lerp(plane->across.min, plane->across.max, x));
    sward_vec2 outward =
        vec2_mul_add(vec2_scale(plane->facing, 0.45 * side), plane->right, x - 0.5);
    vec3_to_floats((sward_vec3){at.x, lerp(plane->upward.min, plane->upward.max, y), at.z},
                   vertex.position);
    vec3_to_floats(vec3_normalize((sward_vec3){outward.x, lerp(0.5, 1, y), outward.z}),
                   vertex.normal);
    return vertex;
}

static void add_plane_face(Mesh *mesh, const BillboardPlane *plane, Canvas texture, double side) {
    static const uint32_t quad[] = {0, 1, 3, 0, 3, 2};
    uint32_t first = (uint32_t)mesh->vertices.count;
    for (uint32_t band = 0; band <= PLANE_BANDS; band++) {
        for (int x = 0; x <= 1; x++)
            mesh->vertices.items[mesh->vertices.count++] =
                plane_vertex(plane, texture, side, x, (double)band / PLANE_BANDS);
        for (size_t i = 0; band < PLANE_BANDS && i < 6; i++)
            mesh->indices.items[mesh->indices.count++] =
                first + 2 * band + quad[side > 0 ? i : 5 - i];
    }
}

/* Returns false if out of memory. */
static bool fill_billboard(Mesh *mesh, const sward_mesh *plant, bool has_crown, int32_t size) {
    sward_mesh_begin_section(mesh, "billboard", (const double[]){1, 1, 1}, 1);
    Canvas texture = sward_mesh_add_texture(mesh, 0, 2 * size, 2 * size, TEXTURE_CUTOUT);
    size_t faces = (size_t)2 * BILLBOARD_PLANES;
    if (!texture.texels ||
        !sward_mesh_reserve(mesh, faces * 2 * (PLANE_BANDS + 1), 3 * BILLBOARD_TRIANGLES))
        return false;
    BillboardPlane planes[BILLBOARD_PLANES];
    for (int32_t i = 0; i < BILLBOARD_PLANES; i++) {
        planes[i] = plane_through(plant, texture, i);
        add_plane_face(mesh, &planes[i], texture, 1);
        add_plane_face(mesh, &planes[i], texture, -1);
    }
    sward_mesh_end_section(mesh);
    sward_mesh_finish(mesh);
    mesh->view.height = plant->height;
    return sward_billboard_bake(plant, has_crown, planes, &mesh->memory) &&
           sward_canvas_bleed(texture, &mesh->memory);
}

Mesh *sward_billboard_create(const Mesh *plant, bool has_crown, int32_t size) {
    Mesh *mesh = sward_mesh_new(&plant->memory.host);
    if (mesh && !fill_billboard(mesh, &plant->view, has_crown, size)) {
        sward_mesh_destroy(&mesh->view);
        return NULL;
    }
    return mesh;
}
