/* The fields of a view, and the tiles that views show. */
#include "plants/tiles/views.h"

#include "plants/patch.h"
#include "plants/tiles/look_ahead.h"
#include "plants/tiles/view_disc.h"

/* A tile costs at least as much as this many plants, even if it has none. */
#define MIN_TILE_PLANTS 16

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

/* Returns about how many of a grid's tiles a disc touches, where it touches the most. */
static double most_tiles_touched(const TileGrid *grid, double radius) {
    double reach = radius / grid->size;
    return mind(PI * reach * reach + 4 * reach + 1,
                mind(2 * reach + 1, grid->columns) * mind(2 * reach + 1, grid->rows));
}

/* Returns about how many plants a number of a recipe's tiles have. */
static double plants_in_tiles(const Recipe *recipe, double tiles) {
    double all = (double)recipe->grid.columns * recipe->grid.rows;
    return all > 0 ? mind(tiles, all) * maxd(recipe->plant_count / all, MIN_TILE_PLANTS) : 0;
}

double sward_views_most_shown(const Plants *plants) {
    double total = 0;
    EACH_TILED_PATCH (patch, plants) {
        double touched = 0;
        EACH_ENTITY (view, &plants->tiles.views)
            touched += most_tiles_touched(&patch->recipe->grid, view_radius(entity_desc(view)));
        total += plants_in_tiles(patch->recipe, touched);
    }
    return total;
}

/* Returns about the most plants that the world would hold with `copies` more views of a
 * description, wherever they and the active ones went. Those that have `replaced` are left out. */
static double most_plants_shown(const Plants *plants, const void *desc, double copies,
                                const void *replaced) {
    double total = plants->untiled.rows;
    EACH_TILED_PATCH (patch, plants) {
        const TileGrid *grid = &patch->recipe->grid;
        double touched = copies * most_tiles_touched(grid, view_radius(desc));
        EACH_ACTIVE (view, &plants->tiles.views)
            if (entity_desc(view) != replaced)
                touched += most_tiles_touched(grid, view_radius(entity_desc(view)));
        total += plants_in_tiles(patch->recipe, touched);
    }
    return total;
}

static sward_status check_plants_shown(double count, const char *key, sward_error *error) {
    if (count > SWARD_MAX_PLANTS)
        return REJECT(error, key,
                      "the views could show about %.0f million plants, and a world holds at most "
                      "%d million at once; make their radius smaller",
                      count / 1e6, SWARD_MAX_PLANTS / 1000000);
    return SWARD_OK;
}

/* Returns how many of an entry's copies can be active at once. */
static double copies_at_once(const CommonFields *common) {
    double copies = (double)repeat_copies(&common->repeat), delay = common->repeat.delay;
    return delay > 0 ? mind(copies, 1 + (common->end - common->start) / delay) : copies;
}

sward_status sward_view_check(const Plants *plants, const CheckedDesc *view, sward_error *error) {
    return check_plants_shown(
        most_plants_shown(plants, view->desc, copies_at_once(&view->common), view->replaced),
        "views.radius", error);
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
    EACH_TOUCHED_TILE (id, patch, plants, disc) {
        Tile *tile = awake_tile(plants, id);
        if (tile)
            tile->is_seen = true;
        else
            ok = ok && sward_tile_want(plants, memory, id);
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

/* Shows the tiles that are `is_seen`, and clears that mark. If `ok` is false or memory runs out, it
 * shows none and returns false. */
static bool show_seen(Plants *plants, Memory *memory, Jobs *jobs, bool ok, bool sleeps) {
    Tiles *tiles = &plants->tiles;
    size_t shown_rows = 0;
    for (size_t i = 0; i < tiles->awake.count; i++) {
        Tile *tile = &tiles->awake.items[i];
        tile->is_in_view |= tile->is_seen;
        tile->is_seen = false;
        shown_rows += tile->is_in_view ? tile->rows.count : 0;
    }
    if (ok && reserve_for_driving(plants, memory, shown_rows) &&
        sward_tiles_arrange(plants, memory, jobs, sleeps))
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
    return show_seen(plants, memory, jobs, ok, false) ? SWARD_OK : NO_MEMORY(error);
}

sward_status sward_views_show_new_patch(Plants *plants, Memory *memory, Jobs *jobs,
                                        sward_error *error) {
    const EntityList *views = &plants->tiles.views;
    const void *checked = NULL; /* An entry's copies share their description. */
    EACH_ENTITY (view, views) {
        if (entity_desc(view) == checked || view->end <= clock_time(views->schedule.now))
            continue;
        checked = entity_desc(view);
        TRY(check_plants_shown(
            most_plants_shown(plants, checked, copies_at_once(&view->prototype->common), checked),
            "plants", error));
    }
    bool ok = look_through_views(plants, memory, jobs, views->schedule.now);
    return show_seen(plants, memory, jobs, ok, false) ? SWARD_OK : NO_MEMORY(error);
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
    bool ok = look_through_views(plants, step->memory, step->jobs, step->clock) &&
              let_unseen_leave(plants, step->memory, step->jobs, step->clock);
    return show_seen(plants, step->memory, step->jobs, ok, sleeps) &&
           sward_views_look_ahead(plants, step);
}
