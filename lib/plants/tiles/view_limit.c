#include "plants/tiles/view_limit.h"

#include "math/vec2.h"
#include "plants/tiles/view_disc.h"

/* A leg of a path is judged in pieces as long as the view's radius, or else in this many. */
#define MAX_LEG_PIECES 64

/* Returns about the most of a grid's tiles that a disc touches while it is within `rect`. */
static double most_tiles_touched(const TileGrid *grid, double radius, Rect rect) {
    Rect part = rect_intersection(rect, grid_rect(grid));
    double reach = radius / grid->size,
           columns =
               mind(mind(2 * radius, part.max.x - part.min.x) / grid->size + 1, grid->columns),
           rows = mind(mind(2 * radius, part.max.z - part.min.z) / grid->size + 1, grid->rows);
    return mind(PI * reach * reach + 4 * reach + 1, columns * rows);
}

/* Returns about how many plants a number of a recipe's tiles have. */
static double plants_in_tiles(const Recipe *recipe, double tiles) {
    double all = (double)recipe->grid.columns * recipe->grid.rows;
    return all > 0 ? mind(tiles, all) * maxd(recipe->plant_count / all, MIN_TILE_PLANTS) : 0;
}

/* Returns about the most plants that a disc shows while its centre is within `centres`. It is a
 * whole number, so that sums of these are exact in any order. */
static double most_shown_from(const Plants *plants, Rect centres, double radius) {
    Rect rect = {{centres.min.x - radius, centres.min.z - radius},
                 {centres.max.x + radius, centres.max.z + radius}};
    double total = 0;
    EACH_PATCH_NEAR (patch, plants, rect)
        if (rects_overlap(rect, patch->recipe->bounds, 0))
            total += plants_in_tiles(patch->recipe,
                                     most_tiles_touched(&patch->recipe->grid, radius, rect));
    return (double)round_to_int(total);
}

static double most_shown_along(const Plants *plants, sward_vec3 from, sward_vec3 to,
                               double radius) {
    sward_vec2 leg = vec3_xz(vec3_sub(to, from)), start = vec3_xz(from);
    int64_t pieces = ceil_to_int(clamp(vec2_length(leg) / radius, 1, MAX_LEG_PIECES));
    double most = 0;
    for (int64_t i = 0; i < pieces; i++) {
        sward_vec2 end = vec2_mul_add(start, leg, 1 / (double)pieces);
        most = maxd(most, most_shown_from(plants, rect_from_points(start, end), radius));
        start = end;
    }
    return most;
}

/* Returns about the most plants that one copy of a view shows. */
static double most_shown_by(const Plants *plants, const CommonFields *common, double radius,
                            sward_vec3 offset) {
    const sward_path *path = &common->path;
    sward_vec3 from =
        vec3_add(path->count > 0 ? path->points[0].position : common->position, offset);
    double most = most_shown_along(plants, from, from, radius);
    for (size_t i = 1; i < path->count; i++) {
        sward_vec3 to = vec3_add(path->points[i].position, offset);
        most = maxd(most, most_shown_along(plants, from, to, radius));
        from = to;
    }
    return most;
}

/* The plants that some copies of one description show. */
typedef struct CopiesShown {
    double sum, most;
} CopiesShown;

static void count_copy(CopiesShown *copies, double shown) {
    *copies = (CopiesShown){copies->sum + shown, maxd(copies->most, shown)};
}

/* A delay may keep the copies from being active all at once. */
static double shown_at_once(CopiesShown copies, const CommonFields *common) {
    double delay = common->repeat.delay;
    if (delay <= 0 || common->end == SWARD_NEVER)
        return copies.sum;
    return (double)round_to_int(
        mind(copies.sum, copies.most * (1 + (common->end - common->start) / delay)));
}

static double copies_at_once(size_t count, const CommonFields *common) {
    return shown_at_once((CopiesShown){(double)count, 1}, common);
}

static bool has_ended(const Plants *plants, const Entity *view) {
    return view->end <= clock_time(plants->tiles.views.schedule.now);
}

static double shown_by_entity(const Plants *plants, const Entity *view) {
    if (has_ended(plants, view))
        return 0;
    return most_shown_by(plants, &view->prototype->common, view_radius(entity_desc(view)),
                         view->offset);
}

/* An update applies to one copy, which keeps its offset only if `repeat` is kept. */
static double shown_by_desc(const Plants *plants, const CheckedDesc *view) {
    const CommonFields *common = &view->common;
    double radius = view_radius(view->desc);
    if (view->replaced)
        return most_shown_by(plants, common, radius,
                             view->count > 1 ? view->replaced->offset : (sward_vec3){0});
    CopiesShown copies = {0};
    for (size_t i = 0; i < view->count; i++)
        count_copy(&copies,
                   most_shown_by(plants, common, radius, sward_repeat_offset(&common->repeat, i)));
    return shown_at_once(copies, common);
}

static double room_for_tiles(const Plants *plants) {
    return SWARD_MAX_PLANTS - plants->untiled.rows;
}

/* Views may overlap, so a count that is too high is capped at the number of tiled plants. */
static double without_overlap(const Plants *plants, double shown) {
    if (shown <= room_for_tiles(plants))
        return shown;
    double all = 0;
    EACH_TILED_PATCH (patch, plants)
        all += plants_in_tiles(patch->recipe, SWARD_NEVER);
    return mind(shown, (double)round_to_int(all));
}

/* Some views that are to join the active ones, and the one that they replace, or NULL. */
typedef struct NewViews {
    double count, radius;
    const Entity *replaced;
} NewViews;

/* Returns about the most plants that the views would show wherever they went. No patch counts for
 * more than it has, so this is less than their sum where many views share a small, dense one. */
static double shown_wherever(const Plants *plants, NewViews added) {
    double total = 0;
    EACH_TILED_PATCH (patch, plants) {
        const TileGrid *grid = &patch->recipe->grid;
        double tiles = added.count * most_tiles_touched(grid, added.radius, EVERYWHERE);
        EACH_ACTIVE (view, &plants->tiles.views)
            if (view != added.replaced && !has_ended(plants, view))
                tiles += most_tiles_touched(grid, view_radius(entity_desc(view)), EVERYWHERE);
        total += plants_in_tiles(patch->recipe, tiles);
    }
    return total;
}

/* `shown` is the sum over the views. The slower estimates are made only if it is too high. */
static sward_status check_shown(const Plants *plants, double shown, NewViews added, const char *key,
                                sward_error *error) {
    shown = without_overlap(plants, shown);
    if (shown > room_for_tiles(plants))
        shown = mind(shown, shown_wherever(plants, added));
    if (shown > room_for_tiles(plants))
        return REJECT(error, key,
                      "the views could show about %.0f million plants, and a world holds at most "
                      "%d million at once; make their radius smaller",
                      (shown + plants->untiled.rows) / 1e6, SWARD_MAX_PLANTS / 1000000);
    return SWARD_OK;
}

/* The headroom never grows when a view is moved or removed. The views are counted again only when
 * it runs out. */
sward_status sward_view_check(Plants *plants, const CheckedDesc *view, sward_error *error) {
    Tiles *tiles = &plants->tiles;
    double added = shown_by_desc(plants, view);
    if (added + plants->untiled.rows <= tiles->view_headroom) {
        tiles->view_headroom -= added;
        return SWARD_OK;
    }
    double total = added, replaced = 0;
    EACH_ACTIVE (active, &tiles->views) {
        double shown = shown_by_entity(plants, active);
        total += shown;
        replaced += active == view->replaced ? shown : 0;
    }
    NewViews copies = {view->replaced ? 1 : copies_at_once(view->count, &view->common),
                       view_radius(view->desc), view->replaced};
    TRY(check_shown(plants, total - replaced, copies, "views.radius", error));
    tiles->view_headroom = maxd(SWARD_MAX_PLANTS - without_overlap(plants, total), 0);
    return SWARD_OK;
}

/* This counts the active views, and the one entry whose later copies would add the most. The copies
 * of an entry are neighbours in the list, and share their prototype. */
sward_status sward_views_check_all(const Plants *plants, sward_error *error) {
    const EntityList *views = &plants->tiles.views;
    const uint32_t *next_active = views->schedule.active.items;
    size_t active_left = views->schedule.active.count;
    double active = 0, most_added = 0, entry_active = 0;
    const Prototype *entry = NULL;
    CopiesShown copies = {0};
    NewViews waiting = {0}; /* the most copies and the widest radius among the later views */
    EACH_ENTITY (view, views) {
        if (!entry || view->prototype != entry) {
            entry = view->prototype;
            copies = (CopiesShown){0};
            entry_active = 0;
        }
        double shown = shown_by_entity(plants, view);
        count_copy(&copies, shown);
        if (active_left > 0 && *next_active == entity_index(views, view)) {
            next_active++;
            active_left--;
            active += shown;
            entry_active += shown;
        } else if (!has_ended(plants, view)) {
            waiting.count = maxd(waiting.count, copies_at_once(repeat_copies(&entry->common.repeat),
                                                               &entry->common));
            waiting.radius = maxd(waiting.radius, view_radius(entity_desc(view)));
        }
        most_added = maxd(most_added, shown_at_once(copies, &entry->common) - entry_active);
    }
    return check_shown(plants, active + most_added, waiting, "plants", error);
}

/* Returns the most plants that a view shows from the middle of any patch. */
static double most_shown_mid_patch(const Plants *plants, double radius) {
    double most = 0;
    EACH_TILED_PATCH (patch, plants) {
        sward_vec2 middle = rect_point(patch->recipe->bounds, (sward_vec2){0.5, 0.5});
        most = maxd(most, most_shown_from(plants, (Rect){middle, middle}, radius));
    }
    return most;
}

double sward_views_most_shown(const Plants *plants) {
    double total = 0, radius = 0, shown = 0;
    EACH_ENTITY (view, &plants->tiles.views) {
        if (view_radius(entity_desc(view)) != radius) {
            radius = view_radius(entity_desc(view));
            shown = most_shown_mid_patch(plants, radius);
        }
        total += shown;
    }
    return total;
}
