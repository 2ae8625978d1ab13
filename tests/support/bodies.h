#ifndef SWARD_TEST_BODIES_H
#define SWARD_TEST_BODIES_H

#include "support/worlds.h"

/* By row, and without the table's name. */
static inline double body(const sward_world *world, const char *column, size_t row) {
    char name[32];
    snprintf(name, sizeof name, "bodies.%s", column);
    return cell(world, name, row);
}

static inline double speed_of(const sward_world *world, size_t row) {
    return hypot(hypot(body(world, "vx", row), body(world, "vy", row)), body(world, "vz", row));
}

#endif
