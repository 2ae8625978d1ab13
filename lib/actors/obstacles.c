#include "actors/obstacles.h"

/* Metres over the ground within which a body is in a disc's way. */
#define HEADROOM 2

typedef struct Cast {
    Obstacles obstacles;
    sward_vec3 from, way;
    EntryTag spared;
    sward_hit *hit;
} Cast;

/* Ties go by id, so that the order of looking does not matter. */
static void cast_at(const Cast *cast, const Solid *solid, sward_vec3 centre, sward_list list,
                    uint32_t id) {
    Vec normal = SKYWARD;
    double share = sward_solid_cast(solid, vec3_sub(cast->from, centre), cast->way, &normal);
    sward_hit *hit = cast->hit;
    if (share < hit->share || (share == hit->share && list == hit->list && id < hit->id))
        *hit =
            (sward_hit){list, id, share, vec3_along(cast->from, cast->way, share), widen(normal)};
}

static void cast_at_body(void *context, size_t row) {
    const Cast *cast = context;
    const Body *body = &cast->obstacles.bodies->list.items[row];
    cast_at(cast, &body->solid, body->position, SWARD_LIST_BODIES,
            cast->obstacles.bodies->rows.id[row]);
}

static void cast_at_walker(void *context, size_t row) {
    const Cast *cast = context;
    const Walkers *walkers = cast->obstacles.walkers;
    Figure figure = walker_figure(walkers, row);
    if (walkers->roster.things.items[row].tag != cast->spared)
        cast_at(cast, &figure.solid, figure.centre, SWARD_LIST_WALKERS, walkers->id[row]);
}

static Box box_between(sward_vec3 a, sward_vec3 b) {
    return box_joined(box_around((float)a.x, (float)a.y, (float)a.z, 0, 0),
                      box_around((float)b.x, (float)b.y, (float)b.z, 0, 0));
}

void sward_cast_at_bodies(const Bodies *bodies, sward_vec3 from, sward_vec3 to, sward_hit *hit) {
    Box box = box_between(from, to);
    sward_bodies_near(bodies, &box, cast_at_body,
                      &(Cast){{.bodies = bodies}, from, vec3_sub(to, from), .hit = hit});
}

sward_hit sward_cast(Obstacles obstacles, sward_vec3 from, sward_vec3 to, EntryTag spared) {
    sward_hit hit = sward_land_cast(obstacles.land, from, to);
    sward_cast_at_bodies(obstacles.bodies, from, to, &hit);
    Box box = box_between(from, hit.point);
    sward_walkers_near(obstacles.walkers, &box, cast_at_walker,
                       &(Cast){obstacles, from, vec3_sub(to, from), spared, &hit});
    return hit;
}

/* A capsule whose straight part is the headroom. */
typedef struct Room {
    Obstacles obstacles;
    Figure figure;
    double ground;
    bool is_taken;
} Room;

static void try_against(Room *room, const Solid *solid, sward_vec3 centre) {
    Manifold manifold;
    sward_collide(&room->figure.solid, solid, narrow(vec3_sub(centre, room->figure.centre)), 0,
                  &manifold);
    room->is_taken |= manifold.gap < 0 && centre.y + solid_reach(solid, SKYWARD) > room->ground;
}

static void try_body(void *context, size_t row) {
    Room *room = context;
    const Body *body = &room->obstacles.bodies->list.items[row];
    try_against(room, &body->solid, body->position);
}

static void try_walker(void *context, size_t row) {
    Room *room = context;
    Figure figure = walker_figure(room->obstacles.walkers, row);
    try_against(room, &figure.solid, figure.centre);
}

bool sward_has_room(Obstacles obstacles, sward_vec2 centre, double radius) {
    if (!land_is_dry(obstacles.land, centre, radius))
        return false;
    if (obstacles.bodies->list.count + obstacles.walkers->table.count == 0)
        return true;
    radius = greater(radius, 1e-4);
    double ground = land_height(obstacles.land, centre.x, centre.z);
    Room room = {
        obstacles,
        figure_at((sward_vec3){centre.x, ground - radius, centre.z}, radius, HEADROOM + 2 * radius),
        .ground = ground};
    Box box = figure_box(&room.figure, 0);
    sward_bodies_near(obstacles.bodies, &box, try_body, &room);
    sward_walkers_near(obstacles.walkers, &box, try_walker, &room);
    return !room.is_taken;
}
