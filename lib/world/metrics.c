/* The figures of the summary. */
#include "base/float_env.h"
#include "base/number.h"
#include "world/world.h"

static double count_plants(const sward_world *world) {
    return (double)world->plants.rows.table.count;
}

static double max_bend(const sward_world *world) {
    return sward_widen(sward_plants_max_bend(&world->plants));
}

static const struct {
    const char *name;
    double (*measure)(const sward_world *world);
} metrics[] = {
    {"plants", count_plants},
    {"max_bend", max_bend},
};

bool sward_world_metric(const sward_world *world, size_t index, sward_metric *metric) {
    DEFAULT_FLOAT_ENV;
    if (index >= COUNT_OF(metrics))
        return false;
    *metric = (sward_metric){metrics[index].name, metrics[index].measure(world)};
    return true;
}
