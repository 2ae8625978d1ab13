/* The description of a patch: its field table, placement method and listed plants. */
#ifndef SWARD_PLANTS_PATCH_FIELDS_H
#define SWARD_PLANTS_PATCH_FIELDS_H

#include "state/fields.h"

#include <sward/plants.h>

extern const FieldTable sward_plants_fields;

typedef enum PlacementMethod {
    PLACEMENT_LISTED = 1,
    PLACEMENT_GRID = 2,
    PLACEMENT_COUNT = 4,
    PLACEMENT_DENSITY = 8,
    PLACEMENT_POISSON_DISK = 16
} PlacementMethod;

/* Returns the bitwise OR of the methods that the description sets. A validated one has exactly
 * one. */
PlacementMethod sward_placement_method(const sward_plants_desc *desc);

static inline bool is_tiled(const sward_plants_desc *desc) {
    return desc->tile != SWARD_AUTO;
}

#define MAX_EXCLUSIONS 10000
#define MAX_MIXED_SPECIES 1000

/* Whether `altitude` differs from its default, which allows any height. */
static inline bool limits_altitude(const sward_plants_desc *desc) {
    return desc->altitude.min != -MAX_COORDINATE || desc->altitude.max != MAX_COORDINATE;
}

/* The float arrays in a sward_plant_list. */
enum {
    LISTED_X,
    LISTED_Y,
    LISTED_Z,
    LISTED_SCALE,
    LISTED_YAW,
    LISTED_COLUMNS
};

typedef struct ListedColumn {
    const char *name;
    size_t offset;
    const Field *range;
} ListedColumn;

extern const ListedColumn sward_listed_columns[LISTED_COLUMNS];

static inline const float *listed_values(const sward_plant_list *list, size_t column) {
    return *(const float *const *)((const char *)list + sward_listed_columns[column].offset);
}

static inline void set_listed_values(sward_plant_list *list, size_t column, const float *values) {
    *(const float **)((char *)list + sward_listed_columns[column].offset) = values;
}

#endif
