/* The metrics that summarise a frame. docs/formats.md defines each of them. */
#include "base/number.h"
#include "fire/burnt_area.h"
#include "plants/census.h"
#include "plants/tiles/tiles.h"
#include "platform/float_env.h"
#include "world/world.h"

/* Counts the plants that have this value in a column, given how many of them are asleep. */
static double count_of_value(const sward_world *world, const uint8_t *column, uint8_t value,
                             uint64_t asleep) {
    return (double)(sward_count_in_chunks(&world->plants, 0, column, value) + asleep);
}

static double plants(const sward_world *world) {
    double count = world->plants.untiled.rows;
    EACH_TILED_PATCH (patch, &world->plants)
        count += (double)round_to_int(patch->recipe->plant_count);
    return count;
}

static double burning(const sward_world *world) {
    return (double)world->wildfire.burning_count;
}

static double burnt(const sward_world *world) {
    return count_of_value(world, world->plants.rows.fire, SWARD_BURNT,
                          world->plants.tiles.asleep_totals.burnt);
}

static double burnt_area(const sward_world *world) {
    Rect ground = rect_union((Rect){world->land.min, world->land.max}, world->plants.bounds);
    EACH_TILED_PATCH (patch, &world->plants)
        ground = rect_union(ground, patch->recipe->bounds);
    return sward_shortest_double((float)sward_burnt_area(&world->plants, ground));
}

static double ignited(const sward_world *world) {
    return (double)world->wildfire.ignited;
}

static double fire_reach(const sward_world *world) {
    return sward_shortest_double((float)square_root(world->wildfire.max_spread_squared));
}

static double fire_out_time(const sward_world *world) {
    const Wildfire *wildfire = &world->wildfire;
    bool has_burnt = wildfire->ignited > 0 || wildfire->last_burnout_time > 0;
    return has_burnt && wildfire_live_count(wildfire) == 0 ? wildfire->last_burnout_time
                                                           : SWARD_AUTO;
}

static double broken(const sward_world *world) {
    return count_of_value(world, world->plants.rows.state, SWARD_BROKEN,
                          world->plants.tiles.asleep_totals.broken);
}

static double cut(const sward_world *world) {
    return count_of_value(world, world->plants.rows.state, SWARD_CUT,
                          world->plants.tiles.asleep_totals.cut);
}

static double max_bend(const sward_world *world) {
    const PlantColumns *rows = &world->plants.rows;
    double max_squared = 0;
    for (size_t row = 0; row < table_shown_rows(&rows->table); row++) {
        double x = rows->bend_x[row], z = rows->bend_z[row];
        max_squared = maxd(max_squared, x * x + z * z);
    }
    return sward_shortest_double((float)square_root(max_squared));
}

static double bodies(const sward_world *world) {
    return (double)world->bodies.list.count;
}

static double awake(const sward_world *world) {
    return (double)world->bodies.awake.count;
}

/* Each function's name is also its metric's name in summaries, traces and scenes, so it must not
 * change. */
#define METRICS(each)                                                                            \
    each(plants), each(burning), each(burnt), each(ignited), each(fire_reach),                   \
        each(fire_out_time), each(broken), each(max_bend), each(bodies), each(awake), each(cut), \
        each(burnt_area)
#define NAME_OF(metric) #metric
#define FUNCTION_OF(metric) metric

const char *const sward_metric_names[] = {METRICS(NAME_OF), "frames", NULL};
static double (*const metric_functions[])(const sward_world *world) = {METRICS(FUNCTION_OF)};

bool sward_world_metric(const sward_world *world, size_t index, sward_metric *metric) {
    DEFAULT_FLOAT_ENV;
    if (index >= COUNT_OF(metric_functions))
        return false;
    *metric = (sward_metric){sward_metric_names[index], metric_functions[index](world)};
    return true;
}
