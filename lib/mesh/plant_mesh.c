/* Builds a plant's mesh from its description: generates the skeleton, tessellates it, simplifies it
 * if it is asked to, and scales it to the requested height. */
#include "mesh/billboard.h"
#include "mesh/generators.h"
#include "mesh/mesh_fields.h"
#include "mesh/plant_textures.h"
#include "mesh/simplify.h"
#include "platform/cpu.h"
#include "platform/float_env.h"

#include <sward/build.h>

/* Each level of a chain has this many times fewer triangles than the one before, which suits twice
 * the distance. */
#define CHAIN_RATIO 4

/* A chain ends before a level with fewer triangles than this, or than one for so many parts. From
 * there on the billboard looks better. */
#define MIN_CHAIN_TRIANGLES 64
#define MAX_PARTS_PER_TRIANGLE 16

typedef struct PlantBuilder {
    sward_mesh_desc desc;
    sward_detail_desc detail;
    Memory memory;
    Skeleton skeleton;
    Tessellator tess; /* its mesh is the result */
    Mesh *full;       /* the reference, if the result is simplified */
} PlantBuilder;

/* Checks the descriptions and generates the skeleton. Call end_plant even if this fails. */
static sward_status begin_plant(PlantBuilder *builder, const sward_mesh_desc *desc,
                                const sward_detail_desc *detail, sward_error *error) {
    *builder = (PlantBuilder){.detail = sward_detail_defaults()};
    TRY(sward_self_check(error));
    TRY(sward_desc_import(&sward_mesh_fields, desc, &builder->desc, error));
    if (detail)
        TRY(sward_desc_import(&sward_detail_fields, detail, &builder->detail, error));
    desc = &builder->desc;
    detail = &builder->detail;

    const Generator *generator = generator_for_type(desc->type);
    PartCounts counts = generator->count_parts(desc);
    size_t capacity = (size_t)(counts.tubes + counts.blades);
    builder->memory = sward_memory(&detail->allocator);
    builder->skeleton = (Skeleton){desc, sward_allocate(&builder->memory, capacity, sizeof(Part)),
                                   .capacity = (int32_t)capacity, .simd = sward_simd_fastest()};
    builder->tess =
        (Tessellator){sward_mesh_new(&detail->allocator), desc,
                      .double_sided = detail->double_sided, .is_textured = detail->textures};
    if (!builder->skeleton.parts || !builder->tess.mesh)
        return NO_MEMORY(error);
    generator->generate(&builder->skeleton, (MeshRng){mix64(desc->seed), desc->variation});
    sward_skeleton_apply_transforms(&builder->skeleton);
    return SWARD_OK;
}

static void end_plant(PlantBuilder *builder) {
    sward_release(&builder->memory, builder->skeleton.parts);
    sward_mesh_destroy((sward_mesh *)builder->tess.mesh);
    sward_mesh_destroy((sward_mesh *)builder->full);
}

/* Rejects the description if more than half of the triangles of one kind of part were too thin to
 * keep. */
static sward_status check_thickness(const PlantBuilder *builder, sward_error *error) {
    static const char *const size_keys[] = {"stem_radius", "leaf_width", "petal_width",
                                            "head_radius"};
    PartKind kind = builder->tess.too_fine;
    if (kind == PART_KIND_COUNT)
        return SWARD_OK;
    return REJECT(
        error, sward_key_path("mesh", size_keys[kind]).text,
        "leaves the %s too fine for float32 at the size of the whole plant; make it wider and "
        "longer, or the plant smaller",
        sward_part_kind_name(kind));
}

static sward_status build_full_mesh(PlantBuilder *builder, sward_error *error) {
    sward_skeleton_set_lod(&builder->skeleton, 0);
    return sward_tessellate(&builder->tess, &builder->skeleton) ? SWARD_OK : NO_MEMORY(error);
}

/* Replaces the full mesh with a simplified one. */
static sward_status simplify_plant(PlantBuilder *builder, sward_error *error) {
    const sward_detail_desc *detail = &builder->detail;
    builder->full = builder->tess.mesh;
    builder->tess.mesh = sward_mesh_new(&detail->allocator);
    bool ok = builder->tess.mesh &&
              (!detail->textures ||
               sward_paint_plant(builder->full, &builder->desc,
                                 (int32_t)mind(detail->texture_size, MAX_CUTOUT_SIZE))) &&
              sward_simplify(&builder->tess, &builder->skeleton, &builder->full->view, detail);
    return ok ? SWARD_OK : NO_MEMORY(error);
}

/* Gives the least budget of a plant whose full mesh has been built, and rejects one below it. */
static sward_status check_budget(PlantBuilder *builder, size_t *least, sward_error *error) {
    size_t budget = (size_t)builder->detail.triangles;
    *least = sward_min_triangles(&builder->tess, &builder->skeleton, &builder->tess.mesh->view);
    if (budget > 0 && budget < *least)
        return REJECT(error, "detail.triangles", "%d is too few; this plant needs at least %d",
                      (int)budget, (int)*least);
    return SWARD_OK;
}

static sward_status meet_budget(PlantBuilder *builder, sward_error *error) {
    size_t budget = (size_t)builder->detail.triangles, least;
    if (budget == 0 || budget >= builder->tess.mesh->view.index_count / 3)
        return SWARD_OK;
    TRY(check_budget(builder, &least, error));
    TRY(simplify_plant(builder, error));
    /* All levels of a chain have one height, so that they scale and bend alike. */
    builder->tess.mesh->view.height = builder->full->view.height;
    return SWARD_OK;
}

static void scale_mesh(Mesh *mesh, double factor) {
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

static sward_status build_plant(PlantBuilder *builder, sward_error *error) {
    const sward_detail_desc *detail = &builder->detail;
    TRY(build_full_mesh(builder, error));
    if (detail->lod > 0)
        TRY(simplify_plant(builder, error));
    TRY(check_thickness(builder, error));
    TRY(meet_budget(builder, error));
    Mesh *mesh = builder->tess.mesh;
    if (detail->height != SWARD_AUTO) {
        scale_mesh(mesh, detail->height / mesh->view.height);
        if (detail->triangles > 0 && builder->full)
            mesh->view.height = (float)detail->height;
    }
    if (detail->textures && !sward_paint_plant(mesh, &builder->desc, detail->texture_size))
        return NO_MEMORY(error);
    return SWARD_OK;
}

/* Builds the full plant, and then replaces it with pictures of it. Its leaves are small in them, so
 * small textures will do. */
static sward_status build_billboard(PlantBuilder *builder, sward_error *error) {
    int32_t size = builder->detail.texture_size;
    bool has_crown =
        builder->desc.type == SWARD_MESH_TREE || builder->desc.type == SWARD_MESH_BAMBOO;
    builder->detail.texture_size = (int32_t)maxd(size / 2.0, 64);
    TRY(build_plant(builder, error));
    builder->full = builder->tess.mesh;
    builder->tess.mesh = sward_billboard_create(builder->full, has_crown, size);
    return builder->tess.mesh ? SWARD_OK : NO_MEMORY(error);
}

sward_status sward_mesh_create(const sward_mesh_desc *desc, const sward_detail_desc *detail,
                               sward_mesh **mesh, sward_error *error) {
    DEFAULT_FLOAT_ENV;
    *mesh = NULL;
    PlantBuilder builder;
    sward_status status = begin_plant(&builder, desc, detail, error);
    if (status == SWARD_OK)
        status = (builder.detail.billboard ? build_billboard : build_plant)(&builder, error);
    if (status == SWARD_OK) {
        *mesh = &builder.tess.mesh->view;
        builder.tess.mesh = NULL;
    }
    end_plant(&builder);
    return status;
}

/* A level uses at least 60% of its budget, so only a small one must be built to count its
 * triangles. */
static sward_status plan_billboard(PlantBuilder *builder, sward_lod_chain *chain,
                                   sward_error *error) {
    builder->detail.triangles = chain->triangles[chain->count - 1];
    if ((size_t)builder->detail.triangles < 2 * BILLBOARD_TRIANGLES)
        TRY(meet_budget(builder, error));
    chain->has_billboard = builder->tess.mesh->view.index_count / 3 > BILLBOARD_TRIANGLES;
    return SWARD_OK;
}

static sward_status plan_chain(PlantBuilder *builder, sward_lod_chain *chain, sward_error *error) {
    if (builder->detail.lod > 0)
        return REJECT(error, "detail.lod",
                      "must be 0 for a chain; set `triangles` to start from a coarser mesh");
    if (builder->detail.billboard)
        return REJECT(error, "detail.billboard",
                      "must be false for a chain, which starts from a mesh; see `has_billboard`");
    size_t least, budget = (size_t)builder->detail.triangles;
    TRY(build_full_mesh(builder, error));
    TRY(check_thickness(builder, error));
    TRY(check_budget(builder, &least, error));
    size_t full = builder->tess.mesh->view.index_count / 3;
    size_t fewest = max_size(max_size(least, MIN_CHAIN_TRIANGLES),
                             (size_t)builder->skeleton.count / MAX_PARTS_PER_TRIANGLE);

    chain->min_triangles = (int32_t)least;
    budget = budget > 0 ? min_size(budget, full) : full;
    do {
        chain->triangles[chain->count++] = (int32_t)budget;
        budget /= CHAIN_RATIO;
    } while (budget >= fewest && (size_t)chain->count < COUNT_OF(chain->triangles));
    return plan_billboard(builder, chain, error);
}

static const FieldTable chain_table = {"chain", .size = sizeof(sward_lod_chain)};

void sward_lod_chain_init(sward_lod_chain *chain, size_t struct_size) {
    sward_desc_init(&chain_table, chain, struct_size);
}

sward_status sward_mesh_lod_chain(const sward_mesh_desc *desc, const sward_detail_desc *detail,
                                  sward_lod_chain *chain, sward_error *error) {
    DEFAULT_FLOAT_ENV;
    sward_lod_chain planned = {.count = 0};
    PlantBuilder builder;
    sward_status status = begin_plant(&builder, desc, detail, error);
    if (status == SWARD_OK)
        status = plan_chain(&builder, &planned, error);
    end_plant(&builder);
    TRY(status);
    return sward_desc_export(&chain_table, &planned, chain, error);
}
