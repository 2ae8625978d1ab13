/* Tiled plants are made a cell at a time from their recipe, and then take the state of their tile.
 * Thinning is stratified sampling: the cells are grouped into squares, and one that is picked at
 * random stands for each. */
#include "plants/plant_visit.h"

#include "math/hilbert.h"
#include "plants/census.h"
#include "plants/tiles/packed_tile.h"
#include "plants/tiles/stand_in.h"

static bool accepts_row(const PlantVisit *visit, const PlantColumns *rows, size_t row) {
    return rect_contains(visit->rect, (sward_vec2){rows->x[row], rows->z[row]}) &&
           (!visit->filter || (filter_accepts_row(visit->filter, rows, row) &&
                               sward_filter_accepts_species_id(visit->filter, rows->species[row])));
}

/* Visits each stretch of a run whose plants are all accepted. */
static bool visit_accepted(const PlantVisit *visit, PlantRun run) {
    uint32_t end = run.range.first + run.range.count;
    for (uint32_t row = run.range.first; row < end; row++) {
        uint32_t first = row;
        while (row < end && accepts_row(visit, run.rows, row))
            row++;
        run.range = (IndexRange){first, row - first};
        if (row > first && !visit->visitor(visit->context, &run))
            return false;
    }
    return true;
}

bool sward_visit_untiled(const PlantVisit *visit) {
    const Plants *plants = visit->plants;
    for (size_t i = 0; i < plants->untiled.chunks; i++) {
        const Chunk *chunk = &plants->chunks.items[i];
        PlantRun run = {&plants->rows,
                        {chunk->first, chunk->count},
                        chunk->first_id,
                        chunk->moisture,
                        .weight = 1};
        if (rects_overlap(chunk_rect(chunk), visit->rect, 0) && !visit_accepted(visit, run))
            return false;
    }
    return true;
}

/* Whether the filter may accept a plant from among new ones and those with these changes. */
static bool may_accept(const PlantVisit *visit, int32_t changes) {
    int32_t flags = changes | SWARD_ONLY_STANDING | SWARD_ONLY_UNBURNT;
    flags &= visit->filter ? visit->filter->only : flags;
    return (flags & ANY_CONDITION) && (flags & ANY_FIRE);
}

/* A block of a patch's cells, which are counted across all its tiles. */
typedef TileRange CellRange;

typedef struct PatchVisit {
    const PlantVisit *visit;
    const Patch *patch;
    CellRange cells;   /* those near the rectangle */
    uint32_t stride;   /* the side of a group of cells */
    StandIn *stand_in; /* holds one cell at a time */
} PatchVisit;

static void copy_state(const PlantColumns *to, size_t row, const PlantColumns *from,
                       size_t source) {
    to->state[row] = from->state[source];
    to->fire[row] = from->fire[source];
    to->dissolve[row] = from->dissolve[source];
    to->fall[row] = from->fall[source];
    to->bend_x[row] = from->bend_x[source];
    to->bend_z[row] = from->bend_z[source];
    to->velocity_x[row] = from->velocity_x[source];
    to->velocity_z[row] = from->velocity_z[source];
    if (from->fallen_body)
        to->fallen_body[row] = from->fallen_body[source];
}

/* Poses a plant that no view shows. */
static void pose_unseen(const Plants *plants, const PlantColumns *rows, size_t row) {
    bool is_broken = rows->state[row] == SWARD_BROKEN;
    float lean =
        is_broken ? sward_species_by_id(&plants->species_table, rows->species[row])->max_lean : 0;
    rows->state[row] = rows->state[row] < SWARD_BROKEN ? SWARD_IDLE : rows->state[row];
    rows->fall[row] = is_broken;
    rows->bend_x[row] = is_broken ? lean * rows->velocity_x[row] : 0;
    rows->bend_z[row] = is_broken ? lean * rows->velocity_z[row] : 0;
}

/* Writes the plants of a cell, and returns how many there are. */
static uint32_t make_cell(const PatchVisit *patch_visit, uint32_t column, uint32_t row) {
    const Plants *plants = patch_visit->visit->plants;
    const Patch *patch = patch_visit->patch;
    StandIn *stand_in = patch_visit->stand_in;
    const PlantColumns *rows = &stand_in->plants.rows;
    int levels = patch->recipe->grid.cell_levels;
    uint32_t id = tile_id(patch, column >> levels, row >> levels);
    PlacedPlant placed[MAX_CELL_PLANTS];
    uint32_t count = (uint32_t)sward_recipe_place_cell(
        patch->recipe, tile_number(patch, id), sward_hilbert_index(column, row, levels), placed);
    sward_stand_in_fill_rows(stand_in, patch, id, sleeping_tile(plants, id), placed, count);

    const Tile *tile = awake_tile(plants, id);
    stand_in->has_changes |= tile != NULL;
    for (uint32_t i = 0; i < count; i++) {
        PlantRef plant;
        bool is_awake = tile && sward_tiles_find_plant(plants, rows->id[i], &plant);
        if (is_awake)
            copy_state(rows, i, &plants->rows, plant.row);
        if (!is_awake || plant.chunk >= shown_chunk_count(plants))
            pose_unseen(plants, rows, i);
    }
    return count;
}

static double cell_size(const TileGrid *grid) {
    return grid->size / (1 << grid->cell_levels);
}

static Rect cells_rect(const TileGrid *grid, CellRange cells) {
    double size = cell_size(grid);
    return (Rect){
        vec2_mul_add(grid->origin, (sward_vec2){cells.first_column, cells.first_row}, size),
        vec2_mul_add(grid->origin, (sward_vec2){cells.end_column, cells.end_row}, size)};
}

static CellRange common_cells(CellRange a, CellRange b) {
    return (CellRange){(uint32_t)max_size(a.first_column, b.first_column),
                       (uint32_t)max_size(a.first_row, b.first_row),
                       (uint32_t)min_size(a.end_column, b.end_column),
                       (uint32_t)min_size(a.end_row, b.end_row)};
}

/* Visits the cell that stands for a group, if that cell is one of `within`. */
static bool visit_group(const PatchVisit *patch_visit, CellRange group, CellRange within) {
    const Patch *patch = patch_visit->patch;
    uint32_t columns = group.end_column - group.first_column,
             rows = group.end_row - group.first_row;
    uint64_t key = random_key(random_key(patch->recipe->hash, group.first_row), group.first_column);
    uint32_t column = group.first_column + (uint32_t)key % columns,
             row = group.first_row + (uint32_t)(key >> 32) % rows;
    if (column < within.first_column || column >= within.end_column || row < within.first_row ||
        row >= within.end_row)
        return true;
    PlantRun run = {&patch_visit->stand_in->plants.rows,
                    {0, make_cell(patch_visit, column, row)},
                    patch->first_id,
                    patch->moisture,
                    (double)columns * rows,
                    cells_rect(&patch->recipe->grid, group)};
    return visit_accepted(patch_visit->visit, run);
}

static bool visit_cells(const PatchVisit *patch_visit, CellRange within) {
    CellRange cells = within = common_cells(within, patch_visit->cells);
    uint32_t stride = patch_visit->stride;
    for (uint32_t row = cells.first_row / stride * stride; row < cells.end_row; row += stride)
        for (uint32_t column = cells.first_column / stride * stride; column < cells.end_column;
             column += stride) {
            CellRange group = {column, row, column + stride, row + stride};
            if (!visit_group(patch_visit, common_cells(group, patch_visit->cells), within))
                return false;
        }
    return true;
}

static bool visits_every_tile(const PlantVisit *visit) {
    return may_accept(visit, 0) && !visit->region;
}

static bool visits_tile(const PlantVisit *visit, const Patch *patch, uint32_t id) {
    sward_vec2 centre = rect_point(tile_rect(patch, id), (sward_vec2){0.5, 0.5});
    return (may_accept(visit, 0) || may_accept(visit, sward_tile_changes(visit->plants, id))) &&
           (!visit->region ||
            sward_region_may_overlap(visit->region, centre, patch->recipe->grid.size));
}

/* Returns the area of the rectangle that is in the tiles of a patch that are to be visited. */
static double area_to_visit(const PlantVisit *visit, const Patch *patch) {
    Rect rect = rect_intersection(visit->rect, patch->recipe->bounds);
    if (visits_every_tile(visit))
        return rect_area(rect);
    double area = 0;
    TileRange range = sward_tile_range(patch->recipe, rect);
    EACH_TILE (id, patch, range)
        if (visits_tile(visit, patch, id))
            area += rect_area(rect_intersection(rect, tile_rect(patch, id)));
    return area;
}

/* Returns the stride that leaves a patch with at most `density` plants a square metre. */
static uint32_t stride_for(const PlantVisit *visit, const Recipe *recipe, double density) {
    const TileGrid *grid = &recipe->grid;
    double area = rect_area(rect_intersection(visit->rect, recipe->bounds)),
           most = mind(grid->slots / (grid->size * grid->size), recipe->plant_count / area);
    return (uint32_t)ceil_to_int(clamp(square_root(most / density), 1, 1 << 30));
}

static bool visit_patch(const PlantVisit *visit, const Patch *patch, uint32_t stride) {
    StandIn stand_in;
    sward_stand_in_init(&stand_in, visit->plants);
    PatchVisit patch_visit = {visit, patch, sward_cell_range(patch->recipe, visit->rect), stride,
                              &stand_in};
    if (visits_every_tile(visit))
        return visit_cells(&patch_visit, patch_visit.cells);
    int levels = patch->recipe->grid.cell_levels;
    TileRange range = sward_tile_range(patch->recipe, visit->rect);
    EACH_TILE (id, patch, range) {
        CellRange cells = {id_column << levels, id_row << levels, (id_column + 1) << levels,
                           (id_row + 1) << levels};
        if (visits_tile(visit, patch, id) && !visit_cells(&patch_visit, cells))
            return false;
    }
    return true;
}

static bool has_accepted_species(const PlantVisit *visit, const Recipe *recipe) {
    for (size_t i = 0; i < recipe->species_count; i++)
        if (!visit->filter ||
            sward_filter_accepts_species_id(visit->filter, recipe->species_ids[i]))
            return true;
    return false;
}

bool sward_visit_tiled(const PlantVisit *visit, double limit) {
    double area = 0;
    EACH_PATCH_NEAR (patch, visit->plants, visit->rect)
        if (limit > 0 && has_accepted_species(visit, patch->recipe))
            area += area_to_visit(visit, patch);
    EACH_PATCH_NEAR (patch, visit->plants, visit->rect) {
        const Recipe *recipe = patch->recipe;
        bool is_thinned = area > 0 && rect_area(rect_intersection(visit->rect, recipe->bounds)) > 0;
        if (has_accepted_species(visit, recipe) &&
            !visit_patch(visit, patch, is_thinned ? stride_for(visit, recipe, limit / area) : 1))
            return false;
    }
    return true;
}
