/* Casts a ray or a sphere against whichever obstacles a host's filter chooses. */
#include "actors/obstacles.h"
#include "collision/ray_cast.h"
#include "collision/sphere_cast.h"
#include "math/bvh_query.h"
#include "plants/trunks.h"

typedef struct FilteredCast {
    Obstacles obstacles;
    const sward_cast_filter *filter;
    sward_vec3 origin, translation;
    double radius;
    sward_hit hit; /* the first so far, without its point */
} FilteredCast;

static bool is_wanted(const FilteredCast *cast, sward_list list) {
    return cast->filter->tables >> list & 1;
}

/* Returns how far the cast can go, given its hit so far. */
static sward_vec3 current_end(const FilteredCast *cast) {
    return vec3_mul_add(cast->origin, cast->translation, cast->hit.share);
}

/* A tie goes to the lower list and then the lower id, whatever the order of the search. */
static void keep_if_first(FilteredCast *cast, sward_list list, uint32_t id, double fraction,
                          sward_vec3 normal) {
    const sward_hit *hit = &cast->hit;
    bool wins_tie =
        hit->list == SWARD_LIST_NONE || list < hit->list || (list == hit->list && id < hit->id);
    if (list != SWARD_LIST_NONE && is_wanted(cast, list) &&
        (fraction < hit->share || (fraction == hit->share && wins_tie)))
        cast->hit = (sward_hit){list, id, fraction, .normal = normal};
}

static void keep_hit_if_first(FilteredCast *cast, sward_hit hit) {
    keep_if_first(cast, hit.list, hit.id, hit.share, hit.normal);
}

static void cast_against_shape(FilteredCast *cast, sward_list list, uint32_t id, const Shape *shape,
                               sward_vec3 centre) {
    for (size_t i = 0; i < cast->filter->ignore_count; i++)
        if (cast->filter->ignore[i].table == list && cast->filter->ignore[i].id == id)
            return;
    Vec3f normal = VEC3F_UP;
    double fraction = sward_sphere_vs_shape(shape, vec3_sub(cast->origin, centre),
                                            cast->translation, cast->radius, &normal);
    keep_if_first(cast, list, id, fraction, to_vec3d(normal));
}

static void cast_against_body(void *context, size_t row) {
    FilteredCast *cast = context;
    const Bodies *bodies = cast->obstacles.bodies;
    cast_against_shape(cast, SWARD_LIST_BODIES, bodies->rows.id[row],
                       &bodies->list.items[row].shape, bodies->list.items[row].position);
}

static void cast_against_walker(void *context, size_t row) {
    FilteredCast *cast = context;
    UprightCapsule capsule = walker_capsule(cast->obstacles.walkers, row);
    cast_against_shape(cast, SWARD_LIST_WALKERS, cast->obstacles.walkers->id[row], &capsule.shape,
                       capsule.centre);
}

static void cast_against_trunk(void *context, const Trunk *trunk) {
    Shape shape = trunk_shape(trunk);
    cast_against_shape(context, SWARD_LIST_PLANTS, trunk->id, &shape, trunk->centre);
}

static SphereCast start_sphere_cast(const FilteredCast *cast) {
    return (SphereCast){cast->origin, cast->translation, cast->radius, .fraction = NO_HIT};
}

/* To a cast, a deck is the rectangle of its top. */
static void cast_sphere_against_deck(FilteredCast *cast, const Crossings *decks, size_t row) {
    sward_vec3 a = {decks->ax[row], decks->ay[row], decks->az[row]},
               b = {decks->bx[row], decks->by[row], decks->bz[row]},
               side = vec3_scale(vec3_normalize(vec3_cross(vec3_sub(b, a), VEC3_UP)),
                                 decks->width[row] / 2.0);
    SphereCast sphere = start_sphere_cast(cast);
    sward_sphere_vs_triangle(&sphere, vec3_sub(a, side), vec3_add(a, side), vec3_add(b, side));
    sward_sphere_vs_triangle(&sphere, vec3_sub(a, side), vec3_add(b, side), vec3_sub(b, side));
    keep_if_first(cast, SWARD_LIST_CROSSINGS, decks->id[row], sphere.fraction, sphere.normal);
}

static void cast_sphere_against_land(FilteredCast *cast) {
    const Land *land = cast->obstacles.land;
    if (is_wanted(cast, SWARD_LIST_GROUND)) {
        SphereCast sphere = start_sphere_cast(cast);
        sward_sphere_vs_terrain(&sphere, &land->terrain);
        keep_if_first(cast, SWARD_LIST_GROUND, 0, sphere.fraction, sphere.normal);
    }
    Aabb box = aabb_from_rect(rect_from_points(vec3_xz(cast->origin), vec3_xz(current_end(cast))),
                              cast->radius);
    BvhQuery query;
    if (is_wanted(cast, SWARD_LIST_CROSSINGS))
        EACH_OVERLAP (query, &land->crossings.bvh, &box)
            cast_sphere_against_deck(cast, &land->crossings, query.found);
}

sward_hit sward_obstacles_cast(Obstacles obstacles, sward_vec3 from, sward_vec3 to, double radius,
                               const sward_cast_filter *filter) {
    radius = radius > RAYCAST_TOLERANCE ? radius : 0;
    FilteredCast cast = {obstacles, filter, from, vec3_sub(to, from), radius, .hit.share = 1};
    int32_t hit_by_centre = filter->tables & (radius > 0 ? SWARD_CAST_FOREST_COVER : ~0);
    keep_hit_if_first(&cast, sward_land_raycast(obstacles.land, from, to, 0, hit_by_centre));
    if (radius > 0)
        cast_sphere_against_land(&cast);
    if (filter->tables & SWARD_CAST_WATER)
        keep_hit_if_first(&cast,
                          sward_water_raycast(obstacles.land, vec3_mul_add(from, VEC3_UP, -radius),
                                              vec3_mul_add(to, VEC3_UP, -radius)));

    if (is_wanted(&cast, SWARD_LIST_BODIES))
        sward_bodies_query_segment(obstacles.bodies, from, current_end(&cast), radius,
                                   cast_against_body, &cast);
    if (is_wanted(&cast, SWARD_LIST_PLANTS))
        sward_trunks_query_segment(obstacles.plants, from, to, radius, &cast.hit.share,
                                   cast_against_trunk, &cast);
    Aabb aabb = aabb_along(from, current_end(&cast), radius);
    if (is_wanted(&cast, SWARD_LIST_WALKERS))
        sward_walkers_query_aabb(obstacles.walkers, &aabb, cast_against_walker, &cast);

    sward_hit hit = cast.hit;
    hit.point =
        hit.list == SWARD_LIST_NONE ? to : vec3_mul_add(current_end(&cast), hit.normal, -radius);
    return hit;
}
