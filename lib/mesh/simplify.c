/* Shares a budget of triangles between a plant's tubes and its blades. */
#include "mesh/simplify.h"

/* Tubes get this fraction of a budget, and whatever the blades cannot use. */
#define TUBE_SHARE 0.25

/* The least budget keeps this many leaves and as many petals. */
#define MIN_BLADES 3

/* Below this, one ring more or less is too large a step to come near a budget. */
#define MIN_BUDGET 12

static const PartKind blade_kinds[] = {PART_LEAF, PART_PETAL};

static PartMeasure measure_part(const sward_mesh *mesh, const sward_part *view, const Part *part) {
    double area = 0;
    sward_vec3 moment = {0, 0, 0};
    for (size_t i = view->first_index; i < view->first_index + view->index_count; i += 3) {
        sward_vec3 a = vec3_from_floats(mesh->vertices[mesh->indices[i]].position),
                   b = vec3_from_floats(mesh->vertices[mesh->indices[i + 1]].position),
                   c = vec3_from_floats(mesh->vertices[mesh->indices[i + 2]].position);
        double face = vec3_length(vec3_cross(vec3_sub(b, a), vec3_sub(c, a))) / 2;
        area += face;
        moment = vec3_mul_add(moment, vec3_add(vec3_add(a, b), c), face / 3);
    }
    /* By Cauchy's formula, a convex surface's mean silhouette is a quarter of its area. */
    return (PartMeasure){area > 0 ? vec3_scale(moment, 1 / area) : part->global.origin, area / 4,
                         .area_scale = 1};
}

static bool begin_simplifying(Simplifier *simplifier) {
    const Skeleton *skeleton = simplifier->skeleton;
    size_t count = (size_t)skeleton->count;
    simplifier->measures = sward_arena_allocate(&simplifier->arena, count, sizeof(PartMeasure));
    simplifier->order = sward_arena_allocate(&simplifier->arena, count, sizeof(int32_t));
    if (!simplifier->measures || !simplifier->order)
        return false;
    for (size_t i = 0; i < count; i++) {
        const Part *part = &skeleton->parts[i];
        simplifier->measures[i] = measure_part(simplifier->full, &simplifier->full->parts[i], part);
        /* The formula counts both faces of a blade. */
        if (is_blade(part->kind) && !simplifier->tess->double_sided)
            simplifier->measures[i].area *= 2;
    }
    sward_measure_tubes(simplifier);
    return true;
}

static size_t blade_triangles_at(const Tessellator *tess, Part blade, uint8_t lod) {
    blade.detail = (PartDetail){.lod = blade.blade.is_in_crown && lod == 0 ? 1 : lod};
    return sward_part_triangle_count(tess, &blade);
}

/* The blades of one kind. */
typedef struct BladeCensus {
    size_t count;
    size_t sketch_triangles; /* the most that one of them has at SKETCH_LOD */
} BladeCensus;

static BladeCensus count_blades(const Tessellator *tess, const Skeleton *skeleton, PartKind kind) {
    BladeCensus census = {0, 0};
    for (const Part *part = skeleton->parts; part < skeleton->parts + skeleton->count; part++)
        if (part->kind == kind) {
            census.count++;
            census.sketch_triangles =
                max_size(census.sketch_triangles, blade_triangles_at(tess, *part, SKETCH_LOD));
        }
    return census;
}

static size_t min_triangles_of(BladeCensus census) {
    return min_size(census.count, MIN_BLADES) * census.sketch_triangles;
}

static size_t min_blade_triangles(const Tessellator *tess, const Skeleton *skeleton) {
    return min_triangles_of(count_blades(tess, skeleton, PART_LEAF)) +
           min_triangles_of(count_blades(tess, skeleton, PART_PETAL));
}

size_t sward_min_triangles(const Tessellator *tess, Skeleton *skeleton, const sward_mesh *full) {
    size_t least = sward_strip_tubes(skeleton) + min_blade_triangles(tess, skeleton);
    return min_size(max_size(least, MIN_BUDGET), full->index_count / 3);
}

/* Returns the triangles that the blades which are not omitted would have at a LOD. */
static size_t all_blade_triangles_at(const Simplifier *simplifier, uint8_t lod) {
    const Skeleton *skeleton = simplifier->skeleton;
    size_t total = 0;
    for (const Part *part = skeleton->parts; part < skeleton->parts + skeleton->count; part++)
        if (is_blade(part->kind) && !part->detail.is_omitted)
            total += blade_triangles_at(simplifier->tess, *part, lod);
    return total;
}

/* Omits blades until the rest fit the budget at SKETCH_LOD. Beyond their least, leaves and petals
 * lose the same fraction. */
static void thin_to_budget(Simplifier *simplifier, size_t budget) {
    size_t least = min_blade_triangles(simplifier->tess, simplifier->skeleton), all = 0;
    BladeCensus censuses[COUNT_OF(blade_kinds)];
    for (size_t i = 0; i < COUNT_OF(blade_kinds); i++) {
        censuses[i] = count_blades(simplifier->tess, simplifier->skeleton, blade_kinds[i]);
        all += censuses[i].count * censuses[i].sketch_triangles;
    }
    for (size_t i = 0; i < COUNT_OF(blade_kinds) && budget < all; i++) {
        size_t kept = min_size(censuses[i].count, MIN_BLADES);
        kept += (size_t)((uint64_t)(censuses[i].count - kept) * (budget - least) / (all - least));
        sward_thin_blades(simplifier, blade_kinds[i], kept);
    }
}

/* Gives all blades the finest LOD that fits the budget, and spends the rest on taking some of them,
 * evenly spread, one LOD finer. Returns their count of triangles. */
static size_t refine_to_budget(Simplifier *simplifier, size_t budget) {
    uint8_t lod = SKETCH_LOD;
    while (lod > 1 && all_blade_triangles_at(simplifier, (uint8_t)(lod - 1)) <= budget)
        lod--;
    uint8_t finer = (uint8_t)(lod - 1);
    size_t total = all_blade_triangles_at(simplifier, lod);
    uint64_t spare = budget - total, wanted = all_blade_triangles_at(simplifier, finer) - total;

    /* As in Bresenham's algorithm, each blade earns spare / wanted of what it would cost. */
    uint64_t credit = 0;
    const Skeleton *skeleton = simplifier->skeleton;
    for (Part *part = skeleton->parts; part < skeleton->parts + skeleton->count; part++) {
        if (!is_blade(part->kind) || part->detail.is_omitted)
            continue;
        size_t cost = blade_triangles_at(simplifier->tess, *part, finer) -
                      blade_triangles_at(simplifier->tess, *part, lod);
        credit += cost * spare;
        bool is_refined = credit >= cost * wanted && !(part->blade.is_in_crown && finer == 0);
        part->detail.lod = is_refined ? finer : lod;
        credit -= is_refined ? cost * wanted : 0;
        total += is_refined ? cost : 0;
    }
    return total;
}

static void spend_budget(Simplifier *simplifier, size_t budget) {
    Skeleton *skeleton = simplifier->skeleton;
    sward_skeleton_set_lod(skeleton, 0);
    size_t share = min_size((size_t)(TUBE_SHARE * (double)budget),
                            budget - min_blade_triangles(simplifier->tess, skeleton));
    size_t tubes =
        sward_fit_tubes_to_budget(simplifier, max_size(share, sward_strip_tubes(skeleton)));
    thin_to_budget(simplifier, budget - tubes);
    size_t blades = refine_to_budget(simplifier, budget - tubes);
    size_t spare = budget - blades - sward_fit_tubes_to_budget(simplifier, budget - blades);
    /* In a plant of few parts, another ring or rib may not fit the budget, but more sides can. */
    while (spare > budget / 4 && sward_add_tube_sides(skeleton, &spare))
        continue;
}

/* Dense foliage gets the triangles that a half or a quarter of its leaves would have at the LOD,
 * and spends them on as many leaves as it can. Tubes keep the LOD's detail, except in grass, where
 * a few thin stalks would have as many triangles as all the blades. */
static void spend_lod(Simplifier *simplifier, size_t lod) {
    Skeleton *skeleton = simplifier->skeleton;
    sward_skeleton_set_lod(skeleton, (int32_t)lod);
    if (!skeleton->has_dense_foliage)
        return;
    size_t blades = 0, tubes = 0;
    for (const Part *part = skeleton->parts; part < skeleton->parts + skeleton->count; part++)
        *(is_blade(part->kind) ? &blades : &tubes) +=
            sward_part_triangle_count(simplifier->tess, part);
    blades = max_size(blades >> lod, min_blade_triangles(simplifier->tess, skeleton));
    if (skeleton->desc->type == SWARD_MESH_GRASS) {
        spend_budget(simplifier, tubes + blades);
    } else {
        thin_to_budget(simplifier, blades);
        refine_to_budget(simplifier, blades);
    }
}

bool sward_simplify(Tessellator *tess, Skeleton *skeleton, const sward_mesh *full,
                    const sward_detail_desc *detail) {
    Simplifier simplifier = {tess, skeleton, full, .arena = {.memory = &tess->mesh->memory}};
    bool ok = begin_simplifying(&simplifier);
    if (ok) {
        if (detail->triangles > 0)
            spend_budget(&simplifier, (size_t)detail->triangles);
        else
            spend_lod(&simplifier, (size_t)detail->lod);
        sward_thicken_tubes(&simplifier);
        sward_follow_straightened_tubes(&simplifier);
        ok = sward_fit_blades(&simplifier);
    }
    sward_arena_release(&simplifier.arena);
    return ok;
}
