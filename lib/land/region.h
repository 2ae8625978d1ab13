/* An area of a description, made ready for placing things in. */
#ifndef SWARD_LAND_REGION_H
#define SWARD_LAND_REGION_H

#include "land/land.h"
#include "land/polygon.h"

typedef struct Region {
    const sward_area *area; /* borrowed */
    sward_vec2 min, max;
    double size; /* m2 */
    Polygon polygon;
} Region;

/* `key` is the area's, for errors. */
sward_status sward_region_init(Region *region, Memory *memory, const sward_area *area,
                               const Land *land, const char *key, sward_error *error);
void sward_region_release(Region *region, Memory *memory);

bool sward_region_contains(const Region *region, sward_vec2 point);

#endif
