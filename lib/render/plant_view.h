/* What instance buffers and textures share: selecting plants, interpolating them between two
 * frames, and writing values at a host's byte offsets. */
#ifndef SWARD_RENDER_PLANT_VIEW_H
#define SWARD_RENDER_PLANT_VIEW_H

#include "world/world.h"

#include <sward/render.h>

/* clang-format off */
#define OFFSET_FIELD(member) {FIELD(member, INT), .default_value = {SWARD_UNWANTED}, .max = 65536, .unit = "bytes"}
#define VIEW_FIELDS \
    {FIELD(only_species, INT), .default_value = {-1}, .max = MAX_ID}, {FIELD(blend, REAL), .default_value = {1}, .max = 1}
#define WORLD_POINT_RANGE .length = 2, .min = -WORLD_BOUND, .max = WORLD_BOUND, .unit = "m"
/* clang-format on */

/* The plants within a rectangle, at a time within the latest step. */
typedef struct PlantView {
    const Plants *plants;
    int64_t frame;
    Rect rect;
    int32_t species; /* the only species to include, or -1 for all */
    float lag;       /* how far the view is behind `frame`, as a fraction of a step */
} PlantView;

/* Sets up a view. `blend` runs from 0 at the previous frame to 1 at the latest. A value under 1
 * makes the world keep each plant's previous bend from now on. */
static inline sward_status plant_view_init(PlantView *view, sward_world *world, Rect rect,
                                           int32_t species, double blend, sward_error *error) {
    PlantColumns *rows = &world->plants.rows;
    *view = (PlantView){&world->plants, world->clock.frame, rect, species, (float)(1 - blend)};
    return blend == 1 ||
                   (sward_table_enable_column(&rows->table, &world->memory,
                                              &rows->previous_bend_x) &&
                    sward_table_enable_column(&rows->table, &world->memory, &rows->previous_bend_z))
               ? SWARD_OK
               : NO_MEMORY(error);
}

/* A quick, conservative test, with a millimetre of margin for rounding. */
static inline bool view_includes_chunk(const PlantView *view, const Chunk *chunk) {
    return (view->species < 0 ||
            chunk_species(view->plants, chunk)->id == (uint32_t)view->species) &&
           rects_overlap(view->rect, chunk_rect(chunk), 0.001);
}

static inline bool view_includes_row(const PlantView *view, size_t row) {
    float x = view->plants->rows.x[row], z = view->plants->rows.z[row];
    return x >= view->rect.min.x && x < view->rect.max.x && z >= view->rect.min.z &&
           z < view->rect.max.z;
}

/* Runs the statement that follows for each plant in the view. It declares `row`, and sets the
 * caller's variable `chunk` to the chunk that holds that row. */
#define EACH_IN_VIEW(row, chunk, view)                                                         \
    for (size_t chunk##_at = 0; chunk##_at < shown_chunk_count((view)->plants); chunk##_at++)  \
        for (size_t row = ((chunk) = &(view)->plants->chunks.items[chunk##_at])->first,        \
                    row##_end = view_includes_chunk(view, chunk) ? (row) + (chunk)->count : 0; \
             (row) < row##_end; (row)++)                                                       \
            if (view_includes_row(view, row))

/* Whether the view is of an earlier time, and the latest step stored the chunk's previous bends. */
static inline bool should_interpolate(const PlantView *view, const Chunk *chunk) {
    return view->lag > 0 && view->frame > 0 && chunk->previous_bend_frame == view->frame;
}

typedef struct Bend {
    float x, z;
} Bend;

static inline Bend interpolated_bend(const PlantView *view, const Chunk *chunk, size_t row) {
    const PlantColumns *rows = &view->plants->rows;
    Bend now = {rows->bend_x[row], rows->bend_z[row]};
    if (!should_interpolate(view, chunk))
        return now;
    return (Bend){now.x + (rows->previous_bend_x[row] - now.x) * view->lag,
                  now.z + (rows->previous_bend_z[row] - now.z) * view->lag};
}

ALWAYS_INLINE void write_attribute(char *item, int32_t offset, const void *value, size_t size) {
    if (offset != SWARD_UNWANTED)
        memcpy(item + offset, value, size);
}

static inline bool attribute_fits(size_t stride, int32_t offset, size_t size) {
    return offset == SWARD_UNWANTED || (size_t)offset + size <= stride;
}

#endif
