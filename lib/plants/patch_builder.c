/* Builds a patch from its description: scatters the plants, sorts them along a Hilbert curve, and
 * fills in their rows. Everything that can fail happens before the world is first changed. */
#include "base/number.h"
#include "base/radix_sort.h"
#include "math/hilbert.h"
#include "math/random.h"
#include "plants/new_patch.h"
#include "plants/plant_index.h"
#include "plants/regrowth.h"
#include "plants/scatter.h"
#include "plants/tiles/tiles.h"

#include <stdio.h>

/* The Hilbert curve's cell size in metres. It is doubled until the patch fits in the maximum number
 * of levels. */
#define HILBERT_MIN_CELL_SIZE 0.25
#define HILBERT_MAX_LEVELS 16

/* The curve starts at a multiple of this many metres, so that its cells line up with the gust grid.
 */
#define HILBERT_ALIGNMENT 64

/* In `listed_species`, marks a plant that takes the description's own species. */
#define OWN_SPECIES UINT32_MAX

typedef struct PatchBuilder {
    NewPatch new_patch;
    sward_plants_desc desc;
    Region region;
    Exclusions exclusions;
    size_t estimate;          /* of the number of plants */
    SpeciesMix mix;           /* the description's own species */
    uint32_t *listed_species; /* per listed plant, or NULL if the list names no species */
    RootPoints roots;         /* where each plant stands */
    ARRAY(float) y_offsets;   /* per root; empty unless `repeat` steps in y */
    Rect bounds;
    SortItem *order; /* indices into `roots` in row order; each key is a species' index */
    PlantCounts size;
} PatchBuilder;

static sward_status check_coordinate_range(const PatchBuilder *builder, sward_error *error) {
    const sward_plants_desc *desc = &builder->desc;
    const sward_plant_list *list = &desc->positions;
    const char *error_key = repeat_copies(&desc->repeat) > 1 ? "plants.repeat" : "plants.area";
    if (sward_placement_method(desc) != PLACEMENT_LISTED) {
        sward_vec2 min = builder->region.min, max = builder->region.max;
        TRY(sward_repeat_check_bounds(&desc->repeat, (sward_vec3){min.x, 0, min.z}, error_key,
                                      error));
        return sward_repeat_check_bounds(&desc->repeat, (sward_vec3){max.x, 0, max.z}, error_key,
                                         error);
    }
    for (size_t i = 0; i < list->count && repeat_copies(&desc->repeat) > 1; i++) {
        sward_vec3 point = {list->x[i], list->y ? list->y[i] : 0, list->z[i]};
        TRY(sward_repeat_check_bounds(&desc->repeat, point, error_key, error));
    }
    return SWARD_OK;
}

static sward_status check_total(double total, sward_error *error) {
    if (total > SWARD_MAX_PLANTS)
        return REJECT(error, "plants",
                      "would make %s plants in all, over the limit of %d; use fewer, or give a "
                      "grid, density or spacing a \"tile\"",
                      NUMBER((double)round_to_int(mind(total, 1e18))), SWARD_MAX_PLANTS);
    return SWARD_OK;
}

/* Checks the description against the world, and estimates its number of plants. */
static sward_status plan_patch(PatchBuilder *builder, Plants *plants, Memory *memory,
                               const Land *land, sward_error *error) {
    const sward_plants_desc *desc = &builder->desc;
    TRY(sward_species_mix_init(&builder->mix, memory, &plants->species_table, desc, error));
    TRY(sward_region_init(&builder->region, memory, &desc->area, land, "plants.area", error));
    TRY(sward_exclusions_init(&builder->exclusions, memory, desc->exclude, desc->exclude_count,
                              land, "plants.exclude", error));
    TRY(check_coordinate_range(builder, error));
    if (!sward_region_prepare_sampling(&builder->region, memory, &plants->tilings,
                                       sward_placement_method(desc) != PLACEMENT_COUNT))
        return NO_MEMORY(error);

    double count;
    TRY(sward_scatter_estimate(desc, &builder->region, &count, error));
    count *= (double)repeat_copies(&desc->repeat);
    TRY(check_total((double)plants->untiled.rows + count, error));
    builder->estimate = (size_t)count;
    return SWARD_OK;
}

static sward_status find_listed_species(PatchBuilder *builder, const SpeciesTable *species_table,
                                        Memory *memory, sward_error *error) {
    const sward_plant_list *list = &builder->desc.positions;
    if (!list->species)
        return SWARD_OK;
    builder->listed_species = sward_allocate(memory, list->count, sizeof(uint32_t));
    if (!builder->listed_species)
        return NO_MEMORY(error);

    for (size_t i = 0; i < list->count; i++) {
        const char *name = list->species[i];
        builder->listed_species[i] = OWN_SPECIES;
        if (name ? sward_species_table_find(species_table, name, &builder->listed_species[i], NULL,
                                            error) == SWARD_OK
                 : builder->mix.count > 0)
            continue;
        KeyPath key;
        snprintf(key.text, sizeof key.text, "plants.positions.%lu.species", (unsigned long)i);
        if (!name)
            return REJECT(error, key.text, "has no species; give the plant or the entry one");
        return sward_species_table_find(species_table, name, &builder->listed_species[i], key.text,
                                        error);
    }
    return SWARD_OK;
}

/* Scatters the roots of each copy that `repeat` asks for. */
static sward_status scatter_copies(PatchBuilder *builder, Memory *memory, sward_error *error) {
    const sward_repeat *repeat = &builder->desc.repeat;
    if (!RESERVE(memory, &builder->roots, builder->estimate))
        return NO_MEMORY(error);
    for (size_t copy = 0; copy < repeat_copies(repeat); copy++) {
        ScatterParams scatter = {
            .desc = &builder->desc,
            .region = &builder->region,
            .site = builder->new_patch.site,
            .offset = sward_repeat_offset(repeat, copy),
            .key = random_key(random_key(builder->new_patch.key, STREAM_POSITION), copy),
            .clump_key = random_key(builder->new_patch.key, STREAM_CLUMPS),
            .exclusions = &builder->exclusions,
            .mix = &builder->mix,
            .mix_key = random_key(builder->new_patch.key, STREAM_MIX)};
        size_t first = builder->roots.count;
        TRY(sward_scatter(&builder->roots, memory, &scatter, error));
        TRY(check_total((double)builder->roots.count, error));
        for (size_t i = first; i < builder->roots.count && repeat->step.y != 0; i++)
            if (!PUSH(memory, &builder->y_offsets, (float)scatter.offset.y))
                return NO_MEMORY(error);
    }
    return SWARD_OK;
}

/* Sets each item's key to its root's Hilbert index. */
static void compute_hilbert_keys(SortItem *order, const RootPoints *roots, Rect bounds) {
    sward_vec2 min = {(double)floor_to_int(bounds.min.x / HILBERT_ALIGNMENT) * HILBERT_ALIGNMENT,
                      (double)floor_to_int(bounds.min.z / HILBERT_ALIGNMENT) * HILBERT_ALIGNMENT},
               max = bounds.max;

    double inv_cell_size = 1 / HILBERT_MIN_CELL_SIZE;
    int levels = 0;
    while (maxd(max.x - min.x, max.z - min.z) * inv_cell_size >= (1 << levels))
        if (levels < HILBERT_MAX_LEVELS)
            levels++;
        else
            inv_cell_size /= 2;

    for (uint32_t i = 0; i < roots->count; i++) {
        uint32_t x = (uint32_t)((roots->items[i].x - min.x) * inv_cell_size);
        uint32_t z = (uint32_t)((roots->items[i].z - min.z) * inv_cell_size);
        order[i] = (SortItem){sward_hilbert_index(x, z, levels), i};
    }
}

/* Returns the index in the species table of a root's species. */
static uint32_t species_of_root(const PatchBuilder *builder, size_t index) {
    uint32_t listed = builder->listed_species
                          ? builder->listed_species[index % builder->desc.positions.count]
                          : OWN_SPECIES;
    if (listed != OWN_SPECIES)
        return listed;
    if (builder->mix.count == 1)
        return builder->mix.items[0].index;
    uint64_t key =
        root_key(random_key(builder->new_patch.key, STREAM_MIX), builder->roots.items[index]);
    return sward_species_mix_pick(&builder->mix, key)->index;
}

/* Orders the roots by species and then by Hilbert index, with two stable sorts. Returns false if
 * out of memory. */
static bool sort_rows(PatchBuilder *builder, Memory *memory) {
    size_t count = builder->roots.count;
    SortItem *order = builder->order = sward_allocate(memory, count, sizeof *order);
    SortItem *scratch = order ? sward_allocate(memory, count, sizeof *scratch) : NULL;
    if (!scratch)
        return false;
    builder->bounds = EMPTY_RECT;
    for (size_t i = 0; i < count; i++) {
        RootPoint root = builder->roots.items[i];
        builder->bounds = rect_include(builder->bounds, (sward_vec2){root.x, root.z});
    }
    compute_hilbert_keys(order, &builder->roots, builder->bounds);
    sward_radix_sort(order, scratch, count);
    for (size_t i = 0; i < count; i++)
        order[i].key = species_of_root(builder, order[i].index);
    sward_radix_sort(order, scratch, count);
    sward_release(memory, scratch);
    return true;
}

static PlantCounts measure_rows(const PatchBuilder *builder) {
    PlantCounts size = {0};
    for (uint32_t first = 0, end = 0; first < builder->roots.count; first = end) {
        while (end < builder->roots.count && builder->order[end].key == builder->order[first].key)
            end++;
        size = counts_add(size, counts_of_run(end - first));
    }
    return size;
}

/* Scatters and sorts the plants, and reserves all the memory that commit_patch needs. */
static sward_status prepare_patch(PatchBuilder *builder, Plants *plants, Memory *memory,
                                  sward_error *error) {
    const sward_plants_desc *desc = &builder->desc;
    TRY(sward_new_patch_prepare(&builder->new_patch, plants, memory, desc, error));
    TRY(find_listed_species(builder, &plants->species_table, memory, error));
    TRY(scatter_copies(builder, memory, error));

    size_t count = builder->roots.count;
    if (count > PLANT_ID_LIMIT - plants->next_id)
        return REJECT(error, "plants", "every id has been used; make a new world");
    if (!sort_rows(builder, memory))
        return NO_MEMORY(error);
    builder->size = measure_rows(builder);
    bool may_need_regrowth = desc->positions.state || desc->positions.fire;
    if (!sward_patch_reserve(plants, memory, builder->size) ||
        !RESERVE(memory, &plants->patches, plants->patches.count + 1) ||
        !RESERVE(memory, &plants->regrowth,
                 plants->regrowth.count + (may_need_regrowth ? count : 0)))
        return NO_MEMORY(error);
    return sward_plants_reserve_rows(plants, memory, plants->rows.table.count + count, error);
}

static double listed_or(const float *values, size_t index, double fallback) {
    return values && values[index] != SWARD_AUTO ? values[index] : fallback;
}

static void fill_row(PlantColumns *rows, size_t row, const PatchBuilder *builder, uint32_t index) {
    const Land *land = builder->new_patch.site->land;
    const sward_plant_list *list = &builder->desc.positions;
    size_t listed = list->count > 0 ? index % list->count : 0;
    uint64_t key = random_key(random_key(builder->new_patch.key, STREAM_APPEARANCE), index);
    RootPoint root = builder->roots.items[index];
    double y_offset = builder->y_offsets.count > 0 ? builder->y_offsets.items[index] : 0;
    rows->x[row] = root.x;
    rows->y[row] =
        to_float(listed_or(list->y, listed, land_height(land, root.x, root.z)) + y_offset);
    rows->z[row] = root.z;
    rows->yaw[row] = to_float(listed_or(list->yaw, listed, 360 * random_unit(key, 0)));
    rows->scale[row] =
        to_float(listed_or(list->scale, listed, random_in_range(key, 1, builder->desc.scale)));
    if (list->state)
        rows->state[row] = list->state[listed];
    if (list->fire)
        rows->fire[row] = list->fire[listed];
}

/* Initializes a plant that is added already burnt or felled. The regrowth queue has room for it. */
static void init_dead_plant(Plants *plants, Memory *memory, PlantRef plant, double time) {
    PlantColumns *rows = &plants->rows;
    size_t row = plant.row;
    if (rows->state[row] == SWARD_BROKEN) {
        float lean = plant_species(plants, plant)->max_lean;
        sward_vec2 direction = sward_direction_from_yaw(rows->yaw[row]);
        /* A broken plant's velocity columns hold the direction of its fall. */
        rows->bend_x[row] = lean * (rows->velocity_x[row] = to_float(direction.x));
        rows->bend_z[row] = lean * (rows->velocity_z[row] = to_float(direction.z));
        rows->fall[row] = 1;
    }
    bool is_burnt = rows->fire[row] == SWARD_BURNT;
    rows->dissolve[row] = is_burnt;
    sward_plant_schedule_regrowth(plants, memory, plant, is_burnt ? SWARD_BURNT : rows->state[row],
                                  time);
}

/* Appends the patch. It cannot fail, because prepare_patch has reserved the memory. */
static void commit_patch(const PatchBuilder *builder, Plants *plants, Memory *memory) {
    const sward_plants_desc *desc = &builder->desc;
    PlantColumns *rows = &plants->rows;
    Patch *patch = sward_new_patch_commit(&builder->new_patch, plants, &plants->patches, desc,
                                          builder->size.rows);
    patch->first_row = plants->untiled.rows;
    sward_tiles_make_room(plants, builder->size);
    for (size_t i = 0; i < patch->count; i++) {
        rows->id[patch->first_row + i] = patch->first_id + builder->order[i].index;
        rows->row_of_id[patch->first_row + builder->order[i].index] = (uint32_t)i;
        rows->species[patch->first_row + i] =
            plants->species_table.species.items[builder->order[i].key].id;
        fill_row(rows, patch->first_row + i, builder, builder->order[i].index);
    }
    sward_patch_build_chunks(plants, patch, builder->size);
    for (uint32_t row = patch->first_row;
         (desc->positions.state || desc->positions.fire) && row < plants->untiled.rows; row++)
        if (!plant_is_standing(plants, row) || rows->fire[row] == SWARD_BURNT)
            init_dead_plant(plants, memory, sward_plant_at_row(plants, row),
                            builder->new_patch.site->time);
}

/* Returns whether the new description gives the patch's own species and positions, so that its
 * plants can keep their ids and state. */
static bool has_same_plants(const PatchBuilder *builder, const Plants *plants, const Patch *patch) {
    const PlantColumns *rows = &plants->rows;
    const sward_plant_list *list = &builder->desc.positions;
    bool same = builder->roots.count == patch->count && !list->state && !list->fire;
    for (size_t i = 0, row = patch->first_row; same && i < patch->count; i++, row++) {
        SortItem plant = builder->order[i];
        RootPoint root = builder->roots.items[plant.index];
        same = rows->id[row] == patch->first_id + plant.index &&
               rows->species[row] == plants->species_table.species.items[plant.key].id &&
               rows->x[row] == root.x && rows->z[row] == root.z;
    }
    return same;
}

static void update_in_place(const PatchBuilder *builder, Plants *plants, Patch *patch) {
    patch->moisture = to_float(builder->desc.moisture);
    patch->user = builder->desc.user;
    patch->hash.is_current = false;
    for (size_t i = 0; i < patch->count; i++)
        fill_row(&plants->rows, patch->first_row + i, builder, builder->order[i].index);
    sward_table_mark_dirty(&plants->rows.table, NULL, patch->first_row, patch->count);
    IndexRange chunks = sward_patch_chunk_range(plants, patch);
    for (size_t i = chunks.first; i < chunks.first + chunks.count; i++) {
        plants->chunks.items[i].moisture = patch->moisture;
        sward_chunk_refresh(plants, &plants->chunks.items[i]);
    }
    sward_plant_index_update(plants, chunks.first);
    plants->revision++;
}

static void release_builder(PatchBuilder *builder, Memory *memory) {
    sward_region_release(&builder->region, memory);
    sward_exclusions_release(&builder->exclusions, memory);
    sward_release(memory, builder->mix.items);
    sward_release(memory, builder->listed_species);
    sward_release(memory, builder->roots.items);
    sward_release(memory, builder->y_offsets.items);
    sward_release(memory, builder->order);
}

sward_status sward_patch_estimate_count(Plants *plants, Memory *memory, const Land *land,
                                        const sward_plants_desc *user_desc, size_t *count,
                                        sward_error *error) {
    PatchBuilder builder = {0};
    *count = 0;
    TRY(sward_desc_import(&sward_plants_fields, user_desc, &builder.desc, error));
    if (is_tiled(&builder.desc))
        return SWARD_OK;
    sward_status status = plan_patch(&builder, plants, memory, land, error);
    *count = builder.estimate;
    release_builder(&builder, memory);
    return status;
}

sward_status sward_plants_reserve_rows(Plants *plants, Memory *memory, size_t count,
                                       sward_error *error) {
    TRY(check_total((double)count, error));

    /* A gust map with more nodes than this would save little over evaluating nodes on demand. */
    size_t nodes = count / 3;
    if (!sward_table_reserve(&plants->rows.table, memory, count) ||
        !RESERVE(memory, &plants->gust_map.nodes, nodes))
        return NO_MEMORY(error);
    return SWARD_OK;
}

sward_status sward_patch_create(Plants *plants, Memory *memory, const PlantingSite *site,
                                const sward_plants_desc *user_desc, const Patch *replaced,
                                sward_error *error) {
    /* Growing the list of patches may move the one that is being replaced. */
    Patch old = replaced ? *replaced : (Patch){0}, *same;
    PatchBuilder builder = {.new_patch = {site, .replaced = replaced ? &old : NULL}};
    TRY(sward_desc_import(&sward_plants_fields, user_desc, &builder.desc, error));
    if (is_tiled(&builder.desc))
        return sward_tiled_patch_create(&builder.new_patch, plants, memory, &builder.desc, error);
    sward_status status = plan_patch(&builder, plants, memory, site->land, error);
    if (status == SWARD_OK)
        status = prepare_patch(&builder, plants, memory, error);
    if (status == SWARD_OK && replaced && !old.recipe && has_same_plants(&builder, plants, &old) &&
        sward_patch_by_id(plants, old.id, &same, NULL) == SWARD_OK)
        update_in_place(&builder, plants, same);
    else if (status == SWARD_OK)
        commit_patch(&builder, plants, memory);
    release_builder(&builder, memory);
    return status;
}
