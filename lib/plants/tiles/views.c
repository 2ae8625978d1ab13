/* The fields of a view, and the tiles that views show. */
#include "plants/tiles/views.h"

#include "plants/patch.h"

/* A tile costs at least as much as this many plants, even if it has none. */
#define MIN_TILE_PLANTS 16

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
    for (size_t i = 0; i < tiles->awake.count; i++) {
        Tile *tile = &tiles->awake.items[i];
        tile->is_in_view |= tile->is_seen;
        tile->is_seen = false;
    }
    if (ok && sward_tiles_arrange(plants, memory, sleeps))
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

bool sward_views_step(Plants *plants, StepContext *step, bool sleeps) {
    Tiles *tiles = &plants->tiles;
    bool ok = look_through_views(plants, step->memory, step->jobs, step->clock);
    for (size_t i = 0; i < tiles->shown_count; i++)
        tiles->awake.items[i].is_in_view = false;
    return show_seen(plants, step->memory, ok, sleeps) &&
           sward_plants_reserve_rows(plants, step->memory, table_shown_rows(&plants->rows.table),
                                     NULL) == SWARD_OK;
}
