#include "plants/forest_trees.h"

#include "math/bvh_query.h"
#include "plants/scatter.h"
#include "plants/trunks.h"

typedef struct ForestPlanter {
    Memory *memory;
    Forests *forests;
    size_t forest_index;
    sward_area area;
    Region region;
    RootPoints roots;
    Bvh neighbours;     /* other forests' nearby trees */
    float *coordinates; /* all the trees' x, followed by all their z */
} ForestPlanter;

/* Builds the BVH of other forests' nearby trees. Returns false if out of memory. */
static bool gather_neighbours(ForestPlanter *planter) {
    const Forests *forests = planter->forests;
    const Forest *forest = &forests->list.items[planter->forest_index];
    Aabb query_bounds = aabb_from_rect(forest->outline.bounds, forest->params.spacing);
    BvhQuery query;
    EACH_OVERLAP (query, &forests->bvh, &query_bounds) {
        const Forest *other = &forests->list.items[query.found];
        /* A forest's first tree is a placeholder, so it is skipped. */
        for (size_t i = 1; i < other->tree_count; i++) {
            const Tree *tree = &forests->trees.items[other->first_tree + i];
            Aabb point_bounds = {{tree->x, 0, tree->z}, {tree->x, 0, tree->z}};
            if (!aabb_overlaps(&query_bounds, &point_bounds))
                continue;
            if (!sward_bvh_reserve(&planter->neighbours, planter->memory,
                                   planter->neighbours.boxes.count + 1))
                return false;
            bvh_add(&planter->neighbours, point_bounds);
        }
    }
    sward_bvh_build(&planter->neighbours);
    return true;
}

/* Returns true if the point is outside earlier forests, and at least `spacing` from their trees. */
static bool is_unoccupied(const ForestPlanter *planter, sward_vec2 point) {
    double spacing = planter->forests->list.items[planter->forest_index].params.spacing;
    Aabb query_bounds = aabb_around_xz(point, spacing);
    BvhQuery query;
    EACH_OVERLAP (query, &planter->neighbours, &query_bounds) {
        const float *other = planter->neighbours.boxes.items[query.found].min;
        if (vec2_distance((sward_vec2){other[AXIS_X], other[AXIS_Z]}, point) < spacing)
            return false;
    }
    return !sward_forests_contain(planter->forests, planter->forest_index, point);
}

/* Places the trees by Poisson disk sampling, and replaces `desc->spacing` with their positions. */
static sward_status sample_tree_positions(ForestPlanter *planter, const PlantingSite *site,
                                          sward_plants_desc *desc, sward_error *error) {
    const Forest *forest = &planter->forests->list.items[planter->forest_index];
    planter->area = (sward_area){SWARD_AREA_POLYGON, .polygon = forest->outline.vertices,
                                 .polygon_count = forest->outline.count};
    TRY(sward_region_init(&planter->region, planter->memory, &planter->area, site->land, "forests",
                          error));
    /* The key is inverted to get different random numbers from those of the forest's outline. */
    ScatterParams scatter = {desc, &planter->region, site, (float)forest->params.canopy_height,
                             .key = ~forest_key(forest)};
    TRY(sward_scatter(&planter->roots, planter->memory, &scatter, error));

    float *x = planter->coordinates =
        sward_allocate(planter->memory, 2 * planter->roots.count, sizeof *x);
    if (!x || !gather_neighbours(planter))
        return NO_MEMORY(error);
    float *z = x + planter->roots.count;
    size_t count = 0;
    for (size_t i = 0; i < planter->roots.count; i++) {
        x[count] = planter->roots.items[i].x;
        z[count] = planter->roots.items[i].z;
        count += is_unoccupied(planter, (sward_vec2){x[count], z[count]});
    }
    desc->spacing = SWARD_AUTO;
    desc->positions = (sward_plant_list){count, x, .z = z};
    return SWARD_OK;
}

static void add_tree(Forests *forests, float x, float z, bool is_standing) {
    forests->trees.items[forests->trees.count++] = (Tree){x, z, .porosity = 1, is_standing};
    forests->exposure.items[forests->exposure.count++] = 1;
}

static sward_status plant_trees(ForestPlanter *planter, Plants *plants, PlantingSite site,
                                sward_error *error) {
    Forests *forests = planter->forests;
    Forest *forest = &forests->list.items[planter->forest_index];
    sward_plants_desc desc = sward_plants_defaults();
    desc.species = sward_species_by_id(&plants->species_table, forest->params.species)->desc->name;
    desc.scale = forest->params.tree_scale;
    desc.spacing = forest->params.spacing;
    desc.user = forest->params.user;
    desc.seed = (sward_own_seed){true, forest->seed};
    TRY(sample_tree_positions(planter, &site, &desc, error));

    /* The 2 extra are the placeholders that are described below. */
    size_t total = forests->trees.count + desc.positions.count + 2;
    if (!RESERVE(planter->memory, &forests->trees, total) ||
        !RESERVE(planter->memory, &forests->exposure, total))
        return NO_MEMORY(error);

    /* The tag must not be 0, which means none. The first real tree comes after the placeholders. */
    site.tag = random_key(forest->tag, forest->index) | 1;
    site.first_tree = (uint32_t)max_size(forests->trees.count, 1) + 1;
    TRY(sward_patch_create(plants, planter->memory, &site, &desc, NULL, error));
    Patch patch = plants->patches.items[plants->patches.count - 1];

    /* Tree 0 means "no tree". Each forest also starts with a placeholder, which is not a plant and
     * covers the ground that has no nearest tree. */
    if (forests->trees.count == 0)
        add_tree(forests, 0, 0, false);
    forest->is_planted = true;
    forest->patch = patch.id;
    forest->first_tree = (uint32_t)forests->trees.count;
    forest->tree_count = patch.count + 1;
    add_tree(forests, 0, 0, true);
    for (size_t i = 0; i < patch.count; i++)
        add_tree(forests, desc.positions.x[i], desc.positions.z[i], true);

    return SWARD_OK;
}

sward_status sward_forest_plant_trees(Plants *plants, Memory *memory, const PlantingSite *site,
                                      Forests *forests, size_t index, sward_error *error) {
    ForestPlanter planter = {memory, forests, .forest_index = index};
    sward_status status = plant_trees(&planter, plants, *site, error);
    sward_region_release(&planter.region, memory);
    sward_bvh_release(&planter.neighbours, memory);
    sward_release(memory, planter.roots.items);
    sward_release(memory, planter.coordinates);
    return status;
}

bool sward_forests_sync_tree(const Plants *plants, Forests *forests, PlantRef plant) {
    const Chunk *chunk = plant_chunk(plants, plant);
    return chunk->first_tree &&
           sward_cover_set_standing(
               forests, chunk->first_tree + plants->rows.id[plant.row] - chunk->first_id,
               is_trunk_standing(plants, plant.row));
}

bool sward_forests_sync_trees(const Plants *plants, Forests *forests) {
    bool changed = false;
    for (uint32_t i = 0; forests->trees.count > 0 && i < plants->chunks.count; i++) {
        const Chunk *chunk = &plants->chunks.items[i];
        if (!chunk->first_tree || !(chunk->state_dirty || chunk->fire_dirty))
            continue;
        for (uint32_t row = chunk->first; row < chunk->first + chunk->count; row++)
            changed |= sward_forests_sync_tree(plants, forests, (PlantRef){i, row});
    }
    return changed;
}
