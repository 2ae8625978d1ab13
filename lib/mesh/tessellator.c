/* Tessellates a whole skeleton, one material at a time. */
#include "mesh/blade_batch.h"

const char *sward_part_kind_name(PartKind kind) {
    static const char *const names[PART_KIND_COUNT] = {"stem", "leaf", "petal", "head"};
    return names[kind];
}

static bool is_card(const Tessellator *tess, const Part *part) {
    return tess->is_textured && is_blade(part->kind);
}

/* Returns 2 for a part that gets back faces, and 1 for any other. */
static size_t face_count(const Tessellator *tess, const Part *part) {
    return tess->double_sided && is_blade(part->kind) ? 2 : 1;
}

size_t sward_part_triangle_count(const Tessellator *tess, const Part *part) {
    if (part->detail.is_omitted)
        return 0;
    if (is_card(tess, part))
        return face_count(tess, part) * sward_card_size(tess, part).indices / 3;
    return face_count(tess, part) * (is_blade(part->kind) ? sward_blade_triangle_count(tess, part)
                                                          : sward_tube_triangle_count(part));
}

static GeometrySize part_max_size(const Tessellator *tess, const Part *part) {
    if (part->detail.is_omitted)
        return (GeometrySize){0, 0};
    if (is_card(tess, part))
        return sward_card_size(tess, part);
    return is_blade(part->kind) ? sward_blade_max_size(tess, part) : sward_tube_max_size(part);
}

/* Estimates the greatest distance from the plant's root to any point of the part. */
static double part_bounding_radius(const Part *part) {
    const Affine *m = &part->global;
    double width = is_blade(part->kind) ? part->blade.width : part->tube.start_radius;
    double length = part->length + (is_blade(part->kind) ? part->blade.stalk_length : 0);
    double max_scale_squared =
        maxd(maxd(vec3_dot(m->x, m->x), vec3_dot(m->y, m->y)), vec3_dot(m->z, m->z));
    return vec3_length(m->origin) + square_root(max_scale_squared) * maxd(length, width);
}

/* Allocates the mesh's buffers, with an eighth more vertices for those that clean-up splits, and
 * sets `min_thickness` from the plant's size. */
static bool reserve_buffers(Tessellator *tess, const Skeleton *skeleton) {
    tess->min_thickness = 0;
    GeometrySize total = {0, 0};
    for (int32_t i = 0; i < skeleton->count; i++) {
        const Part *part = &skeleton->parts[i];
        GeometrySize size = part_max_size(tess, part);
        size_t copies = face_count(tess, part);
        total = (GeometrySize){total.vertices + copies * size.vertices,
                               total.indices + copies * size.indices};
        tess->min_thickness =
            maxd(tess->min_thickness, MIN_FEATURE_FRACTION * part_bounding_radius(part));
    }
    Mesh *mesh = tess->mesh;
    mesh->view.part_count = (size_t)skeleton->count;
    if (!mesh->parts)
        mesh->parts = sward_allocate(&mesh->memory, mesh->view.part_count, sizeof *mesh->parts);
    return mesh->parts &&
           sward_mesh_reserve(mesh, total.vertices + total.vertices / 8, total.indices);
}

/* Appends a reversed copy of the geometry from the given offsets onward. The copy has its own
 * vertices, because importers delete a face that has the same vertices as another. */
static bool add_back_faces(Mesh *mesh, size_t first_vertex, size_t first_index) {
    size_t vertices = mesh->vertices.count - first_vertex,
           indices = mesh->indices.count - first_index;
    if (!sward_mesh_reserve(mesh, vertices, indices))
        return false;
    for (size_t i = 0; i < vertices; i++) {
        sward_vertex back = mesh->vertices.items[first_vertex + i];
        for (size_t axis = 0; axis < 3; axis++)
            back.normal[axis] = 0 - back.normal[axis];
        mesh->vertices.items[mesh->vertices.count++] = back;
    }
    for (size_t i = indices; i-- > 0;)
        mesh->indices.items[mesh->indices.count++] =
            mesh->indices.items[first_index + i] + (uint32_t)vertices;
    return true;
}

/* Tessellates one part. It adds the number of indices generated to `emitted`, and the number
 * removed as slivers to `dropped`. Returns false if out of memory. */
static bool tessellate_part(Tessellator *tess, const Part *part, BladeBatches *batches,
                            size_t *emitted, size_t *dropped) {
    Mesh *mesh = tess->mesh;
    size_t first_vertex = mesh->vertices.count, first_index = mesh->indices.count;
    GeometrySize size = part_max_size(tess, part);
    if (size.indices == 0)
        return true;
    if (!sward_mesh_reserve(mesh, size.vertices, size.indices))
        return false;

    tess->part = part;
    bool is_clean = false;
    if (is_card(tess, part))
        sward_tessellate_card(tess);
    else if (is_blade(part->kind))
        is_clean = sward_tessellate_blade(tess, batches);
    else
        sward_tessellate_tube(tess);
    size_t uncleaned_count = mesh->indices.count;
    if (!is_clean && !sward_mesh_clean_triangles(mesh, first_index, tess->min_thickness))
        return false;
    *emitted += uncleaned_count - first_index;
    *dropped += uncleaned_count - mesh->indices.count;
    return face_count(tess, part) == 1 || add_back_faces(mesh, first_vertex, first_index);
}

/* Returns the public record of a part that has just been tessellated. */
static sward_part part_view(const Part *part, const Mesh *mesh, uint32_t number,
                            size_t first_index) {
    sward_part view = {sward_part_kind_name(part->kind), number, part->parent,
                       .first_index = (uint32_t)first_index,
                       .index_count = (uint32_t)(mesh->indices.count - first_index)};
    vec3_to_floats(part->local.x, view.matrix[0]);
    vec3_to_floats(part->local.y, view.matrix[1]);
    vec3_to_floats(part->local.z, view.matrix[2]);
    vec3_to_floats(part->local.origin, view.matrix[3]);
    return view;
}

/* Tessellates all parts of one kind into a section. Returns false if out of memory. */
static bool tessellate_section(Tessellator *tess, const Skeleton *skeleton, PartKind kind) {
    static const double roughnesses[] = {0.9, 0.6, 0.7, 0.9};
    Mesh *mesh = tess->mesh;
    sward_section *section =
        sward_mesh_begin_section(mesh, sward_part_kind_name(kind),
                                 sward_style_for_part(tess->desc, kind)->color, roughnesses[kind]);
    section->is_two_sided = is_blade(kind) && !tess->double_sided;

    BladeBatches batches;
    if (is_blade(kind))
        sward_blade_batches_init(&batches, skeleton, kind);
    size_t emitted = 0, dropped = 0;
    uint32_t number = 0;
    for (int32_t i = 0; i < skeleton->count; i++) {
        const Part *part = &skeleton->parts[i];
        size_t first_index = mesh->indices.count;
        if (part->kind != kind)
            continue;
        if (!tessellate_part(tess, part, &batches, &emitted, &dropped))
            return false;
        mesh->parts[i] = part_view(part, mesh, number++, first_index);
    }
    sward_mesh_end_section(mesh);
    if (dropped > emitted / 2 && kind < tess->too_fine)
        tess->too_fine = kind;
    return true;
}

bool sward_tessellate(Tessellator *tess, const Skeleton *skeleton) {
    Mesh *mesh = tess->mesh;
    mesh->vertices.count = mesh->indices.count = mesh->view.section_count = 0;
    tess->too_fine = PART_KIND_COUNT;
    if (!reserve_buffers(tess, skeleton))
        return false;
    for (PartKind kind = 0; kind < PART_KIND_COUNT; kind++)
        if (skeleton->has_kind[kind] && !tessellate_section(tess, skeleton, kind))
            return false;
    sward_mesh_finish(mesh);
    return true;
}
