#include "collision/mesh_patches.h"

#include "collision/collide.h"

/* Points this many metres apart are one. Neighbouring triangles give the same point twice. */
#define SAME_POINT_DISTANCE 0.001f

/* Points can move to a patch whose normal is within about 25 degrees of their own. */
#define MIN_MERGE_COS 0.9f

/* Points this many metres apart in depth are equally deep. */
#define DEPTH_ROUNDING 2e-5f
/* A point's weight halves when it is 1 / DEPTH_FALLOFF metres, or 2 mm, above the deepest. */
#define DEPTH_FALLOFF 500

/* Returns the outermost of the deepest points. On level ground all are equally deep, and one in the
 * middle of the patch would waste a place. */
static size_t deepest_corner(const ContactPatch *patch) {
    float least = FLT_MAX, farthest = -1;
    for (size_t i = 0; i < patch->count; i++)
        least = minf(least, patch->points[i].separation);
    size_t best = 0;
    for (size_t i = 0; i < patch->count; i++) {
        ManifoldPoint point = patch->points[i];
        if (point.separation <= least + DEPTH_ROUNDING &&
            dot(point.position, point.position) > farthest) {
            farthest = dot(point.position, point.position);
            best = i;
        }
    }
    return best;
}

/* Returns how much area a point adds to a polygon, outside its side from `from` to `to`. */
static float added_area(Vec3f from, Vec3f to, Vec3f point, Vec3f normal) {
    return dot(cross(sub(point, from), sub(to, from)), normal);
}

static void swap_points(ContactPatch *patch, size_t i, size_t k) {
    ManifoldPoint swapped = patch->points[i];
    patch->points[i] = patch->points[k];
    patch->points[k] = swapped;
}

/* Returns a weight that favours deep points. The first point must be the deepest. */
static float depth_weight(const ContactPatch *patch, size_t i) {
    float rise = DEPTH_FALLOFF * (patch->points[i].separation - patch->points[0].separation);
    return 1 / (1 + rise * rise);
}

/* Keeps the deepest point, the one farthest from it, and then those that add the most area to the
 * polygon so far. They end up in anticlockwise order. */
static void reduce(ContactPatch *patch, size_t max_count) {
    ManifoldPoint *points = patch->points;
    swap_points(patch, 0, deepest_corner(patch));
    size_t kept = 1;
    for (; kept < min_size(max_count, patch->count); kept++) {
        float best_score = 0;
        size_t best = 0, best_side = 0;
        for (size_t i = kept; i < patch->count; i++)
            for (size_t side = 0; side < kept; side++) {
                Vec3f from = points[side].position,
                      to = points[side + 1 < kept ? side + 1 : 0].position;
                /* A point must stand out from the polygon to add anything. */
                float gain = kept == 1
                                 ? norm(sub(points[i].position, from)) - SAME_POINT_DISTANCE
                                 : added_area(from, to, points[i].position, patch->axis.normal);
                if (gain * depth_weight(patch, i) <= best_score ||
                    gain < SAME_POINT_DISTANCE * norm(sub(to, from)))
                    continue;
                best_score = gain * depth_weight(patch, i);
                best = i;
                best_side = side;
            }
        if (best == 0)
            break;
        swap_points(patch, kept, best);
        for (size_t i = kept; i > best_side + 1; i--)
            swap_points(patch, i, i - 1);
    }
    patch->count = kept;
}

void sward_patch_add(ContactPatch *patch, const ManifoldPoint *points, size_t count, float reach) {
    for (size_t i = 0; i < count; i++) {
        if (points[i].separation > reach)
            continue;
        if (patch->count == MAX_PATCH_POINTS)
            reduce(patch, 2 * (size_t)MAX_MANIFOLD_POINTS);
        patch->points[patch->count++] = points[i];
    }
}

/* Returns the patch that stays farthest from touching, or `count` if they all touch. */
static size_t most_remote(ContactPatch *const *patches, size_t count) {
    size_t remote = count;
    float widest = SAME_POINT_DISTANCE;
    for (size_t i = 0; i < count; i++) {
        float clearance =
            patches[i]->points[deepest_corner(patches[i])].separation - patches[i]->closing;
        remote = clearance > widest ? i : remote;
        widest = maxf(widest, clearance);
    }
    return remote;
}

/* Merges the two patches whose normals are the most alike into the one that is met first, and
 * returns the other. Its points are dropped unless they are a polyhedron's, and near already. */
static size_t merge_most_alike(ContactPatch *const *patches, size_t count, const Convex *convex) {
    size_t into = 0, from = 1;
    for (size_t i = 0; i < count; i++)
        for (size_t k = i + 1; k < count; k++)
            if (dot(patches[i]->axis.normal, patches[k]->axis.normal) >=
                dot(patches[into]->axis.normal, patches[from]->axis.normal)) {
                into = patches[k]->fraction < patches[i]->fraction ? k : i;
                from = i + k - into;
            }
    if (convex->polyhedron && patches[from]->fraction == 0 &&
        dot(patches[into]->axis.normal, patches[from]->axis.normal) > MIN_MERGE_COS)
        sward_patch_add(patches[into], patches[from]->points, patches[from]->count, FLT_MAX);
    return from;
}

size_t sward_patches_to_manifolds(ContactPatch *patches, size_t count, const Convex *convex,
                                  Manifold *manifolds) {
    ASSERT(count <= MAX_PATCHES);
    ContactPatch *kept[MAX_PATCHES];
    size_t kept_count = 0;
    for (size_t i = 0; i < count; i++)
        if (patches[i].count > 0)
            kept[kept_count++] = &patches[i];
    while (kept_count > MAX_PAIR_MANIFOLDS) {
        size_t spare = most_remote(kept, kept_count);
        if (spare == kept_count)
            spare = merge_most_alike(kept, kept_count, convex);
        for (kept_count--; spare < kept_count; spare++)
            kept[spare] = kept[spare + 1];
    }
    for (size_t i = 0; i < kept_count; i++) {
        ContactPatch *patch = kept[i];
        reduce(patch, MAX_MANIFOLD_POINTS);
        manifolds[i] = (Manifold){patch->axis.normal, patch->points[0].separation, patch->count,
                                  .fraction = patch->fraction};
        for (size_t k = 0; k < patch->count; k++)
            manifolds[i].points[k] = patch->points[k];
    }
    return kept_count;
}
