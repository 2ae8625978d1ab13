#include "land/polygon.h"

#include <string.h>

/* Twice the signed area of a triangle. */
static double turn(sward_vec2 a, sward_vec2 b, sward_vec2 c) {
    return (b.x - a.x) * (c.z - a.z) - (b.z - a.z) * (c.x - a.x);
}

static sward_vec2 edge_end(const Polygon *polygon, size_t edge) {
    return polygon->corners[edge + 1 < polygon->count ? edge + 1 : 0];
}

static bool is_point(const Polygon *polygon, size_t edge) {
    sward_vec2 a = polygon->corners[edge], b = edge_end(polygon, edge);
    return a.x == b.x && a.z == b.z;
}

/* The edge that goes on from this one, past a repeated corner or a closing one. */
static size_t edge_after(const Polygon *polygon, size_t edge) {
    size_t next = (edge + 1) % polygon->count;
    while (next != edge && is_point(polygon, next))
        next = (next + 1) % polygon->count;
    return next;
}

static bool spans_meet(double a, double b, double c, double d) {
    return lesser(a, b) <= greater(c, d) && lesser(c, d) <= greater(a, b);
}

/* Touching counts, since an outline can cross itself at a corner. */
static bool segments_meet(sward_vec2 a, sward_vec2 b, sward_vec2 c, sward_vec2 d) {
    return spans_meet(a.x, b.x, c.x, d.x) && spans_meet(a.z, b.z, c.z, d.z) &&
           turn(a, b, c) * turn(a, b, d) <= 0 && turn(c, d, a) * turn(c, d, b) <= 0;
}

static bool edges_cross(const Polygon *polygon, size_t first, size_t second) {
    sward_vec2 a = polygon->corners[first], b = edge_end(polygon, first);
    sward_vec2 c = polygon->corners[second], d = edge_end(polygon, second);
    return segments_meet(a, b, c, d) && !is_point(polygon, first) && !is_point(polygon, second) &&
           edge_after(polygon, first) != second && edge_after(polygon, second) != first;
}

static void measure(Polygon *polygon) {
    sward_vec2 first = polygon->corners[0];
    polygon->extent = NO_EXTENT;
    double twice = 0;
    for (size_t i = 0; i < polygon->count; i++) {
        sward_vec2 corner = polygon->corners[i];
        polygon->extent = extent_with(polygon->extent, corner);
        twice += turn(first, corner, edge_end(polygon, i));
    }
    polygon->size = magnitude(twice) / 2;
}

static size_t band_of(const Polygon *polygon, double z) {
    double share = (z - polygon->extent.min.z) / (polygon->extent.max.z - polygon->extent.min.z);
    return (size_t)clamp(share * POLYGON_BANDS, 0, POLYGON_BANDS - 1);
}

/* Counts each band's edges into `next`, or with `edges` also lists them. */
static void file_edges(const Polygon *polygon, uint32_t *next, uint16_t *edges) {
    for (size_t edge = 0; edge < polygon->count; edge++) {
        size_t from = band_of(polygon, polygon->corners[edge].z);
        size_t to = band_of(polygon, edge_end(polygon, edge).z);
        for (size_t band = min_size(from, to); band <= max_size(from, to); band++) {
            if (edges)
                edges[next[band]] = (uint16_t)edge;
            next[band]++;
        }
    }
}

sward_status sward_polygon_init(Polygon *polygon, Memory *memory, const sward_vec2 *corners,
                                size_t count, const char *key, sward_error *error) {
    *polygon = (Polygon){.corners = corners, .count = count};
    if (count > MAX_CORNERS)
        return REFUSE(error, key, "has %lu corners, over the limit of %d; simplify it",
                      (unsigned long)count, MAX_CORNERS);
    for (size_t first = 0; first < count; first++)
        for (size_t second = first + 2; second < count; second++)
            if (edges_cross(polygon, first, second))
                return REFUSE(error, key,
                              "crosses itself, in the edges from corners %lu and %lu; list the "
                              "corners in order round the outline",
                              (unsigned long)first, (unsigned long)second);
    measure(polygon);
    if (polygon->size < 1e-9)
        return REFUSE(error, key, "encloses nothing; give corners that are not in one line");

    uint32_t next[POLYGON_BANDS] = {0};
    file_edges(polygon, next, NULL);
    for (size_t band = 0; band < POLYGON_BANDS; band++)
        polygon->band_start[band + 1] = polygon->band_start[band] + next[band];
    polygon->edges = sward_allocate(memory, polygon->band_start[POLYGON_BANDS], sizeof(uint16_t));
    if (!polygon->edges)
        return NO_MEMORY(error);
    memcpy(next, polygon->band_start, sizeof next);
    file_edges(polygon, next, polygon->edges);
    return SWARD_OK;
}

void sward_polygon_release(Polygon *polygon, Memory *memory) {
    sward_release(memory, polygon->edges);
    polygon->edges = NULL;
}

bool sward_polygon_contains(const Polygon *polygon, sward_vec2 point) {
    size_t band = band_of(polygon, point.z);
    bool inside = false;
    for (size_t i = polygon->band_start[band]; i < polygon->band_start[band + 1]; i++) {
        sward_vec2 a = polygon->corners[polygon->edges[i]],
                   b = edge_end(polygon, polygon->edges[i]);
        if ((a.z > point.z) != (b.z > point.z) && (turn(a, b, point) > 0) == (b.z > a.z))
            inside = !inside;
    }
    return inside;
}

bool sward_polygons_overlap(const Polygon *a, const Polygon *b) {
    if (sward_polygon_contains(a, b->corners[0]) || sward_polygon_contains(b, a->corners[0]))
        return true;
    for (size_t i = 0; i < a->count; i++) {
        sward_vec2 from = a->corners[i], to = edge_end(a, i);
        for (size_t k = b->band_start[band_of(b, lesser(from.z, to.z))];
             k < b->band_start[band_of(b, greater(from.z, to.z)) + 1]; k++)
            if (segments_meet(from, to, b->corners[b->edges[k]], edge_end(b, b->edges[k])))
                return true;
    }
    return false;
}

double sward_polygon_next_edge(const Polygon *polygon, sward_vec2 from, sward_vec2 to,
                               double after) {
    double next = 2;
    for (size_t edge = 0; edge < polygon->count; edge++) {
        sward_vec2 a = polygon->corners[edge], b = edge_end(polygon, edge);
        if (turn(from, to, a) * turn(from, to, b) > 0)
            continue;
        double before = turn(a, b, from), beyond = turn(a, b, to);
        double share = before != beyond ? before / (before - beyond) : 2;
        next = share > after ? lesser(next, share) : next;
    }
    return next;
}
