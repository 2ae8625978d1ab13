/* Builds a plant's mesh from its description: generates the skeleton, tessellates it one
 * material at a time, and scales it to the requested height. */
#include "mesh/generators.h"
#include "mesh/mesh_fields.h"
#include "mesh/plant_textures.h"
#include "mesh/tessellator.h"
#include "platform/float_env.h"

#include <sward/build.h>

static const char *const kind_names[PART_KIND_COUNT] = {"stem", "leaf", "petal", "head"};

typedef struct PlantBuilder {
    Tessellator tess;
    Skeleton skeleton;
    bool double_sided;
    double min_thickness; /* metres; thinner triangles are dropped */
} PlantBuilder;

static bool is_blade(PartKind kind) {
    return kind == PART_LEAF || kind == PART_PETAL;
}

static GeometrySize part_max_size(const Tessellator *tess, const Part *part) {
    if (part->max_lod < tess->lod)
        return (GeometrySize){0, 0};
    return is_blade(part->kind) ? sward_blade_max_size(tess, part)
                                : sward_tube_max_size(tess, part);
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
static bool reserve_buffers(PlantBuilder *builder) {
    Tessellator *tess = &builder->tess;
    GeometrySize total = {0, 0};
    for (int32_t i = 0; i < builder->skeleton.count; i++) {
        const Part *part = &builder->skeleton.parts[i];
        GeometrySize size = part_max_size(tess, part);
        size_t copies = builder->double_sided && is_blade(part->kind) ? 2 : 1;
        total = (GeometrySize){total.vertices + copies * size.vertices,
                               total.indices + copies * size.indices};
        builder->min_thickness =
            maxd(builder->min_thickness, MIN_FEATURE_FRACTION * part_bounding_radius(part));
    }
    Mesh *mesh = tess->mesh;
    mesh->view.part_count = (size_t)builder->skeleton.count;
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
static bool tessellate_part(PlantBuilder *builder, const Part *part, size_t *emitted,
                            size_t *dropped) {
    Tessellator *tess = &builder->tess;
    Mesh *mesh = tess->mesh;
    size_t first_vertex = mesh->vertices.count, first_index = mesh->indices.count;
    GeometrySize size = part_max_size(tess, part);
    if (size.indices == 0)
        return true;
    if (!sward_mesh_reserve(mesh, size.vertices, size.indices))
        return false;

    tess->part = part;
    tess->normal_matrix = affine_normal_matrix(&part->global);
    tess->is_mirrored = affine_is_mirrored(&part->global);
    (is_blade(part->kind) ? sward_tessellate_blade : sward_tessellate_tube)(tess);
    size_t uncleaned_count = mesh->indices.count;
    if (!sward_mesh_clean_triangles(mesh, first_index, builder->min_thickness))
        return false;
    *emitted += uncleaned_count - first_index;
    *dropped += uncleaned_count - mesh->indices.count;
    return !builder->double_sided || !is_blade(part->kind) ||
           add_back_faces(mesh, first_vertex, first_index);
}

/* Returns the public record of a part that has just been tessellated. */
static sward_part part_view(const Part *part, const Mesh *mesh, uint32_t number,
                            size_t first_index) {
    sward_part view = {kind_names[part->kind], number, part->parent,
                       .first_index = (uint32_t)first_index,
                       .index_count = (uint32_t)(mesh->indices.count - first_index)};
    vec3_to_floats(part->local.x, view.matrix[0]);
    vec3_to_floats(part->local.y, view.matrix[1]);
    vec3_to_floats(part->local.z, view.matrix[2]);
    vec3_to_floats(part->local.origin, view.matrix[3]);
    return view;
}

/* Tessellates all parts of one kind into a section. It rejects the description if more than half
 * of their triangles are too thin to keep. */
static sward_status tessellate_section(PlantBuilder *builder, PartKind kind, sward_error *error) {
    static const double roughnesses[] = {0.9, 0.6, 0.7, 0.9};
    static const char *const size_keys[] = {"stem_radius", "leaf_width", "petal_width",
                                            "head_radius"};
    Mesh *mesh = builder->tess.mesh;
    sward_section *section = sward_mesh_begin_section(
        mesh, kind_names[kind], sward_style_for_part(builder->tess.desc, kind)->color,
        roughnesses[kind]);
    section->is_two_sided = is_blade(kind) && !builder->double_sided;

    size_t emitted = 0, dropped = 0;
    uint32_t number = 0;
    for (int32_t i = 0; i < builder->skeleton.count; i++) {
        const Part *part = &builder->skeleton.parts[i];
        size_t first_index = mesh->indices.count;
        if (part->kind != kind)
            continue;
        if (!tessellate_part(builder, part, &emitted, &dropped))
            return NO_MEMORY(error);
        mesh->parts[i] = part_view(part, mesh, number++, first_index);
    }
    sward_mesh_end_section(mesh);
    if (dropped > emitted / 2)
        return REJECT(
            error, sward_key_path("mesh", size_keys[kind]).text,
            "leaves the %s too fine for float32 at the size of the whole plant; make it wider and "
            "longer, or the plant smaller",
            kind_names[kind]);
    return SWARD_OK;
}

static void scale_mesh(Mesh *mesh, double height) {
    double factor = height / mesh->view.height;
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        float *position = mesh->vertices.items[i].position;
        vec3_to_floats(vec3_scale(vec3_from_floats(position), factor), position);
    }
    for (size_t i = 0; i < mesh->view.part_count; i++) {
        float *origin = mesh->parts[i].matrix[3];
        vec3_to_floats(vec3_scale(vec3_from_floats(origin), factor), origin);
    }
    sward_mesh_finish(mesh);
}

static sward_status build_plant(PlantBuilder *builder, double height, sward_error *error) {
    const sward_mesh_desc *desc = builder->tess.desc;
    const Generator *generator = generator_for_type(desc->type);
    Mesh *mesh = builder->tess.mesh;
    PartCounts counts = generator->count_parts(desc);
    builder->skeleton.capacity = (int32_t)(counts.tubes + counts.blades);
    builder->skeleton.parts =
        sward_allocate(&mesh->memory, (size_t)builder->skeleton.capacity, sizeof(Part));
    if (!builder->skeleton.parts)
        return NO_MEMORY(error);
    generator->generate(&builder->skeleton, (MeshRng){mix64(desc->seed), desc->variation});
    sward_skeleton_apply_transforms(&builder->skeleton);

    if (!reserve_buffers(builder))
        return NO_MEMORY(error);
    for (PartKind kind = 0; kind < PART_KIND_COUNT; kind++)
        TRY(tessellate_section(builder, kind, error));
    sward_mesh_finish(mesh);
    if (height != SWARD_AUTO)
        scale_mesh(mesh, height);
    return SWARD_OK;
}

sward_status sward_mesh_create(const sward_mesh_desc *desc, const sward_detail_desc *detail,
                               sward_mesh **mesh, sward_error *error) {
    DEFAULT_FLOAT_ENV;
    *mesh = NULL;
    TRY(sward_self_check(error));
    sward_mesh_desc checked;
    sward_detail_desc checked_detail = sward_detail_defaults();
    TRY(sward_desc_import(&sward_mesh_fields, desc, &checked, error));
    if (detail)
        TRY(sward_desc_import(&sward_detail_fields, detail, &checked_detail, error));

    Mesh *result = sward_mesh_new(&checked_detail.allocator);
    if (!result)
        return NO_MEMORY(error);
    PlantBuilder builder = {{result, &checked, .lod = checked_detail.lod},
                            {.desc = &checked},
                            .double_sided = checked_detail.double_sided};
    sward_status status = build_plant(&builder, checked_detail.height, error);
    sward_release(&result->memory, builder.skeleton.parts);
    if (status == SWARD_OK && checked_detail.textures &&
        !sward_paint_plant(result, &checked, checked_detail.texture_size))
        status = NO_MEMORY(error);
    if (status == SWARD_OK)
        *mesh = &result->view;
    else
        sward_mesh_destroy(&result->view);
    return status;
}
