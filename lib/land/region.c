#include "land/region.h"

#include "math/bvh_query.h"
#include "state/area.h"

static Rect riverbanks_or_forests_bounds(const Region *region) {
    const Land *land = region->land;
    Rect bounds = EMPTY_RECT;
    if (region->area->kind == SWARD_AREA_FORESTS) {
        for (size_t i = 0; i < land->forests.list.count; i++)
            bounds = rect_union(bounds, land->forests.list.items[i].outline.bounds);
        return bounds;
    }
    double bank_distance = region->area->riverbanks;
    bounds = rect_union(land->rivers.bounds, land->lakes.bounds);
    return (Rect){{maxd(bounds.min.x - bank_distance, land->min.x),
                   maxd(bounds.min.z - bank_distance, land->min.z)},
                  {mind(bounds.max.x + bank_distance, land->max.x),
                   mind(bounds.max.z + bank_distance, land->max.z)}};
}

static sward_status init_riverbanks_or_forests(Region *region, const char *key,
                                               sward_error *error) {
    bool is_forests = region->area->kind == SWARD_AREA_FORESTS;
    if (is_forests ? region->land->forests.list.count == 0 : !land_has_water(region->land))
        return REJECT(error, key, "is empty, since there are no %s; add one first",
                      is_forests ? "forests" : "rivers or lakes");
    Rect bounds = riverbanks_or_forests_bounds(region);
    region->min = bounds.min;
    region->max = bounds.max;
    return SWARD_OK;
}

static sward_status init_mask(Region *region, const char *key, sward_error *error) {
    const Land *land = region->land;
    size_t index;
    if (sward_entities_find(&land->masks, area_mask_id(region->area), &index, NULL) != SWARD_OK)
        return REJECT_ID(error, sward_key_path(key, "mask").text, area_mask_id(region->area),
                         land->masks.next_id);
    region->min = land->min;
    region->max = land->max;
    region->mask =
        sward_mask_place(entity_desc(&land->masks.items[index]), (Rect){land->min, land->max});
    return SWARD_OK;
}

sward_status sward_region_init(Region *region, Memory *memory, const sward_area *area,
                               const Land *land, const char *key, sward_error *error) {
    const double *rect = area->rect, *circle = area->circle;
    *region = (Region){area, .land = land};
    if (region_is_riverbanks_or_forests(region))
        return init_riverbanks_or_forests(region, key, error);
    switch (area->kind) {
    case SWARD_AREA_POLYGON:
        TRY(sward_polygon_init(&region->polygon, memory, area->polygon, area->polygon_count,
                               sward_key_path(key, "polygon").text, error));
        region->min = region->polygon.bounds.min;
        region->max = region->polygon.bounds.max;
        region->surface_area = region->polygon.area;
        return SWARD_OK;
    case SWARD_AREA_LINE:
        if (!sward_polyline_init(&region->line, memory, area->polygon, area->polygon_count,
                                 area_line_width(area)))
            return NO_MEMORY(error);
        region->min = region->line.bounds.min;
        region->max = region->line.bounds.max;
        return SWARD_OK;
    case SWARD_AREA_MASK:
        return init_mask(region, key, error);
    case SWARD_AREA_CIRCLE:
        region->min = (sward_vec2){circle[0] - circle[2], circle[1] - circle[2]};
        region->max = (sward_vec2){circle[0] + circle[2], circle[1] + circle[2]};
        region->surface_area = PI * circle[2] * circle[2];
        return SWARD_OK;
    case SWARD_AREA_RECT:
        region->min = (sward_vec2){rect[0], rect[1]};
        region->max = (sward_vec2){rect[2], rect[3]};
        break;
    default:
        region->min = land->min;
        region->max = land->max;
    }
    region->surface_area = (region->max.x - region->min.x) * (region->max.z - region->min.z);
    return SWARD_OK;
}

void sward_region_release(Region *region, Memory *memory) {
    sward_polygon_release(&region->polygon, memory);
    sward_polyline_release(&region->line, memory);
    sward_release(memory, region->envelope.items);
}

bool sward_region_prepare_sampling(Region *region, Memory *memory, TilingCache *cache,
                                   bool needs_surface_area) {
    if (region_is_riverbanks_or_forests(region))
        return sward_region_find_tiling(region, memory, cache, needs_surface_area);
    if (!region_has_envelope(region))
        return true;
    bool ok = region->area->kind == SWARD_AREA_LINE
                  ? sward_polyline_build_envelope(&region->line, memory, &region->envelope)
                  : sward_mask_build_envelope(&region->mask, memory, &region->envelope);
    region->surface_area = region->envelope.covered_area;
    return ok;
}

bool sward_region_may_overlap(const Region *region, sward_vec2 point, double radius) {
    if (region->area->kind == SWARD_AREA_RIVERBANKS)
        return land_is_by_water(region->land, point, region->area->riverbanks + radius);
    if (region->area->kind == SWARD_AREA_LINE)
        return sward_polyline_is_near(&region->line, point, radius);
    if (region->area->kind != SWARD_AREA_FORESTS)
        return true;
    Aabb box = aabb_around_xz(point, radius);
    BvhQuery query;
    bvh_query_start(&query, &region->land->forests.bvh, &box);
    return bvh_query_next(&query);
}

/* Classifies a disc, given how far its centre is inside a circle's edge. */
static Overlap circle_overlap(double depth, double radius) {
    return depth < -radius ? OVERLAP_NONE : depth > radius ? OVERLAP_FULL : OVERLAP_UNKNOWN;
}

Overlap sward_region_overlap(const Region *region, Rect rect, size_t points) {
    sward_vec2 centre = rect_point(rect, (sward_vec2){0.5, 0.5});
    double half_diagonal = vec2_distance(rect.min, centre);
    double rounding = 1e-6 * (1 + absd(centre.x) + absd(centre.z) + half_diagonal);
    double radius = half_diagonal + rounding;
    const double *circle = region->area->circle;
    if (!rects_overlap(rect, (Rect){region->min, region->max}, rounding))
        return OVERLAP_NONE;
    switch (region->area->kind) {
    case SWARD_AREA_WORLD:
    case SWARD_AREA_RECT:
        return OVERLAP_FULL;
    case SWARD_AREA_CIRCLE:
        return circle_overlap(circle[2] - vec2_distance(centre, (sward_vec2){circle[0], circle[1]}),
                              radius);
    case SWARD_AREA_POLYGON:
        if (sward_polygon_edge_is_near(&region->polygon, centre, radius))
            return OVERLAP_UNKNOWN;
        return sward_polygon_contains(&region->polygon, centre) ? OVERLAP_FULL : OVERLAP_NONE;
    case SWARD_AREA_MASK:
        rect = (Rect){{rect.min.x - rounding, rect.min.z - rounding},
                      {rect.max.x + rounding, rect.max.z + rounding}};
        return sward_mask_may_overlap(&region->mask, rect, 2 * points) ? OVERLAP_UNKNOWN
                                                                       : OVERLAP_NONE;
    default:
        return sward_region_may_overlap(region, centre, radius) ? OVERLAP_UNKNOWN : OVERLAP_NONE;
    }
}

bool sward_region_sample(const Region *region, uint64_t sample_key, sward_vec2 *point) {
    sward_vec2 uv = {random_unit(sample_key, 0), random_unit(sample_key, 1)};
    if (region_has_envelope(region)) {
        const EnvelopeRect *picked = envelope_pick(&region->envelope, random_unit(sample_key, 3));
        *point = rect_point(picked->rect, uv);
        return random_unit(sample_key, 4) * picked->max_coverage <
               sward_region_coverage(region, *point);
    }
    const Tiling *tiling = region->tiling;
    ASSERT(tiling || !region_is_riverbanks_or_forests(region));
    if (region_has_tiles(region))
        *point = region_tile_point(
            region, tiling->tiles.items[random_key(sample_key, 3) % tiling->tiles.count], uv);
    else
        *point = rect_point((Rect){region->min, region->max}, uv);
    return true;
}

double sward_region_coverage(const Region *region, sward_vec2 point) {
    return region->area->kind == SWARD_AREA_MASK ? sward_mask_coverage(&region->mask, point)
                                                 : sward_region_contains(region, point);
}

bool sward_region_contains(const Region *region, sward_vec2 point) {
    if (!rect_contains((Rect){region->min, region->max}, point))
        return false;
    if (region->area->kind == SWARD_AREA_MASK)
        return sward_mask_coverage(&region->mask, point) > 0;
    if (region->area->kind == SWARD_AREA_LINE)
        return sward_polyline_is_near(&region->line, point, 0);
    if (region->area->kind == SWARD_AREA_POLYGON)
        return sward_polygon_contains(&region->polygon, point);
    if (region->area->kind == SWARD_AREA_FORESTS)
        return sward_forests_contain(&region->land->forests, SIZE_MAX /* all forests */, point);
    if (region->area->kind == SWARD_AREA_RIVERBANKS)
        return land_is_by_water(region->land, point, region->area->riverbanks) &&
               !land_is_water(region->land, point);
    if (region->area->kind != SWARD_AREA_CIRCLE)
        return true;
    const double *circle = region->area->circle;
    double x = point.x - circle[0], z = point.z - circle[1];
    return x * x + z * z <= circle[2] * circle[2];
}
