/* The field table and columns of crossings, and the fitting of each deck to its river's banks. */
#include "land/crossings.h"

#include "base/number.h"

#define MAX_RIVER_DISTANCE 10 /* metres from the water's edge */
#define ABUTMENT_LENGTH 1.5   /* metres of dry land under each end */

/* Each end of a deck is extended by at most this many river widths in search of dry land. The
 * limit is reached when the deck runs along another river. */
#define MAX_HALF_SPAN_RATIO 4
#define STEPS_PER_WIDTH 8 /* of that search */

static sward_status check_crossing(const void *crossing, sward_error *error) {
    const sward_crossing_desc *desc = crossing;
    if (desc->position.y != SWARD_ON_GROUND)
        return REJECT(error, "position",
                      "has a y, but a crossing takes its height from the banks; give [x, z]");
    if (desc->repeat.delay != 0 || desc->repeat.step.y != 0)
        return REJECT(error, "repeat",
                      "can move a crossing only in x and z; remove the delay and the step's y");
    return SWARD_OK;
}

#define DESC sward_crossing_desc
static const Field crossing_fields[] = {
    NAME_FIELD,
    {FIELD(position, POSITION), .role = ROLE_POSITION, .required = true,
     .help =
         "A point within 10 m of a river's edge. The deck spans the river at the nearest point."},
    {FIELD(width, REAL), .default_value = {4}, .min = 0.1, .max = 10000, .unit = "m",
     .help = "The width of the deck."},
    REPEAT_FIELD,
    USER_FIELD,
};
const FieldTable sward_crossing_fields = {FIELD_TABLE("crossings", crossing_fields),
                                          .check = check_crossing};
#undef DESC

#define ROWS Crossings
static const Column crossing_columns[] = {{COLUMN(id)},
                                          {COLUMN(ax), .limit = WORLD_BOUND},
                                          {COLUMN(ay), .limit = WORLD_BOUND},
                                          {COLUMN(az), .limit = WORLD_BOUND},
                                          {COLUMN(bx), .limit = WORLD_BOUND},
                                          {COLUMN(by), .limit = WORLD_BOUND},
                                          {COLUMN(bz), .limit = WORLD_BOUND},
                                          {COLUMN(width), .limit = WORLD_BOUND}};
#undef ROWS

void sward_crossings_init(Crossings *crossings, uint64_t seed) {
    *crossings = (Crossings){TABLE("crossings", crossing_columns),
                             .entities = sward_entity_list(&sward_crossing_fields, seed)};
}

void sward_crossings_release(Crossings *crossings, Memory *memory) {
    sward_table_release(&crossings->table, memory);
    sward_entities_release(&crossings->entities, memory);
    sward_bvh_release(&crossings->bvh, memory);
}

sward_status sward_crossings_prepare(Crossings *crossings, Memory *memory, const Rivers *rivers,
                                     const Lakes *lakes, const Terrain *terrain,
                                     const CheckedDesc *checked, sward_error *error) {
    size_t total = crossings->table.count + checked->count;
    if (total > MAX_CROSSINGS)
        return REJECT(error, "crossings", "would exceed the limit of %d; use fewer", MAX_CROSSINGS);
    for (size_t copy = 0; copy < checked->count; copy++) {
        sward_vec2 point =
            vec2_mul_add(vec3_xz(checked->common.position),
                         vec3_xz(sward_repeat_offset(&checked->common.repeat, copy)), 1);
        const char *key = copy > 0 ? "crossings.repeat" : "crossings.position";
        if (is_in_lake(lakes, terrain, point))
            return REJECT(error, key, "[%s, %s] is in a lake; move it to a river", NUMBER(point.x),
                          NUMBER(point.z));
        if (!sward_is_near_river(rivers, point, MAX_RIVER_DISTANCE))
            return REJECT(error, key, "[%s, %s] has no river within %d m; move it to one",
                          NUMBER(point.x), NUMBER(point.z), MAX_RIVER_DISTANCE);
    }
    return sward_table_reserve(&crossings->table, memory, total) &&
                   sward_bvh_reserve(&crossings->bvh, memory, total)
               ? SWARD_OK
               : NO_MEMORY(error);
}

static void rebuild_bvh(Crossings *crossings) {
    bvh_clear(&crossings->bvh);
    for (size_t row = 0; row < crossings->table.count; row++)
        bvh_add(&crossings->bvh,
                aabb_from_rect(rect_from_points(deck_endpoint(crossings, row, false),
                                                deck_endpoint(crossings, row, true)),
                               crossings->width[row] / 2));
    sward_bvh_build(&crossings->bvh);
}

/* Returns the point where a deck rests on one bank; `side` is -1 or 1. It steps outward,
 * perpendicular to the river, until it is clear of all water. */
static sward_vec3 find_abutment(const Rivers *rivers, const Lakes *lakes, const Terrain *terrain,
                                NearestWater water, double side) {
    sward_vec2 from = river_segment_start(rivers, water.row),
               to = river_segment_end(rivers, water.row);
    sward_vec2 direction = vec2_direction(from, to),
               normal = {-direction.z * side, direction.x * side};
    double width = rivers->width[water.row];
    sward_vec2 end =
        vec2_mul_add(vec2_lerp(from, to, water.t), normal, width / 2 + ABUTMENT_LENGTH);
    for (int step = 0; step < STEPS_PER_WIDTH * MAX_HALF_SPAN_RATIO &&
                       (sward_is_near_river(rivers, end, ABUTMENT_LENGTH / 2) ||
                        is_near_lake(lakes, terrain, end, ABUTMENT_LENGTH / 2));
         step++)
        end = vec2_mul_add(end, normal, width / STEPS_PER_WIDTH);
    end = vec2_round_to_float(end);
    return (sward_vec3){
        end.x,
        maxd(terrain_sample(terrain, end).height, water_level(rivers, water) + DECK_THICKNESS / 2),
        end.z};
}

void sward_crossings_place(Crossings *crossings, const Rivers *rivers, const Lakes *lakes,
                           const Terrain *terrain, size_t first, size_t count) {
    ASSERT(first + count <= crossings->entities.count);
    sward_table_append(&crossings->table, crossings->entities.count - crossings->table.count);
    for (size_t row = first; row < first + count; row++) {
        const Entity *entity = &crossings->entities.items[row];
        NearestWater water = sward_nearest_water(
            rivers, vec3_xz(sward_entity_placement(entity, 0).point), MAX_RIVER_DISTANCE);
        sward_vec3 a = find_abutment(rivers, lakes, terrain, water, -1),
                   b = find_abutment(rivers, lakes, terrain, water, 1);
        crossings->id[row] = entity->id;
        crossings->ax[row] = (float)a.x;
        crossings->ay[row] = to_float(a.y);
        crossings->az[row] = (float)a.z;
        crossings->bx[row] = (float)b.x;
        crossings->by[row] = to_float(b.y);
        crossings->bz[row] = (float)b.z;
        crossings->width[row] = (float)((const sward_crossing_desc *)entity_desc(entity))->width;
    }
    sward_table_mark_dirty(&crossings->table, NULL, first, count);
    sward_crossings_update_bvh(crossings, terrain->bounds, first, count);
}

void sward_crossings_update_bvh(Crossings *crossings, Rect land_bounds, size_t first,
                                size_t count) {
    rebuild_bvh(crossings);
    if (count == crossings->table.count)
        sward_occupancy_reset(&crossings->occupancy, land_bounds);
    for (size_t row = first; row < first + count; row++)
        sward_occupancy_mark(&crossings->occupancy, &crossings->bvh.boxes.items[row]);
}

void sward_crossings_remove_at(Crossings *crossings, size_t row) {
    sward_table_remove(&crossings->table, row, 1);
    rebuild_bvh(crossings);
}
