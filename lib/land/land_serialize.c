/* Serializes the land for saves and checkpoints. The terrain and water never change, so
 * checkpoints leave them out. */
#include "land/land.h"
#include "state/delta_coder.h"

#define MAX_SAVED_HEIGHT (WORLD_BOUND / 4)

/* Predicts each height from the plane through those to its west, north and north-west. */
static void serialize_height_deltas(Serializer *serializer, float *heights, size_t columns,
                                    size_t rows) {
    DeltaCoder coder = {0};
    for (size_t row = 0; row < rows && serializer_ok(serializer); row++)
        for (size_t column = 0; column < columns; column++) {
            size_t i = row * columns + column;
            float west = column ? heights[i - 1] : 0, north = row ? heights[i - columns] : 0;
            float north_west = column && row ? heights[i - columns - 1] : 0;
            sward_serialize_float_delta(serializer, &coder, &heights[i],
                                        west + (north - north_west), MAX_SAVED_HEIGHT);
        }
}

static void serialize_terrain(Serializer *serializer, Terrain *terrain) {
    if (serializer_has_version(serializer, 2))
        SERIALIZE_DOUBLES(serializer, terrain->georeference, MAX_MAP_COORDINATE);
    size_t columns = terrain->columns, rows = terrain->rows;
    sward_serialize_size(serializer, &columns, MAX_HEIGHT_SAMPLES);
    sward_serialize_size(serializer, &rows, MAX_HEIGHT_SAMPLES / max_size(columns, 1));
    size_t count = columns * rows;
    sward_serialize_size(serializer, &count, MAX_HEIGHT_SAMPLES);
    if (!serializer_require(serializer, count == columns * rows) || count == 0)
        return;
    if (serializer->reading) {
        if (!serializer_require(serializer, columns > 1 && rows > 1) ||
            !serializer_check_alloc(serializer, (terrain->heights = sward_allocate(
                                                     serializer->memory, count, sizeof(float)))))
            return;
        sward_terrain_set_resolution(terrain, (double)columns - 1, (double)rows - 1);
    }
    if (serializer_has_version(serializer, 2))
        serialize_height_deltas(serializer, terrain->heights, columns, rows);
    else
        sward_serialize_floats(serializer, terrain->heights, count * sizeof(float),
                               MAX_SAVED_HEIGHT);
    SERIALIZE_DOUBLES(serializer, terrain->max_height, WORLD_BOUND);
}

static void serialize_rivers(Serializer *serializer, Rivers *rivers, const Terrain *terrain) {
    /* The limit is doubled because each confluence can split a segment. */
    sward_serialize_table(serializer, &rivers->table, (size_t)2 * MAX_RIVER_SEGMENTS);
    for (size_t row = 0; serializer_is_restoring(serializer) && row < rivers->table.count; row++)
        serializer_require(serializer, terrain->heights && rivers->width[row] > 0 &&
                                           !vec2_equal(river_segment_start(rivers, row),
                                                       river_segment_end(rivers, row)));
    if (serializer_is_restoring(serializer) && rivers->table.count > 0 &&
        serializer_check_alloc(
            serializer, sward_bvh_reserve(&rivers->bvh, serializer->memory, rivers->table.count)))
        sward_rivers_build_bvh(rivers);
}

/* The shores are not stored, since they follow from the labels and the terrain. */
static void serialize_lakes(Serializer *serializer, Lakes *lakes, const Terrain *terrain) {
    size_t count = lakes->levels.count, vertices = terrain->columns * terrain->rows;
    sward_serialize_count(serializer, &count, MAX_LAKES);
    if (count == 0 || !serializer_require(serializer, terrain->heights))
        return;
    if (serializer->reading) {
        lakes->labels = sward_allocate(serializer->memory, vertices, sizeof *lakes->labels);
        if (!serializer_check_alloc(
                serializer, lakes->labels && RESERVE(serializer->memory, &lakes->levels, count)))
            return;
        lakes->levels.count = count;
    }
    sward_serialize_floats(serializer, lakes->levels.items, count * sizeof(float), MAX_COORDINATE);
    sward_serialize_bytes(serializer, lakes->labels, vertices * sizeof *lakes->labels);
    for (size_t i = 0; serializer_is_restoring(serializer) && i < vertices; i++) {
        size_t label = lakes->labels[i];
        serializer_require(
            serializer,
            label == 0 || (label <= count && terrain->heights[i] < lakes->levels.items[label - 1]));
    }
    if (serializer_is_restoring(serializer))
        serializer_check_status(serializer,
                                sward_lakes_trace_shores(lakes, serializer->memory, terrain, NULL));
}

static void serialize_crossings(Serializer *serializer, Crossings *crossings, Rect land_bounds,
                                Clock now) {
    sward_serialize_entities(serializer, &crossings->entities, now);
    sward_serialize_entity_table(serializer, &crossings->entities, &crossings->table,
                                 &crossings->id);
    for (size_t row = 0; serializer_is_loading(serializer) && row < crossings->table.count; row++)
        serializer_require(serializer, crossings->ax[row] != crossings->bx[row] ||
                                           crossings->az[row] != crossings->bz[row]);
    if (serializer_is_restoring(serializer) &&
        serializer_check_alloc(serializer, sward_bvh_reserve(&crossings->bvh, serializer->memory,
                                                             crossings->table.count)))
        sward_crossings_update_bvh(crossings, land_bounds, 0, crossings->table.count);
}

static void serialize_tree(Serializer *serializer, void *item, void *context) {
    (void)context;
    Tree *tree = item;
    SERIALIZE_FLOATS(serializer, tree->x, MAX_COORDINATE);
    SERIALIZE_FLOATS(serializer, tree->z, MAX_COORDINATE);
    SERIALIZE_FLOATS(serializer, tree->porosity, 1);
    sward_serialize_bool(serializer, &tree->is_standing);
}

static void serialize_forest_params(Serializer *serializer, ForestParams *params) {
    SERIALIZE(serializer, params->species);
    SERIALIZE_DOUBLES(serializer, params->spacing, MAX_COORDINATE);
    SERIALIZE_DOUBLES(serializer, params->porosity, 1);
    SERIALIZE_DOUBLES(serializer, params->tree_scale, 1000);
    SERIALIZE_DOUBLES(serializer, params->canopy_height, WORLD_BOUND);
    if (serializer_has_version(serializer, 2))
        SERIALIZE(serializer, params->user);
    serializer_require(serializer, params->spacing >= 0.01);
}

static void serialize_outline(Serializer *serializer, Forest *forest) {
    size_t count = forest->outline.count;
    sward_serialize_count(serializer, &count, MAX_POLYGON_VERTICES);
    sward_vec2 *vertices = (sward_vec2 *)forest->outline.vertices;
    if (serializer->reading &&
        (!serializer_require(serializer, count >= 3) ||
         !serializer_check_alloc(serializer, (forest->outline.vertices = vertices = sward_allocate(
                                                  serializer->memory, count, sizeof *vertices)))))
        return;
    sward_serialize_doubles(serializer, vertices, count * sizeof *vertices, MAX_COORDINATE);
    if (serializer_is_restoring(serializer) &&
        serializer_check_status(serializer, sward_polygon_init(&forest->outline, serializer->memory,
                                                               vertices, count, NULL, NULL)))
        serializer_require(serializer, sward_forest_grid_fits(forest));
}

/* A cover grid depends on which forests existed when it was built, so it is stored rather than
 * recomputed. */
static void serialize_cover_grid(Serializer *serializer, Forest *forest, const Forests *forests) {
    size_t count = forest->cell_trees ? forest->columns * forest->rows : 0;
    sward_serialize_count(serializer, &count, SIZE_MAX);
    if (count == 0 || !(serializer->reading || forest->cell_trees))
        return;
    if (serializer->reading) {
        sward_cover_size_grid(forest);
        if (!serializer_require(serializer,
                                forest->is_planted &&
                                    count == (uint64_t)forest->columns * forest->rows) ||
            !serializer_check_alloc(serializer, (forest->cell_trees = sward_allocate(
                                                     serializer->memory, count, sizeof(uint32_t)))))
            return;
    }
    sward_serialize_bytes(serializer, forest->cell_trees, count * sizeof(uint32_t));
    for (size_t i = 0; serializer_is_restoring(serializer) && i < count; i++)
        serializer_require(serializer, forest->cell_trees[i] < forests->trees.count);
}

static void serialize_forest(Serializer *serializer, void *item, void *context) {
    const Forests *forests = context;
    Forest *forest = item;
    SERIALIZE(serializer, forest->id);
    SERIALIZE(serializer, forest->tag);
    SERIALIZE(serializer, forest->index);
    SERIALIZE(serializer, forest->seed);
    serialize_forest_params(serializer, &forest->params);
    serialize_outline(serializer, forest);
    sward_serialize_bool(serializer, &forest->is_planted);
    SERIALIZE(serializer, forest->patch);
    SERIALIZE(serializer, forest->first_tree);
    SERIALIZE(serializer, forest->tree_count);
    if (serializer_require(serializer, forest->id < forests->next_id &&
                                           (uint64_t)forest->first_tree + forest->tree_count <=
                                               forests->trees.count &&
                                           forest->is_planted == (forest->tree_count > 0)))
        serialize_cover_grid(serializer, forest, forests);
}

/* Visits the forests' immutable allocations, which a checkpoint shares by reference counting. It
 * does nothing for a save. */
static void visit_shared_blocks(Serializer *serializer, const Forests *forests,
                                void visit(Serializer *, const void *)) {
    for (size_t i = 0; serializer->is_checkpoint && i < forests->list.count; i++) {
        const Forest *forest = &forests->list.items[i];
        visit(serializer, forest->outline.vertices);
        visit(serializer, forest->outline.slab_edges);
        visit(serializer, forest->cell_trees);
    }
}

void sward_forests_serialize(Forests *forests, Serializer *serializer) {
    sward_serialize_names(serializer, &forests->names);
    SERIALIZE(serializer, forests->next_id);
    serializer_require(serializer, forests->next_id <= MAX_ID);
    SERIALIZE_ARRAY(serializer, &forests->trees, MAX_ID, serialize_tree, NULL);
    visit_shared_blocks(serializer, forests, sward_serializer_release_block);
    SERIALIZE_ARRAY(serializer, &forests->list, MAX_FORESTS, serialize_forest, forests);
    visit_shared_blocks(serializer, forests, sward_serializer_retain_block);
    sward_serialize_table(serializer, &forests->rows.table, SIZE_MAX);

    if (serializer_is_restoring(serializer) &&
        serializer_check_alloc(
            serializer,
            RESERVE(serializer->memory, &forests->exposure, forests->trees.count) &&
                sward_bvh_reserve(&forests->bvh, serializer->memory, forests->list.count))) {
        forests->exposure.count = forests->trees.count;
        for (uint32_t tree = 0; tree < forests->trees.count; tree++)
            sward_cover_set_standing(forests, tree, forests->trees.items[tree].is_standing);
        if (forests->next_id > 0 || forests->bvh.boxes.count > 0)
            sward_forests_rebuild_bvh(forests);
    }
    sward_serialize_bool(serializer, &forests->dirty);
    SERIALIZE_CACHED(serializer, forests->revision);
    SERIALIZE_CACHED(serializer, forests->hash);
}

static void serialize_user(Serializer *serializer, void *item, void *context) {
    (void)context;
    sward_serialize_bytes(serializer, item, sizeof(uint64_t));
}

void sward_land_serialize(Land *land, Serializer *serializer, Clock now) {
    if (!serializer->is_checkpoint) {
        serialize_terrain(serializer, &land->terrain);
        serialize_rivers(serializer, &land->rivers, &land->terrain);
        if (serializer_has_version(serializer, 2)) {
            serialize_lakes(serializer, &land->lakes, &land->terrain);
            SERIALIZE_ARRAY(serializer, &land->rivers.users, MAX_RIVER_SEGMENTS, serialize_user,
                            NULL);
            SERIALIZE_ARRAY(serializer, &land->lakes.users, MAX_LAKES, serialize_user, NULL);
        }
    }
    serialize_crossings(serializer, &land->crossings, land->terrain.bounds, now);
    sward_forests_serialize(&land->forests, serializer);
    if (serializer_has_version(serializer, 2))
        sward_serialize_entities(serializer, &land->masks, now);
}
