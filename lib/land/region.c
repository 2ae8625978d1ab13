#include "land/region.h"

#include "base/maths.h"

sward_status sward_region_init(Region *region, Memory *memory, const sward_area *area,
                               const Land *land, const char *key, sward_error *error) {
    const double *rect = area->rect, *circle = area->circle;
    region->area = area;
    region->polygon.edges = NULL;
    switch (area->kind) {
    case SWARD_AREA_POLYGON:
        TRY(sward_polygon_init(&region->polygon, memory, area->polygon, area->polygon_count,
                               sward_key(key, "polygon").text, error));
        region->min = region->polygon.extent.min;
        region->max = region->polygon.extent.max;
        region->size = region->polygon.size;
        return SWARD_OK;
    case SWARD_AREA_CIRCLE:
        region->min = (sward_vec2){circle[0] - circle[2], circle[1] - circle[2]};
        region->max = (sward_vec2){circle[0] + circle[2], circle[1] + circle[2]};
        region->size = PI * circle[2] * circle[2];
        return SWARD_OK;
    case SWARD_AREA_RECT:
        region->min = (sward_vec2){rect[0], rect[1]};
        region->max = (sward_vec2){rect[2], rect[3]};
        break;
    default:
        region->min = land->min;
        region->max = land->max;
    }
    region->size = (region->max.x - region->min.x) * (region->max.z - region->min.z);
    return SWARD_OK;
}

void sward_region_release(Region *region, Memory *memory) {
    sward_polygon_release(&region->polygon, memory);
}

bool sward_region_contains(const Region *region, sward_vec2 point) {
    if (point.x < region->min.x || point.x > region->max.x || point.z < region->min.z ||
        point.z > region->max.z)
        return false;
    if (region->area->kind == SWARD_AREA_POLYGON)
        return sward_polygon_contains(&region->polygon, point);
    if (region->area->kind != SWARD_AREA_CIRCLE)
        return true;
    const double *circle = region->area->circle;
    double x = point.x - circle[0], z = point.z - circle[1];
    return x * x + z * z <= circle[2] * circle[2];
}
