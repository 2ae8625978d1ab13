/* The scalar parts of breaking: culling, and reporting what broke. */
#include "plants/breaking.h"

#include "base/sorted_ids.h"
#include "plants/felling.h"
#include "plants/tiles/tiles.h"
#include "plants/trunk_changes.h"
#include "wind/gust_bound.h"

#include <stdlib.h>

bool sward_breaking_has_work(const PlantStepContext *context) {
    return context->plants->any_needs_wind_test || context->wind->global.changed ||
           context->wind->zones.active.count > 0 || context->forces->explosions.shocks.count > 0;
}

static double max_zone_speed(const Zone *zone) {
    if (zone->type == SWARD_ZONE_DIRECTIONAL)
        return square_root((double)zone->velocity_x * zone->velocity_x +
                           (double)zone->velocity_z * zone->velocity_z);
    return square_root((double)zone->radial * zone->radial +
                       (double)zone->tangential * zone->tangential);
}

double sward_max_zone_speed(const Zones *zones, const Aabb *box) {
    double speed = 0;
    BvhQuery query;
    EACH_OVERLAP (query, &zones->bvh, box)
        speed += max_zone_speed(&zones->active.items[query.found]);
    return speed;
}

/* Shelters and forests only weaken the wind, so they are left out. The height profile rises with
 * height, so the tallest plant gets the most wind. */
double sward_chunk_max_wind_speed(const PlantStepContext *context, const Chunk *chunk) {
    const WindState *global = &context->wind->global.state;
    double speed = global->speed * max_gust_factor(global);
    if (global->shear != 0)
        speed *= log_wind_profile(global, chunk->max_scale *
                                              (chunk_species(context->plants, chunk)->height / 2));
    return (speed + sward_max_zone_speed(&context->wind->zones, &chunk->bounds)) *
           WIND_BOUND_MARGIN;
}

static void emit_break_events(Plants *plants, uint32_t chunk_index, StepContext *step) {
    Chunk *chunk = &plants->chunks.items[chunk_index];
    double time = clock_time(step->clock);
    EACH_BIT (block, chunk->newly_broken) {
        RowMask *newly_broken = &plants->blocks.newly_broken[chunk->first_block + block];
        EACH_BIT (offset, *newly_broken) {
            PlantRef plant = {chunk_index, (uint32_t)(chunk->first + block * BLOCK_ROWS + offset)};
            sward_vec2 direction = {plants->rows.velocity_x[plant.row],
                                    plants->rows.velocity_z[plant.row]};
            note_trunk_change(plants, plant, TRUNK_FELLED, direction, step);
            sward_plant_on_felled(plants, plant, &(Felling){SWARD_BROKEN, direction, .time = time},
                                  step);
        }
        *newly_broken = 0;
    }
    chunk->newly_broken = 0;
}

/* Tiles take their turns in the order of their ids, since that of their rows is show. */
static void emit_tile_break_events(Plants *plants, StepContext *step) {
    Tiles *tiles = &plants->tiles;
    qsort(tiles->wanted.items, tiles->wanted.count, sizeof(uint32_t), compare_ids);
    for (size_t i = 0; i < tiles->wanted.count; i++) {
        Tile *tile = awake_tile(plants, tiles->wanted.items[i]);
        tile->needed_at = tiles->time;
        for (uint32_t chunk = 0; chunk < tile->chunks.count; chunk++)
            emit_break_events(plants, tile->chunks.first + chunk, step);
    }
    tiles->wanted.count = 0;
}

/* Lists the tile of a chunk for the function above. Returns false if the chunk must not wait. */
static bool defer_to_tile(Plants *plants, const Chunk *chunk, StepContext *step) {
    Tiles *tiles = &plants->tiles;
    return has_index(chunk->tile) &&
           step_check_alloc(step, PUSH(step->memory, &tiles->wanted,
                                       tiles->awake.items[get_index(chunk->tile)].id));
}

void sward_breaking_finish(Plants *plants, StepContext *step) {
    bool any_needs_wind_test = false;
    for (uint32_t i = 0; i < plants->chunks.count; i++) {
        const Chunk *chunk = &plants->chunks.items[i];
        any_needs_wind_test |= chunk->needs_wind_test;
        if (chunk->newly_broken && !defer_to_tile(plants, chunk, step))
            emit_break_events(plants, i, step);
    }
    plants->any_needs_wind_test = any_needs_wind_test;
    if (plants->tiles.wanted.count > 0)
        emit_tile_break_events(plants, step);
}
