/* The fields of a view, and the tiles that views show. */
#include "plants/tiles/views.h"

#include "base/sorted_ids.h"
#include "plants/patch.h"

#include <stdlib.h>

/* A tile costs at least as much as this many plants, even if it has none. */
#define MIN_TILE_PLANTS 16

/* Hiding a tile slides all the later rows, which costs several steps' time. So twice a second, the
 * tiles that are out of view start for the end of the shown ones, and get there in this many steps.
 */
#define LEAVING_STEPS 8

/* A step may always slide this many rows. */
#define MIN_SLIDE_ROWS 32768

/* They all leave at once if they have more than this share of the shown rows. */
#define MAX_UNSEEN_SHARE 0.25

/* The tables keep a third as many rows spare as are shown, or this many. */
#define MAX_SPARE_ROWS 1000000

/* Tiles are woken this many seconds before a view reaches them. */
#define LOOK_AHEAD_TIME 0.5

#define DESC sward_view_desc
static const Field view_fields[] = {
    NAME_FIELD,
    POSITION_FIELDS,
    PATH_FIELD,
    PERIOD_FIELDS,
    {FIELD(radius, REAL), .default_value = {100}, LENGTH_RANGE,
     .help = "Tiles within this horizontal distance are shown."},
    REPEAT_FIELD,
    USER_FIELD,
};
const FieldTable sward_view_fields = {FIELD_TABLE("views", view_fields)};
#undef DESC

typedef struct Disc {
    sward_vec2 centre;
    double radius;
} Disc;

static double view_radius(const void *desc) {
    return ((const sward_view_desc *)desc)->radius;
}

static sward_vec2 view_centre(const Entity *view, double time) {
    sward_vec3 point = sward_entity_placement(view, time).point;
    return (sward_vec2){point.x, point.z};
}

static Disc view_disc(const Entity *view, Clock now) {
    return (Disc){view_centre(view, clock_time(now)), view_radius(entity_desc(view))};
}

static TileRange tiles_around(const Patch *patch, Disc disc) {
    sward_vec2 at = disc.centre;
    return sward_tile_range(patch->recipe, (Rect){{at.x - disc.radius, at.z - disc.radius},
                                                  {at.x + disc.radius, at.z + disc.radius}});
}

static double distance_squared_to_tile(sward_vec2 point, const Patch *patch, uint32_t id) {
    Rect rect = tile_rect(patch, id);
    double x = point.x - clamp(point.x, rect.min.x, rect.max.x),
           z = point.z - clamp(point.z, rect.min.z, rect.max.z);
    return x * x + z * z;
}

static bool touches_tile(Disc disc, const Patch *patch, uint32_t id) {
    return distance_squared_to_tile(disc.centre, patch, id) <= disc.radius * disc.radius;
}

/* Returns about the most plants that `count` views can show, wherever they are. */
static double most_plants_shown(const Plants *plants, double radius, double count) {
    double total = 0;
    EACH_TILED_PATCH (patch, plants) {
        const TileGrid *grid = &patch->recipe->grid;
        double all = (double)grid->columns * grid->rows, reach = radius / grid->size;
        double touched = mind(PI * reach * reach + 4 * reach + 1,
                              mind(2 * reach + 1, grid->columns) * mind(2 * reach + 1, grid->rows));
        if (all > 0)
            total += mind(touched * count, all) *
                     maxd(patch->recipe->plant_count / all, MIN_TILE_PLANTS);
    }
    return total;
}

double sward_views_most_shown(const Plants *plants) {
    double total = 0;
    EACH_ENTITY (view, &plants->tiles.views)
        total += most_plants_shown(plants, view_radius(entity_desc(view)), 1);
    return total;
}

sward_status sward_view_check(const Plants *plants, const CheckedDesc *view, sward_error *error) {
    const CommonFields *common = &view->common;
    double copies = view->replaced ? 1 : (double)view->count;
    if (common->repeat.delay > 0)
        copies = mind(copies, 1 + (common->end - common->start) / common->repeat.delay);
    double shown = most_plants_shown(plants, view_radius(view->desc), copies);
    if (shown + plants->untiled.rows > SWARD_MAX_PLANTS)
        return REJECT(error, "views.radius",
                      "would show about %.0f million plants, and a world holds at most %d million "
                      "at once; make it smaller",
                      (shown + plants->untiled.rows) / 1e6, SWARD_MAX_PLANTS / 1000000);
    return SWARD_OK;
}

/* Reserves room for the gust map, and for the tiles ahead of a moving view and behind it. The
 * tables then seldom have to grow, which takes many steps' time. */
static bool reserve_for_driving(Plants *plants, Memory *memory, size_t shown_rows) {
    size_t rows = plants->untiled.rows + shown_rows,
           spare = min_size(shown_rows / 3, MAX_SPARE_ROWS);
    bool has_room = plants->rows.table.capacity >= rows + spare &&
                    plants->gust_map.nodes.capacity >= shown_rows / 3;
    return has_room ||
           sward_plants_reserve_rows(plants, memory, min_size(rows + 2 * spare, SWARD_MAX_PLANTS),
                                     NULL) == SWARD_OK;
}

/* Wakes the tiles that a disc touches, and marks them `is_seen`. */
static bool look_at(Plants *plants, Memory *memory, Jobs *jobs, Disc disc) {
    Tiles *tiles = &plants->tiles;
    bool ok = true;
    EACH_TILED_PATCH (patch, plants) {
        TileRange range = tiles_around(patch, disc);
        EACH_TILE (id, patch, range) {
            if (!touches_tile(disc, patch, id))
                continue;
            Tile *tile = awake_tile(plants, id);
            if (tile)
                tile->is_seen = true;
            else
                ok = ok && sward_tile_want(plants, memory, id);
        }
    }
    size_t first_woken = tiles->awake.count;
    ok = sward_tiles_wake_wanted(plants, memory, jobs) && ok;
    for (size_t i = first_woken; i < tiles->awake.count; i++)
        tiles->awake.items[i].is_seen = true;
    return ok;
}

static bool look_through_views(Plants *plants, Memory *memory, Jobs *jobs, Clock now) {
    bool ok = true;
    EACH_ACTIVE (view, &plants->tiles.views)
        if (entity_active_at(view, now))
            ok = ok && look_at(plants, memory, jobs, view_disc(view, now));
    return ok;
}

/* Shows the tiles that have been seen, if `ok`, and clears the marks. Returns false if it did not.
 */
static bool show_seen(Plants *plants, Memory *memory, bool ok, bool sleeps) {
    Tiles *tiles = &plants->tiles;
    size_t shown_rows = 0;
    for (size_t i = 0; i < tiles->awake.count; i++) {
        Tile *tile = &tiles->awake.items[i];
        tile->is_in_view |= tile->is_seen;
        tile->is_seen = false;
        shown_rows += tile->is_in_view ? tile->rows.count : 0;
    }
    if (ok && reserve_for_driving(plants, memory, shown_rows) &&
        sward_tiles_arrange(plants, memory, sleeps))
        return true;
    for (size_t i = 0; i < tiles->awake.count; i++)
        tiles->awake.items[i].is_in_view = i < tiles->shown_count;
    return false;
}

sward_status sward_view_show_new(Plants *plants, Memory *memory, Jobs *jobs,
                                 const CheckedDesc *view, sward_error *error) {
    const sward_repeat *repeat = &view->common.repeat;
    Clock now = plants->tiles.views.schedule.now;
    Prototype prototype = {view->common};
    bool ok = true;
    for (size_t i = 0; ok && i < view->count; i++) {
        Entity copy = {.prototype = &prototype,
                       .offset = sward_repeat_offset(repeat, i),
                       .delay = (double)i * repeat->delay,
                       .added_time = clock_time(now)};
        sward_entity_set_period(&copy);
        if (entity_active_at(&copy, now))
            ok = look_at(plants, memory, jobs,
                         (Disc){view_centre(&copy, clock_time(now)), view_radius(view->desc)});
    }
    return show_seen(plants, memory, ok, false) ? SWARD_OK : NO_MEMORY(error);
}

sward_status sward_views_show_new_patch(Plants *plants, Memory *memory, Jobs *jobs,
                                        sward_error *error) {
    const EntityList *views = &plants->tiles.views;
    EACH_ENTITY (view, views) {
        double radius = view_radius(entity_desc(view));
        double shown = most_plants_shown(plants, radius, 1) + plants->untiled.rows;
        if (shown > SWARD_MAX_PLANTS && view->end > clock_time(views->schedule.now))
            return REJECT(
                error, "plants",
                "a view with a radius of %.0f m would show about %.0f million plants, and "
                "a world holds at most %d million at once; make the view smaller",
                radius, shown / 1e6, SWARD_MAX_PLANTS / 1000000);
    }
    bool ok = look_through_views(plants, memory, jobs, views->schedule.now);
    return show_seen(plants, memory, ok, false) ? SWARD_OK : NO_MEMORY(error);
}

/* Takes the shown tiles that were not seen a step further on their way out. Those that have reached
 * the end stop being `is_in_view`. Returns false if out of memory. */
static bool let_unseen_leave(Plants *plants, Memory *memory, Clock now) {
    Tiles *tiles = &plants->tiles;
    Tile *shown = tiles->awake.items;
    size_t count = tiles->shown_count, rows = 0, unseen_rows = 0;
    for (size_t i = 0; i < count; i++) {
        size_t cost = max_size(shown[i].rows.count, MIN_TILE_PLANTS);
        rows += cost;
        unseen_rows += shown[i].is_seen ? 0 : cost;
    }
    bool is_urgent = (double)unseen_rows > MAX_UNSEEN_SHARE * (double)rows;
    size_t period = ceil_div((size_t)now.rate, 2);
    if (!is_urgent && !has_index(tiles->leaving) && now.frame % (int64_t)period != 0)
        return true;

    size_t first = !is_urgent && has_index(tiles->leaving) ? get_index(tiles->leaving) : 0;
    while (first < count && shown[first].is_seen)
        first++;
    size_t budget =
        is_urgent ? SIZE_MAX : max_size(rows / min_size(LEAVING_STEPS, period), MIN_SLIDE_ROWS);
    size_t end = first, passed = 0;
    for (size_t slid = 0; end < count && slid < budget; end++) {
        slid += shown[end].is_seen ? shown[end].rows.count : 0;
        passed += shown[end].is_seen;
    }
    tiles->leaving = end < count ? some_index(first + passed) : NO_INDEX;
    if (end < count)
        return sward_tiles_put_unseen_last(plants, memory, first, end - first);
    for (size_t i = first; i < count; i++)
        shown[i].is_in_view = false;
    return true;
}

/* Returns where a view will be at a later time. One that a host moves is taken to keep its
 * velocity, unless it has jumped. */
static sward_vec2 centre_ahead(const Entity *view, Clock now, double time) {
    sward_vec2 centre = view_centre(view, time);
    if (!entity_was_moved(view, now))
        return centre;
    sward_vec2 moved = {centre.x - view->previous.point.x, centre.z - view->previous.point.z};
    double radius = view_radius(entity_desc(view)), steps = (time - clock_time(now)) * now.rate;
    return vec2_dot(moved, moved) > radius * radius
               ? centre
               : (sward_vec2){centre.x + moved.x * steps, centre.z + moved.z * steps};
}

/* Lists the tiles that a view will touch soon and that are not awake, and keeps the others awake.
 */
static bool list_tiles_ahead(Plants *plants, Memory *memory, const Entity *view, Clock now) {
    double time = clock_time(now) + LOOK_AHEAD_TIME;
    if (view->start > time || view->end < time)
        return true;
    Disc disc = {centre_ahead(view, now, time), view_radius(entity_desc(view))};
    sward_vec2 centre = view_centre(view, maxd(clock_time(now), view->start));
    bool ok = true;
    EACH_TILED_PATCH (patch, plants) {
        TileRange range = tiles_around(patch, disc);
        EACH_TILE (id, patch, range) {
            if (!touches_tile(disc, patch, id))
                continue;
            Tile *tile = awake_tile(plants, id);
            if (tile)
                tile->needed_at = plants->tiles.time;
            else
                ok = ok && PUSH(memory, &plants->tiles.ahead,
                                ((TileAhead){distance_squared_to_tile(centre, patch, id), id,
                                             patch->recipe->grid.slots}));
        }
    }
    return ok;
}

static int compare_distances(const void *first, const void *second) {
    const TileAhead *a = first, *b = second;
    return a->distance_squared != b->distance_squared
               ? (a->distance_squared > b->distance_squared ? 1 : -1)
               : compare_ids(&a->id, &b->id);
}

/* Wakes the nearest few of the tiles that the views are heading for, and of those of the next view
 * to start. At this pace they would all be awake in a quarter of the time that is left. */
static bool wake_ahead(Plants *plants, StepContext *step) {
    Tiles *tiles = &plants->tiles;
    const EntityList *views = &tiles->views;
    const EventQueue *starts = &views->schedule.starts;
    bool ok = true;
    size_t next;
    tiles->ahead.count = 0;
    EACH_ACTIVE (view, views)
        ok = ok && list_tiles_ahead(plants, step->memory, view, step->clock);
    if (starts->count > 0 &&
        sward_entities_find(views, starts->items[0].index, &next, NULL) == SWARD_OK)
        ok = ok && list_tiles_ahead(plants, step->memory, &views->items[next], step->clock);
    if (!ok || tiles->ahead.count == 0)
        return ok;

    qsort(tiles->ahead.items, tiles->ahead.count, sizeof(TileAhead), compare_distances);
    double budget = 0;
    for (size_t i = 0; i < tiles->ahead.count; i++)
        budget += tiles->ahead.items[i].slots / (LOOK_AHEAD_TIME / 4 * step->clock.rate);
    for (size_t i = 0; ok && i < tiles->ahead.count && budget > 0; i++) {
        ok = sward_tile_want(plants, step->memory, tiles->ahead.items[i].id);
        budget -= tiles->ahead.items[i].slots;
    }
    return sward_tiles_wake_wanted(plants, step->memory, step->jobs) && ok;
}

bool sward_views_step(Plants *plants, StepContext *step, bool sleeps) {
    bool ok = look_through_views(plants, step->memory, step->jobs, step->clock) &&
              let_unseen_leave(plants, step->memory, step->clock);
    return show_seen(plants, step->memory, ok, sleeps) && wake_ahead(plants, step);
}
