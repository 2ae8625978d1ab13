/* Polygon validation and queries. The area comes from the shoelace formula, and the
 * point-in-polygon test is the crossing number (even-odd) rule. Edges are binned into slabs, which
 * are equal bands of z, so that a query tests only the edges that span its own band. */
#include "land/polygon.h"

#include "math/raycast.h"
#include "math/segment2d.h"

#include <string.h>

/* Returns twice the signed area of a triangle. Its sign tells which side of the line ab has c. */
static double orient2d(sward_vec2 a, sward_vec2 b, sward_vec2 c) {
    return vec2_cross(vec2_sub(b, a), vec2_sub(c, a));
}

static sward_vec2 edge_end(const Polygon *polygon, size_t edge) {
    return polygon->vertices[edge + 1 < polygon->count ? edge + 1 : 0];
}

static bool is_degenerate_edge(const Polygon *polygon, size_t edge) {
    return vec2_equal(polygon->vertices[edge], edge_end(polygon, edge));
}

/* Returns the following edge, skipping any of zero length that repeated vertices make. */
static size_t next_edge(const Polygon *polygon, size_t edge) {
    size_t next = (edge + 1) % polygon->count;
    while (next != edge && is_degenerate_edge(polygon, next))
        next = (next + 1) % polygon->count;
    return next;
}

/* Returns whether the interval between a and b meets the interval between c and d. */
static bool ranges_intersect(double a, double b, double c, double d) {
    return mind(a, b) <= maxd(c, d) && mind(c, d) <= maxd(a, b);
}

/* Returns whether the segments ab and cd cross or touch. Touching counts, since an outline can
 * cross itself at a vertex. */
static bool segments_intersect(sward_vec2 a, sward_vec2 b, sward_vec2 c, sward_vec2 d) {
    return ranges_intersect(a.x, b.x, c.x, d.x) && ranges_intersect(a.z, b.z, c.z, d.z) &&
           orient2d(a, b, c) * orient2d(a, b, d) <= 0 && orient2d(c, d, a) * orient2d(c, d, b) <= 0;
}

/* Returns whether two edges intersect, unless they are adjacent or one has zero length. */
static bool edges_intersect(const Polygon *polygon, size_t first, size_t second) {
    sward_vec2 a = polygon->vertices[first], b = edge_end(polygon, first);
    sward_vec2 c = polygon->vertices[second], d = edge_end(polygon, second);
    return segments_intersect(a, b, c, d) && !is_degenerate_edge(polygon, first) &&
           !is_degenerate_edge(polygon, second) && next_edge(polygon, first) != second &&
           next_edge(polygon, second) != first;
}

static void compute_bounds_and_area(Polygon *polygon) {
    sward_vec2 first = polygon->vertices[0];
    polygon->bounds = EMPTY_RECT;
    double twice_area = 0;
    for (size_t i = 0; i < polygon->count; i++) {
        sward_vec2 vertex = polygon->vertices[i];
        polygon->bounds = rect_include(polygon->bounds, vertex);
        twice_area += orient2d(first, vertex, edge_end(polygon, i));
    }
    polygon->area = absd(twice_area) / 2;
}

static size_t slab_index(const Polygon *polygon, double z) {
    double fraction = (z - polygon->bounds.min.z) / (polygon->bounds.max.z - polygon->bounds.min.z);
    return (size_t)clamp(fraction * POLYGON_SLABS, 0, POLYGON_SLABS - 1);
}

/* One pass of a counting sort of the edges into slabs. It advances the cursor of each slab that
 * an edge spans, and also writes the edge there if `edges` is not NULL. */
static void bin_edges(const Polygon *polygon, uint32_t *cursors, uint16_t *edges) {
    for (size_t edge = 0; edge < polygon->count; edge++) {
        size_t from = slab_index(polygon, polygon->vertices[edge].z);
        size_t to = slab_index(polygon, edge_end(polygon, edge).z);
        for (size_t slab = min_size(from, to); slab <= max_size(from, to); slab++) {
            if (edges)
                edges[cursors[slab]] = (uint16_t)edge;
            cursors[slab]++;
        }
    }
}

sward_status sward_polygon_init(Polygon *polygon, Memory *memory, const sward_vec2 *vertices,
                                size_t count, const char *key, sward_error *error) {
    *polygon = (Polygon){.vertices = vertices, .count = count};
    if (count > MAX_POLYGON_VERTICES)
        return REJECT(error, key, "has %lu corners, over the limit of %d; simplify it",
                      (unsigned long)count, MAX_POLYGON_VERTICES);
    for (size_t first = 0; first < count; first++)
        for (size_t second = first + 2; second < count; second++)
            if (edges_intersect(polygon, first, second))
                return REJECT(error, key,
                              "crosses itself, in the edges from corners %lu and %lu; list the "
                              "corners in order around the outline",
                              (unsigned long)first, (unsigned long)second);
    compute_bounds_and_area(polygon);
    if (polygon->area < 1e-9)
        return REJECT(error, key, "encloses no area; give corners that are not collinear");

    uint32_t cursors[POLYGON_SLABS] = {0};
    bin_edges(polygon, cursors, NULL);
    for (size_t slab = 0; slab < POLYGON_SLABS; slab++)
        polygon->slab_start[slab + 1] = polygon->slab_start[slab] + cursors[slab];
    polygon->slab_edges =
        sward_allocate(memory, polygon->slab_start[POLYGON_SLABS], sizeof(uint16_t));
    if (!polygon->slab_edges)
        return NO_MEMORY(error);
    memcpy(cursors, polygon->slab_start, sizeof cursors);
    bin_edges(polygon, cursors, polygon->slab_edges);
    return SWARD_OK;
}

void sward_polygon_release(Polygon *polygon, Memory *memory) {
    sward_release(memory, polygon->slab_edges);
    polygon->slab_edges = NULL;
}

bool sward_polygon_contains(const Polygon *polygon, sward_vec2 point) {
    size_t slab = slab_index(polygon, point.z);
    bool inside = false;
    for (size_t i = polygon->slab_start[slab]; i < polygon->slab_start[slab + 1]; i++) {
        sward_vec2 a = polygon->vertices[polygon->slab_edges[i]],
                   b = edge_end(polygon, polygon->slab_edges[i]);
        /* Count the edges that straddle the point's z and pass to one side of it. */
        if ((a.z > point.z) != (b.z > point.z) && (orient2d(a, b, point) > 0) == (b.z > a.z))
            inside = !inside;
    }
    return inside;
}

bool sward_polygon_edge_is_near(const Polygon *polygon, sward_vec2 point, double radius) {
    size_t end = polygon->slab_start[slab_index(polygon, point.z + radius) + 1];
    for (size_t i = polygon->slab_start[slab_index(polygon, point.z - radius)]; i < end; i++) {
        size_t edge = polygon->slab_edges[i];
        if (!is_degenerate_edge(polygon, edge) &&
            closest_on_segment(polygon->vertices[edge], edge_end(polygon, edge), point).distance <=
                radius)
            return true;
    }
    return false;
}

bool sward_polygons_overlap(const Polygon *a, const Polygon *b) {
    if (sward_polygon_contains(a, b->vertices[0]) || sward_polygon_contains(b, a->vertices[0]))
        return true;
    for (size_t i = 0; i < a->count; i++) {
        sward_vec2 from = a->vertices[i], to = edge_end(a, i);
        for (size_t k = b->slab_start[slab_index(b, mind(from.z, to.z))];
             k < b->slab_start[slab_index(b, maxd(from.z, to.z)) + 1]; k++)
            if (segments_intersect(from, to, b->vertices[b->slab_edges[k]],
                                   edge_end(b, b->slab_edges[k])))
                return true;
    }
    return false;
}

double sward_polygon_next_intersection(const Polygon *polygon, sward_vec2 from, sward_vec2 to,
                                       double min_t) {
    double t_next = NO_HIT;
    for (size_t edge = 0; edge < polygon->count; edge++) {
        sward_vec2 a = polygon->vertices[edge], b = edge_end(polygon, edge);
        if (orient2d(from, to, a) * orient2d(from, to, b) > 0)
            continue;
        double side_from = orient2d(a, b, from), side_to = orient2d(a, b, to);
        double t = side_from != side_to ? side_from / (side_from - side_to) : NO_HIT;
        t_next = t > min_t ? mind(t_next, t) : t_next;
    }
    return t_next;
}
