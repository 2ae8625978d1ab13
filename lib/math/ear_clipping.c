/* Triangulates a polygon by ear clipping. An ear is a convex corner whose triangle, with its two
 * neighbours, holds no other corner. Clipping an ear changes only whether its neighbours are ears.
 * Every test is made as seen along the polygon's normal.
 *
 * In a large polygon, a BVH finds the corners that are near a triangle. That changes no result. */
#include "math/ear_clipping.h"

#include "math/bvh_sweep.h"
#include "math/vec2.h"

#include <string.h>

/* With fewer corners than this, it is faster to test them all. */
#define MIN_INDEXED_CORNERS 128

/* The BVH's space is the polygon's plane, scaled so that no two corners are more than 1 apart.
 * There, this is far more than the rounding error of a triangle's area. */
#define AREA_ERROR 1e-13
#define CELL_SIZE (1.0f / 65536)

/* The corners that remain, as a circular list. */
typedef struct Ring {
    PolygonCorner *corners;
    bool *is_ear;      /* false for a corner that has been clipped */
    size_t count;      /* with those that have been clipped */
    sward_vec3 normal; /* of any length */
    Bvh *tree;         /* or NULL */
} Ring;

bool sward_triangulator_reserve(Triangulator *triangulator, Memory *memory, size_t count) {
    return RESERVE(memory, &triangulator->corners, count) &&
           RESERVE(memory, &triangulator->is_ear, count) &&
           (count < MIN_INDEXED_CORNERS || sward_bvh_reserve(&triangulator->tree, memory, count));
}

void sward_triangulator_release(Triangulator *triangulator, Memory *memory) {
    sward_release(memory, triangulator->corners.items);
    sward_release(memory, triangulator->is_ear.items);
    sward_bvh_release(&triangulator->tree, memory);
}

/* Returns the sum of the normals of a fan of triangles, each as long as twice its area. */
static sward_vec3 polygon_normal(const PolygonCorner *corners, size_t count) {
    sward_vec3 normal = {0, 0, 0}, apex = corners[0].position;
    for (size_t i = 2; i < count; i++)
        normal = vec3_add(normal, vec3_cross(vec3_sub(corners[i - 1].position, apex),
                                             vec3_sub(corners[i].position, apex)));
    return normal;
}

/* Returns a multiple of a triangle's signed area, which is positive if it is wound as the polygon
 * is. */
static double orientation(const Ring *ring, sward_vec3 a, sward_vec3 b, sward_vec3 c) {
    return vec3_dot(vec3_cross(vec3_sub(b, a), vec3_sub(c, a)), ring->normal);
}

static double corner_area(const Ring *ring, const PolygonCorner *corner) {
    return orientation(ring, ring->corners[corner->previous].position, corner->position,
                       ring->corners[corner->next].position);
}

static bool coincide(sward_vec3 a, sward_vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static sward_vec3 tree_point(sward_vec2 flat) {
    return (sward_vec3){flat.x, 0, flat.z};
}

/* Projects the corners onto the polygon's plane, and builds the BVH over them. */
static void index_corners(const Ring *ring) {
    PolygonCorner *corners = ring->corners;
    sward_vec3 origin = corners[0].position, normal = vec3_normalize(ring->normal),
               slanted = absd(normal.y) < 0.5 ? VEC3_UP : (sward_vec3){1, 0, 0},
               x_axis = vec3_normalize(vec3_cross(normal, slanted)),
               z_axis = vec3_cross(normal, x_axis);
    double size = FLT_MIN;
    for (size_t i = 0; i < ring->count; i++)
        size = maxd(size, 2 * vec3_length(vec3_sub(corners[i].position, origin)));

    bvh_clear(ring->tree);
    ring->tree->cell_size = CELL_SIZE;
    for (size_t i = 0; i < ring->count; i++) {
        sward_vec3 offset = vec3_scale(vec3_sub(corners[i].position, origin), 1 / size);
        corners[i].flat = (sward_vec2){vec3_dot(offset, x_axis), vec3_dot(offset, z_axis)};
        bvh_add(ring->tree, aabb_of_sphere(tree_point(corners[i].flat), 0));
    }
    sward_bvh_build(ring->tree);
    for (uint32_t leaf = 0; leaf < ring->count; leaf++)
        corners[ring->tree->order.items[leaf].index].leaf = leaf;
}

/* Sets `cover` to a triangle's longest edge, thickened to hold the triangle. Long, thin triangles
 * are common, and their AABBs would hold many corners. The thinner one is, the further rounding can
 * move its tips. Returns false if they could be anywhere. */
static bool cover_triangle(sward_vec2 a, sward_vec2 b, sward_vec2 c, SlabSegment *cover) {
    double area = absd(vec2_cross(vec2_sub(b, a), vec2_sub(c, a))), ab = vec2_distance(a, b),
           bc = vec2_distance(b, c), longest = maxd(maxd(ab, bc), vec2_distance(c, a));
    if (area <= AREA_ERROR * longest)
        return false;
    double height = area / longest;
    sward_vec2 from = longest == bc ? c : a, to = longest == bc || longest == ab ? b : c;
    *cover = slab_segment(tree_point(from), tree_point(to), height + AREA_ERROR / height);
    return true;
}

/* Whether a point is in a triangle, and is not one of its corners. A polygon with a hole passes
 * twice through each end of the cut that leads to it. */
ALWAYS_INLINE bool is_inside(const Ring *ring, sward_vec3 p, sward_vec3 a, sward_vec3 b,
                             sward_vec3 c) {
    return orientation(ring, c, a, p) >= 0 && orientation(ring, a, b, p) >= 0 &&
           orientation(ring, b, c, p) >= 0 && !coincide(p, a) && !coincide(p, b) && !coincide(p, c);
}

static bool is_ear(const Ring *ring, uint32_t index) {
    const PolygonCorner *corners = ring->corners, *b = &corners[index], *a = &corners[b->previous],
                        *c = &corners[b->next];
    if (corner_area(ring, b) <= 0)
        return false;
    SlabSegment cover;
    if (ring->tree && cover_triangle(a->flat, b->flat, c->flat, &cover)) {
        BvhSweep sweep;
        EACH_SWEPT (sweep, ring->tree, &cover)
            if (is_inside(ring, corners[sweep.found].position, a->position, b->position,
                          c->position))
                return false;
        return true;
    }
    for (uint32_t i = c->next; i != b->previous; i = corners[i].next)
        if (is_inside(ring, corners[i].position, a->position, b->position, c->position))
            return false;
    return true;
}

/* Returns the first corner with the least area, from `start` onward. */
static uint32_t find_flattest(const Ring *ring, uint32_t start) {
    uint32_t flattest = start, i = start;
    double least = DBL_MAX;
    do {
        double area = absd(corner_area(ring, &ring->corners[i]));
        if (area < least) {
            least = area;
            flattest = i;
        }
        i = ring->corners[i].next;
    } while (i != start && least > 0);
    return flattest;
}

/* Returns the first ear from `start` onward. A degenerate polygon may have none, and then the
 * flattest corner does the least harm. */
static uint32_t find_ear(const Ring *ring, uint32_t start) {
    const bool *ear = memchr(ring->is_ear + start, true, ring->count - start);
    if (!ear)
        ear = memchr(ring->is_ear, true, start);
    return ear ? (uint32_t)(ear - ring->is_ear) : find_flattest(ring, start);
}

static void clip(const Ring *ring, uint32_t index) {
    const PolygonCorner *ear = &ring->corners[index];
    ring->corners[ear->previous].next = ear->next;
    ring->corners[ear->next].previous = ear->previous;
    ring->is_ear[index] = false;
    if (ring->tree)
        sward_bvh_set_enabled(ring->tree, ear->leaf, false);
}

void sward_triangulate_polygon(Triangulator *triangulator, size_t count, uint32_t *triangles) {
    ASSERT(count >= 3 && count <= triangulator->corners.capacity);
    PolygonCorner *corners = triangulator->corners.items;
    Ring ring = {corners, triangulator->is_ear.items, count, polygon_normal(corners, count),
                 count >= MIN_INDEXED_CORNERS ? &triangulator->tree : NULL};
    for (size_t i = 0; i < count; i++) {
        corners[i].previous = (uint32_t)(i > 0 ? i : count) - 1;
        corners[i].next = (uint32_t)(i + 1 < count ? i + 1 : 0);
    }
    if (ring.tree)
        index_corners(&ring);
    for (uint32_t i = 0; i < count; i++)
        ring.is_ear[i] = is_ear(&ring, i);

    /* Starting at the second corner makes a convex polygon into a fan about the first. */
    uint32_t next = 1;
    for (size_t remaining = count; remaining >= 3; remaining--) {
        uint32_t ear = remaining > 3 ? find_ear(&ring, next) : next,
                 previous = corners[ear].previous;
        next = corners[ear].next;
        *triangles++ = corners[previous].index;
        *triangles++ = corners[ear].index;
        *triangles++ = corners[next].index;
        clip(&ring, ear);
        ring.is_ear[previous] = remaining > 4 && is_ear(&ring, previous);
        ring.is_ear[next] = remaining > 4 && is_ear(&ring, next);
    }
}
