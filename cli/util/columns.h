/* Access to a world's columns by name, and to the totals of its tiles. */
#ifndef SWARD_CLI_UTIL_COLUMNS_H
#define SWARD_CLI_UTIL_COLUMNS_H

#include <sward/sward.h>

/* Returns the values of a column such as "plants.x", and sets `count` to its number of rows. An
 * unknown column gives NULL and a count of 0. */
static inline const void *column_data(const sward_world *world, const char *name, size_t *count) {
    sward_column column = {0};
    sward_column_find(world, name, &column, NULL);
    *count = column.count;
    return column.data;
}

static inline sward_tile_summary tile_summary(const sward_world *world) {
    sward_tile_summary summary = sward_tile_summary_defaults();
    sward_tile_summary_get(world, &summary, NULL);
    return summary;
}

#endif
