/* The figures of the summary. */
#include "base/float_env.h"
#include "base/number.h"
#include "world/world.h"

static double count_of_value(const sward_world *world, const uint8_t *column, uint8_t value) {
    size_t count = 0;
    for (size_t row = 0; row < world->plants.rows.table.count; row++)
        count += column[row] == value;
    return (double)count;
}

static double plants(const sward_world *world) {
    return (double)world->plants.rows.table.count;
}

static double burning(const sward_world *world) {
    return (double)world->wildfire.alight;
}

static double burnt(const sward_world *world) {
    return count_of_value(world, world->plants.rows.fire, SWARD_BURNT);
}

static double ignited(const sward_world *world) {
    return (double)world->wildfire.ignited;
}

static double fire_reach(const sward_world *world) {
    return sward_widen((float)square_root(world->wildfire.reach_squared));
}

static double fire_out_time(const sward_world *world) {
    const Wildfire *wildfire = &world->wildfire;
    return wildfire->ignited > 0 && wildfire->alight == 0 ? wildfire->last_out : SWARD_AUTO;
}

static double broken(const sward_world *world) {
    return count_of_value(world, world->plants.rows.state, SWARD_BROKEN);
}

static double max_bend(const sward_world *world) {
    const PlantRows *rows = &world->plants.rows;
    double most = 0;
    for (size_t row = 0; row < rows->table.count; row++) {
        double x = rows->bend_x[row], z = rows->bend_z[row];
        most = greater(most, x * x + z * z);
    }
    return sward_widen((float)square_root(most));
}

static double bodies(const sward_world *world) {
    return (double)world->bodies.list.count;
}

static double awake(const sward_world *world) {
    return (double)world->bodies.awake.count;
}

static const struct {
    const char *name;
    double (*measure)(const sward_world *world);
} metrics[] = {
    {"plants", plants},   {"burning", burning},       {"burnt", burnt},
    {"ignited", ignited}, {"fire_reach", fire_reach}, {"fire_out_time", fire_out_time},
    {"broken", broken},   {"max_bend", max_bend},     {"bodies", bodies},
    {"awake", awake},
};

bool sward_world_metric(const sward_world *world, size_t index, sward_metric *metric) {
    DEFAULT_FLOAT_ENV;
    if (index >= COUNT_OF(metrics))
        return false;
    *metric = (sward_metric){metrics[index].name, metrics[index].measure(world)};
    return true;
}
