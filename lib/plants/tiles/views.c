/* The fields of a view, and the tiles that views show. */
#include "plants/tiles/views.h"

#include "plants/patch.h"
#include "plants/tiles/look_ahead.h"
#include "plants/tiles/view_disc.h"
#include "plants/tiles/view_limit.h"

/* Hiding a tile slides all the later rows, which takes as long as several steps. So the work is
 * spread out: twice a second, the tiles that are out of view are moved to the end of the shown ones
 * over this many steps, and are hidden there. */
#define LEAVING_STEPS 8

/* A step may always slide this many rows. */
#define MIN_SLIDE_ROWS 32768

/* Tiles that are out of view are all hidden at once if they have over this share of the rows. */
#define MAX_UNSEEN_SHARE 0.25

/* The tables keep a third as many rows spare as are shown, or this many. */
#define MAX_SPARE_ROWS 1000000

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

/* Wakes the tiles that a disc touches, and marks them `is_seen` if they are from `first` on. */
static bool look_at(Plants *plants, Memory *memory, Jobs *jobs, Disc disc, size_t first) {
    Tiles *tiles = &plants->tiles;
    bool ok = true;
    EACH_PATCH_NEAR (patch, plants, disc_rect(disc))
        EACH_TOUCHED_TILE (id, patch, disc) {
            Tile *tile = awake_tile(plants, id);
            if (tile)
                tile->is_seen = tile >= tiles->awake.items + first;
            else
                ok = ok && sward_tile_want(plants, memory, id);
        }
    size_t first_woken = tiles->awake.count;
    ok = sward_tiles_wake_wanted(plants, memory, jobs) && ok;
    for (size_t i = first_woken; i < tiles->awake.count; i++)
        tiles->awake.items[i].is_seen = true;
    return ok;
}

static bool look_through_views(Plants *plants, Memory *memory, Jobs *jobs, Clock now,
                               size_t first) {
    bool ok = true;
    EACH_ACTIVE (view, &plants->tiles.views)
        if (entity_active_at(view, now))
            ok = ok && look_at(plants, memory, jobs, view_disc(view, now), first);
    return ok;
}

/* Turns the mark `is_seen` into `is_in_view`, from the tile `first` on. Returns how many of those
 * tiles' rows are then in view. */
static size_t bring_seen_into_view(Tiles *tiles, size_t first) {
    size_t rows = 0;
    for (size_t i = first; i < tiles->awake.count; i++) {
        Tile *tile = &tiles->awake.items[i];
        tile->is_in_view |= tile->is_seen;
        tile->is_seen = false;
        rows += tile->is_in_view ? tile->rows.count : 0;
    }
    return rows;
}

/* Call this if memory has run out before the tiles could be arranged. */
static void keep_shown_tiles(Tiles *tiles) {
    for (size_t i = 0; i < tiles->awake.count; i++)
        tiles->awake.items[i].is_in_view = i < tiles->shown_count;
}

/* Shows the hidden tiles that are `is_seen`. If `ok` is false or memory runs out, it shows none. */
static sward_status show_seen(Plants *plants, Memory *memory, Jobs *jobs, bool ok,
                              sward_error *error) {
    Tiles *tiles = &plants->tiles;
    size_t rows = table_shown_rows(&plants->rows.table) - plants->untiled.rows +
                  bring_seen_into_view(tiles, tiles->shown_count);
    if (ok && reserve_for_driving(plants, memory, rows) &&
        sward_tiles_show_more(plants, memory, jobs))
        return SWARD_OK;
    keep_shown_tiles(tiles);
    return NO_MEMORY(error);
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
                         (Disc){view_centre(&copy, clock_time(now)), view_radius(view->desc)},
                         plants->tiles.shown_count);
    }
    return show_seen(plants, memory, jobs, ok, error);
}

sward_status sward_views_show_new_patch(Plants *plants, Memory *memory, Jobs *jobs,
                                        sward_error *error) {
    Tiles *tiles = &plants->tiles;
    tiles->view_headroom = 0;
    TRY(sward_views_check_all(plants, error));
    bool ok =
        look_through_views(plants, memory, jobs, tiles->views.schedule.now, tiles->shown_count);
    return show_seen(plants, memory, jobs, ok, error);
}

/* Takes the shown tiles that were not seen a step further on their way out. Those that have reached
 * the end stop being `is_in_view`. Returns false if out of memory. */
static bool let_unseen_leave(Plants *plants, Memory *memory, Jobs *jobs, Clock now) {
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
    /* They start halfway between the steps in which quiet tiles are put to sleep. */
    bool is_due = (uint64_t)now.frame % period == period / 2;
    if (!is_urgent && !is_due && !has_index(tiles->leaving))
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
        return sward_tiles_put_unseen_last(plants, memory, jobs, first, end - first);
    for (size_t i = first; i < count; i++)
        shown[i].is_in_view = false;
    return true;
}

bool sward_views_step(Plants *plants, StepContext *step, bool sleeps) {
    Tiles *tiles = &plants->tiles;
    if (tiles->views.schedule.has_new_active)
        tiles->view_headroom = 0;
    bool ok = look_through_views(plants, step->memory, step->jobs, step->clock, 0) &&
              let_unseen_leave(plants, step->memory, step->jobs, step->clock);
    size_t rows = bring_seen_into_view(tiles, 0);
    if (ok && reserve_for_driving(plants, step->memory, rows) &&
        sward_tiles_arrange(plants, step->memory, step->jobs, sleeps))
        return sward_views_look_ahead(plants, step);
    keep_shown_tiles(tiles);
    return false;
}
