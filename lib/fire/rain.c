/* The fields of a rain, its showers in each step, and the wetness of plants. */
#include "fire/rain.h"

#include "math/bvh_query.h"
#include "plants/tiles/tiles.h"

static sward_status check_rain(const void *rain, sward_error *error) {
    const sward_rain_desc *desc = rain;
    bool is_placed = desc->position.x != SWARD_AUTO || desc->path.count > 0;
    if (is_placed && desc->radius == SWARD_AUTO)
        return REJECT(error, "radius",
                      "is missing; give it, or remove position and path for rain everywhere");
    if (!is_placed && desc->radius != SWARD_AUTO)
        return REJECT(error, "position",
                      "is missing; give it, or remove radius for rain everywhere");
    return SWARD_OK;
}

#define DESC sward_rain_desc
static const Field rain_fields[] = {
    NAME_FIELD,
    {FIELD(position, POSITION), .role = ROLE_POSITION,
     .help = "Its centre. Without a position or a path, it rains everywhere."},
    PATH_FIELD,
    {FIELD(above, REAL), .role = ROLE_ABOVE, COORDINATE_RANGE, .show_only = true,
     .help = "Has no effect, because rain falls at every height."},
    PERIOD_FIELDS,
    {FIELD(radius, REAL), .default_value = {SWARD_AUTO}, LENGTH_RANGE,
     .help = "The radius of the area that it falls on."},
    {FIELD(dry_time, REAL), .default_value = {60}, TIME_RANGE,
     .help = "How long plants take to dry after it stops."},
    REPEAT_FIELD,
    USER_FIELD,
};
const FieldTable sward_rain_fields = {FIELD_TABLE("rain", rain_fields), .check = check_rain};
#undef DESC

void sward_rains_release(Rains *rains, Memory *memory) {
    sward_entities_release(&rains->entities, memory);
    sward_release(memory, rains->active.items);
    sward_release(memory, rains->previous.items);
    sward_bvh_release(&rains->bvh, memory);
    sward_rain_history_release(&rains->history, memory);
}

bool sward_rains_reserve(Rains *rains, Plants *plants, Memory *memory, size_t count) {
    PlantColumns *rows = &plants->rows;
    return RESERVE(memory, &rains->active, count) && RESERVE(memory, &rains->previous, count) &&
           sward_bvh_reserve(&rains->bvh, memory, count) &&
           sward_table_enable_column(&rows->table, memory, &rows->dry_at) &&
           sward_table_enable_column(&rows->table, memory, &rows->dry_time);
}

static Shower make_shower(const Entity *rain, const Land *land, Clock now) {
    const sward_rain_desc *desc = entity_desc(rain);
    Shower shower = {.id = rain->id,
                     .radius = UNBOUNDED,
                     .start = rain->start,
                     .end = mind(rain->end, clock_time(now)),
                     .dry_time = desc->dry_time};
    if (desc->radius != SWARD_AUTO) {
        sward_vec3 centre = land_entity_position(land, rain, shower.end);
        shower.x = to_float(centre.x);
        shower.z = to_float(centre.z);
        shower.radius = (float)desc->radius;
    }
    return shower;
}

static Aabb shower_bounds(const Shower *shower) {
    return aabb_around(shower->x, 0, shower->z, shower->radius, UNBOUNDED);
}

static bool shower_covers(const Shower *shower, const PlantColumns *rows, size_t row) {
    return shower_covers_point(shower, rows->x[row], rows->z[row]);
}

static sward_vec3 stem_tip(const Plants *plants, size_t row) {
    const Species *species = sward_species_by_id(&plants->species_table, plants->rows.species[row]);
    return vec3_mul_add(plant_root(plants, row), VEC3_UP,
                        (double)species->height * plants->rows.scale[row]);
}

static bool is_under_roof(const Plants *plants, const Occluders *occluders, size_t row) {
    return has_occluders(occluders) &&
           sward_occluders_cover(occluders, stem_tip(plants, row), NO_INDEX);
}

static bool may_have_roof(const Chunk *chunk, const Occluders *occluders) {
    Aabb column = chunk->bounds;
    column.max[AXIS_Y] = UNBOUNDED;
    return sward_occluders_overlap_aabb(occluders, &column);
}

static void store_drying_times(const Shower *shower, Plants *plants, const Occluders *occluders) {
    PlantColumns *rows = &plants->rows;
    Aabb bounds = shower_bounds(shower);
    double dry_at = shower->end + shower->dry_time;
    for (size_t i = 0; i < plants->untiled.chunks; i++) {
        Chunk *chunk = &plants->chunks.items[i];
        if (!aabb_overlaps(&bounds, &chunk->bounds))
            continue;
        sward_table_mark_dirty(&rows->table, &rows->dry_at, chunk->first, chunk->count);
        sward_table_mark_dirty(&rows->table, &rows->dry_time, chunk->first, chunk->count);
        bool all_in_open = !may_have_roof(chunk, occluders);
        for (size_t row = chunk->first; row < chunk->first + chunk->count; row++)
            if (shower_covers(shower, rows, row) && dry_at > rows->dry_at[row] &&
                (all_in_open || !is_under_roof(plants, occluders, row))) {
                plant_will_change(plants, chunk, row);
                rows->dry_at[row] = dry_at;
                rows->dry_time[row] = to_float(shower->dry_time);
            }
    }
}

/* Leaves the plants under a shower to dry. */
static void end_shower(Rains *rains, const Shower *shower, Plants *plants,
                       const Occluders *occluders) {
    store_drying_times(shower, plants, occluders);
    if (rains->history.is_recording)
        sward_rain_history_add(&rains->history, (PastShower){shower->end + shower->dry_time,
                                                             to_float(shower->dry_time), shower->x,
                                                             shower->z, shower->radius, shower->id,
                                                             .next_plant_id = plants->next_id});
}

void sward_wet_plant(Plants *plants, PlantRef plant, double time, double dry_time) {
    PlantColumns *rows = &plants->rows;
    if (time + dry_time <= rows->dry_at[plant.row])
        return;
    plant_will_change(plants, plant_chunk(plants, plant), plant.row);
    rows->dry_at[plant.row] = time + dry_time;
    rows->dry_time[plant.row] = to_float(dry_time);
    sward_table_mark_dirty(&rows->table, &rows->dry_at, plant.row, 1);
    sward_table_mark_dirty(&rows->table, &rows->dry_time, plant.row, 1);
}

static bool shower_continues(const Shower *previous, const Shower *current) {
    return previous->id == current->id && previous->x == current->x && previous->z == current->z &&
           previous->radius == current->radius && previous->end >= current->start;
}

void sward_rains_build_bvh(Rains *rains) {
    bvh_clear(&rains->bvh);
    for (size_t i = 0; i < rains->active.count; i++)
        bvh_add(&rains->bvh, shower_bounds(&rains->active.items[i]));
    sward_bvh_build(&rains->bvh);
}

/* Every rate has a frame at each whole second, and the history is tidied only then. A step's events
 * can be just before its start, so what dried in the step before is kept. */
static void advance_history(Rains *rains, const Plants *plants, const Bodies *bodies,
                            StepContext *step) {
    RainHistory *history = &rains->history;
    Clock start = previous_frame(step->clock);
    step_check_alloc(step, sward_rain_history_prepare(history, step->memory, bodies,
                                                      has_tiles(plants) ? rains->active.count : 0));
    if (!has_tiles(plants))
        sward_rain_history_forget(history, step->memory, SWARD_NEVER);
    else if (start.frame % start.rate == 0)
        sward_rain_history_forget(history, step->memory, clock_time(previous_frame(start)));
}

void sward_rains_advance(Rains *rains, Plants *plants, const Land *land, const Bodies *bodies,
                         StepContext *step) {
    Clock now = step->clock;
    Showers recycled = rains->previous;
    rains->previous = rains->active;
    rains->active = recycled;
    rains->active.count = 0;

    EACH_ACTIVE (rain, &rains->entities) {
        if (!entity_active_in_step(rain, now) || rain->end <= rain->start)
            continue;
        ASSERT(rains->active.count < rains->active.capacity);
        rains->active.items[rains->active.count++] = make_shower(rain, land, now);
    }
    sward_rains_build_bvh(rains);

    size_t past_count = rains->history.showers.count;
    for (size_t i = 0, match = 0; i < rains->previous.count; i++) {
        const Shower *previous = &rains->previous.items[i];
        while (match < rains->active.count && rains->active.items[match].id < previous->id)
            match++;
        if (match == rains->active.count ||
            !shower_continues(previous, &rains->active.items[match]))
            end_shower(rains, previous, plants, &bodies->occluders);
    }
    if (rains->history.showers.count > past_count)
        sward_rain_history_index(&rains->history);
    advance_history(rains, plants, bodies, step);
}

void sward_rains_settle(Rains *rains, Plants *plants, const Occluders *occluders) {
    if (rains->active.count == 0)
        return;
    for (size_t i = 0; i < rains->active.count; i++)
        end_shower(rains, &rains->active.items[i], plants, occluders);
    sward_rain_history_index(&rains->history);
    rains->active.count = 0;
    sward_rains_build_bvh(rains);
}

static Aabb root_bounds(const PlantColumns *rows, size_t row) {
    return (Aabb){{rows->x[row], 0, rows->z[row]}, {rows->x[row], 0, rows->z[row]}};
}

double sward_rain_wetness(const Rains *rains, const Plants *plants, const Occluders *occluders,
                          size_t row, double time) {
    if (!may_be_wet(rains, plants))
        return 0;
    const PlantColumns *rows = &plants->rows;
    bool has_history = rains->history.showers.count > 0, has_own = rows->dry_at && rows->dry_time;
    Drying drying = has_own ? (Drying){rows->dry_at[row], rows->dry_time[row]} : (Drying){0};
    if (has_history && sward_tiled_patch_of(plants, rows->id[row]))
        drying = sward_rain_history_drying(&rains->history, rows->id[row], stem_tip(plants, row),
                                           drying, time);
    double wetness = wetness_at(time, drying.dry_at, drying.dry_time);
    Aabb bounds = root_bounds(rows, row);
    BvhQuery query;
    EACH_OVERLAP (query, &rains->bvh, &bounds) {
        const Shower *shower = &rains->active.items[query.found];
        if (time >= shower->start && shower_covers(shower, rows, row) &&
            !is_under_roof(plants, occluders, row))
            wetness = maxd(wetness, shower_wetness(shower, time));
    }
    return wetness;
}

const Shower *sward_rain_first_shower(const Rains *rains, const Plants *plants,
                                      const Occluders *occluders, size_t row, double time) {
    const Shower *first = NULL;
    Aabb bounds = root_bounds(&plants->rows, row);
    BvhQuery query;
    EACH_OVERLAP (query, &rains->bvh, &bounds) {
        const Shower *shower = &rains->active.items[query.found];
        if (time < shower->end && shower_covers(shower, &plants->rows, row) &&
            (!first || shower->start < first->start))
            first = shower;
    }
    return first && !is_under_roof(plants, occluders, row) ? first : NULL;
}
