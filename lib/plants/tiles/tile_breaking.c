/* Each force is bounded over a whole patch, then over a tile and then over a cell, and plants are
 * made only in the cells that pass all three tests. */
#include "plants/tiles/tile_breaking.h"

#include "math/hilbert.h"
#include "plants/breaking.h"
#include "plants/shock_blocks.h"
#include "plants/tiles/packed_tile.h"
#include "plants/tiles/reach.h"
#include "wind/gust_bound.h"

#define BATCH_TILES 512
#define TILES_PER_JOB 16

/* If a cell has more gust nodes than this, it is cheaper to test its plants. */
#define MAX_GUST_NODES 1024

/* A plant's own test is this much more generous than the kernel's, to cover rounding. */
#define FORCE_MARGIN 1.0001f

/* The least forces that can break any plant of a patch. One that cannot is UNBOUNDED. */
typedef struct Weakness {
    double shock;
    double zone_speed;   /* in m/s */
    double global_speed; /* likewise, and at the reference height */
    float max_height;    /* of a stem that a shock can break */
} Weakness;

/* A search of one patch for the tiles that one shock, or else the wind, breaks something in. */
typedef struct Scan {
    const PlantStepContext *context;
    LocalGustBound *max_gust_factor_in;
    const Patch *patch;
    Weakness weakness;
    const Shock *shock;
    size_t count;
    uint32_t tiles[BATCH_TILES];
    bool breaks[BATCH_TILES];
} Scan;

static Weakness find_weakness(const PlantStepContext *context, const Recipe *recipe) {
    const WindState *global = &context->wind->global.state;
    Weakness weakness = {UNBOUNDED, UNBOUNDED, UNBOUNDED, 0};
    for (size_t i = 0; i < recipe->species_count; i++) {
        const Species *species = recipe_species(context->plants, recipe, i);
        float height = species->height * recipe->max_scale;
        if (species->break_shock > 0) {
            weakness.shock = mind(weakness.shock, species->break_shock);
            weakness.max_height = maxf(weakness.max_height, height);
        }
        if (species->break_speed > 0) {
            double profile = global->shear != 0 ? log_wind_profile(global, height / 2) : 1;
            weakness.zone_speed = mind(weakness.zone_speed, species->break_speed);
            weakness.global_speed = mind(weakness.global_speed, species->break_speed / profile);
        }
    }
    return weakness;
}

/* Whether the global wind with this gust factor, and zones of this speed, could break a plant. */
static bool may_wind_break(const Scan *scan, double gust_factor, double zone_speed) {
    double share =
        scan->context->wind->global.state.speed * gust_factor / scan->weakness.global_speed +
        zone_speed / scan->weakness.zone_speed;
    return share * WIND_BOUND_MARGIN > 1;
}

static bool may_wind_break_in(const Scan *scan, Rect rect, size_t max_gust_nodes) {
    const Wind *wind = scan->context->wind;
    Aabb box = {{to_float(rect.min.x), 0, to_float(rect.min.z)},
                {to_float(rect.max.x), 0, to_float(rect.max.z)}};
    return may_wind_break(scan, scan->max_gust_factor_in(&wind->global.state, rect, max_gust_nodes),
                          sward_max_zone_speed(&wind->zones, &box));
}

/* Whether a stem that has its root in `rect` may be in the part of the shock's shell that breaks.
 */
static bool may_shock_break_in(const Scan *scan, Rect rect) {
    const Shock *shock = scan->shock;
    const Recipe *recipe = scan->patch->recipe;
    sward_vec3 below = {rect.min.x - shock->x, (double)recipe->min_y - shock->y,
                        rect.min.z - shock->z},
               above = {shock->x - rect.max.x,
                        (double)shock->y - recipe->max_y - scan->weakness.max_height,
                        shock->z - rect.max.z};
    sward_vec3 nearest = {maxd(maxd(below.x, above.x), 0), maxd(maxd(below.y, above.y), 0),
                          maxd(maxd(below.z, above.z), 0)},
               farthest = {mind(below.x, above.x), mind(below.y, above.y), mind(below.z, above.z)};
    return vec3_length(nearest) <=
               1.001 * max_breaking_distance(shock, (float)scan->weakness.shock) &&
           vec3_length(farthest) >= 0.999 * shock->inner_radius;
}

static bool may_break_in(const Scan *scan, Rect rect, size_t max_gust_nodes) {
    double x = ROOT_ROUNDING * maxd(absd(rect.min.x), absd(rect.max.x)),
           z = ROOT_ROUNDING * maxd(absd(rect.min.z), absd(rect.max.z));
    rect = (Rect){{rect.min.x - x, rect.min.z - z}, {rect.max.x + x, rect.max.z + z}};
    return scan->shock ? may_shock_break_in(scan, rect)
                       : may_wind_break_in(scan, rect, max_gust_nodes);
}

static bool does_wind_break(const Scan *scan, const Species *species, const PlacedPlant *plant) {
    if (species->break_speed == 0)
        return false;
    WindVelocity wind = sward_wind_sample_above(scan->context->wind, scan->context->land,
                                                (sward_vec3){plant->x, plant->y, plant->z},
                                                plant->scale * (species->height / 2));
    return (wind.x * wind.x + wind.z * wind.z) * FORCE_MARGIN >
           species->break_speed * species->break_speed;
}

static bool does_shock_break(const Scan *scan, const Species *species, const PlacedPlant *plant) {
    const Shock *shock = scan->shock;
    Barriers barriers = scan->context->barriers;
    Stems stem = {&plant->x, &plant->y, &plant->z, &plant->scale, species->height};
    float force =
        sample_shock_at_stems(shock, &stem, 0).peak_falloff * shock->strength * FORCE_MARGIN;
    if (species->break_shock == 0 || force <= species->break_shock)
        return false;
    Upright upright = {{plant->x, plant->y, plant->z}, (double)species->height * plant->scale};
    return !barriers.occluders->is_enabled ||
           force * sward_blast_exposure_of_stem(
                       barriers, (sward_vec3){shock->x, shock->y, shock->z}, upright) >
               species->break_shock;
}

static bool breaks_in_cell(const Scan *scan, uint32_t id, const PackedTile *packed, uint32_t cell) {
    const Recipe *recipe = scan->patch->recipe;
    PlacedPlant plants[MAX_CELL_PLANTS];
    size_t count = sward_recipe_place_cell(recipe, tile_number(scan->patch, id), cell, plants);
    for (const PlacedPlant *plant = plants; plant < plants + count; plant++) {
        if (packed && !sward_packed_plant_is_upright(packed, id + plant->slot))
            continue;
        const Species *species = recipe_species(scan->context->plants, recipe, plant->species);
        if ((scan->shock ? does_shock_break : does_wind_break)(scan, species, plant))
            return true;
    }
    return false;
}

static bool breaks_in_tile(const Scan *scan, uint32_t id) {
    const Plants *plants = scan->context->plants;
    const TileGrid *grid = &scan->patch->recipe->grid;
    const PackedTile *packed = sleeping_tile(plants, id);
    Rect tile = tile_rect(scan->patch, id);
    if ((packed && !packed->has_upright) || awake_tile(plants, id) || !may_break_in(scan, tile, 0))
        return false;
    uint32_t side = 1u << grid->cell_levels;
    double size = grid->size / side;
    for (uint32_t z = 0; z < side; z++)
        for (uint32_t x = 0; x < side; x++) {
            sward_vec2 min = {tile.min.x + x * size, tile.min.z + z * size};
            if (may_break_in(scan, (Rect){min, {min.x + size, min.z + size}}, MAX_GUST_NODES) &&
                breaks_in_cell(scan, id, packed, sward_hilbert_index(x, z, grid->cell_levels)))
                return true;
        }
    return false;
}

static void test_tiles(void *context, uint32_t job) {
    Scan *scan = context;
    size_t first = (size_t)job * TILES_PER_JOB;
    for (size_t i = first; i < min_size(first + TILES_PER_JOB, scan->count); i++)
        scan->breaks[i] = breaks_in_tile(scan, scan->tiles[i]);
}

/* Tests the tiles that have been gathered, and lists those in which something breaks. Returns false
 * if the list has become too long to wake. */
static bool finish_batch(Scan *scan, Plants *plants, StepContext *step) {
    sward_jobs_run(step->jobs, ceil_div(scan->count, TILES_PER_JOB), test_tiles, scan);
    for (size_t i = 0; i < scan->count; i++)
        if (scan->breaks[i])
            step_check_alloc(step, sward_tile_want(plants, step->memory, scan->tiles[i]));
    scan->count = 0;
    return (uint64_t)plants->tiles.wanted.count * scan->patch->recipe->grid.slots <=
           max_ids_in_reach(plants);
}

/* Lists the tiles of a rectangle in which something breaks. Returns false as finish_batch does. */
static bool list_breaking_tiles(Scan *scan, Plants *plants, Rect rect, StepContext *step) {
    TileRange range = sward_tile_range(scan->patch->recipe, rect);
    EACH_TILE (id, scan->patch, range) {
        scan->tiles[scan->count++] = id;
        if (scan->count == BATCH_TILES && !finish_batch(scan, plants, step))
            return false;
    }
    return scan->count == 0 || finish_batch(scan, plants, step);
}

/* Only the wind can break plants in too many tiles, since a shock that could has been refused. The
 * tiles that are awake still break, so the step fails as it does for want of memory. */
static void scan_rect(Scan *scan, Plants *plants, Rect rect, StepContext *step) {
    if (list_breaking_tiles(scan, plants, rect, step)) {
        step_check_alloc(step, sward_tiles_wake_wanted(plants, step->memory, step->jobs));
        return;
    }
    plants->tiles.wanted.count = 0;
    step->status = FAIL(step->error, SWARD_OUT_OF_MEMORY,
                        "the wind breaks plants of patch %lu in " TOO_MANY_TILES
                        "; raise their break_speed, or set it to 0",
                        (unsigned long)scan->patch->id);
}

static Rect square_around(const Shock *shock, float reach) {
    return aabb_rect(aabb_around(shock->x, 0, shock->z, 1.001f * reach, 0));
}

static void set_patch(Scan *scan, const Patch *patch) {
    if (scan->patch != patch)
        scan->weakness = find_weakness(scan->context, patch->recipe);
    scan->patch = patch;
}

static void scan_shock(Scan *scan, Plants *plants, const Shock *shock, StepContext *step) {
    scan->shock = shock;
    EACH_PATCH_NEAR (patch, plants, square_around(shock, shock->outer_radius)) {
        set_patch(scan, patch);
        if (max_shock_strength(shock) <= scan->weakness.shock)
            continue;
        float reach = max_breaking_distance(shock, (float)scan->weakness.shock);
        scan_rect(scan, plants, square_around(shock, reach), step);
    }
}

static void scan_wind(Scan *scan, Plants *plants, StepContext *step) {
    const Wind *wind = scan->context->wind;
    double gust_factor = max_gust_factor(&wind->global.state);
    scan->shock = NULL;
    EACH_PATCH_NEAR (patch, plants, plants->tiles.untested) {
        set_patch(scan, patch);
        if (may_wind_break(scan, gust_factor, 0))
            scan_rect(scan, plants, plants->tiles.untested, step);
    }
    for (size_t i = 0; i < wind->zones.active.count; i++) {
        const Aabb *box = &wind->zones.bvh.boxes.items[i];
        EACH_PATCH_NEAR (patch, plants, aabb_rect(*box)) {
            set_patch(scan, patch);
            bool is_scanned = wind->global.changed && may_wind_break(scan, gust_factor, 0);
            if (!is_scanned &&
                may_wind_break(scan, gust_factor, sward_max_zone_speed(&wind->zones, box)))
                scan_rect(scan, plants, aabb_rect(*box), step);
        }
    }
}

void sward_tiles_wake_breaking(Plants *plants, const PlantStepContext *context, StepContext *step) {
    Tiles *tiles = &plants->tiles;
    const Wind *wind = context->wind;
    if (wind->global.changed || tiles->cover_revision != context->land->forests.revision)
        tiles_request_wind_test(tiles);
    Scan scan;
    scan.context = context;
    scan.max_gust_factor_in = SIMD_PICK(step->jobs->simd, sward_max_gust_factor_in);
    scan.count = 0;
    scan.patch = NULL;
    const Explosions *explosions = &context->forces->explosions;
    for (size_t i = 0; i < explosions->shocks.count && !step->out_of_memory; i++)
        scan_shock(&scan, plants, &explosions->shocks.items[i], step);
    scan_wind(&scan, plants, step);

    /* A zone may have been holding back the global wind, so its ground is tested once it has gone.
     */
    tiles->cover_revision = context->land->forests.revision;
    tiles->untested = EMPTY_RECT;
    for (size_t i = 0; i < wind->zones.active.count; i++)
        tiles->untested = rect_union(tiles->untested, aabb_rect(wind->zones.bvh.boxes.items[i]));
}
