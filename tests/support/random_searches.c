#include "support/random_searches.h"

#include "base/hash.h"

sward_world *battlefield(double offset) {
    double near = offset + 10, middle = offset + 20, far = offset + 30, end = offset + WORLD_SIZE;
    sward_world *world = make_world(
        "{'version': 2, 'rate': 10, 'world': {'min': [%g, %g], 'max': [%g, %g]},"
        " 'terrain': {'hills': {'height': 2}},"
        " 'species': {'reed': {'height': 2, 'opacity': 0.05, 'crown_base': 0.5, 'break_shock': 0.2,"
        "                      'ignition_chance': 1, 'burn_time': 1, 'spread_interval': 0.3}},"
        " 'plants': [{'species': 'reed', 'density': 2, 'scale': [0.3, 1.5], 'user': 7},"
        "            {'species': 'flower', 'grid': 1}, {'species': 'tree', 'count': 12}],"
        " 'fires': [{'position': [%g, %g], 'radius': 5}],"
        " 'explosions': [{'position': [%g, %g], 'radius': 9}],"
        " 'cutters': [{'path': [[0, %g, %g], [1, %g, %g]], 'radius': 3}],"
        " 'bodies': [{'shape': 'box', 'size': [1, 2, 3], 'mass': 0, 'position': [%g, %g]},"
        "            {'shape': 'sphere', 'radius': 0.7, 'position': [%g, %g], 'above': 12,"
        "             'repeat': {'count': [4, 1, 4], 'step': [6, 0, 6]}}]}",
        offset, offset, end, end, near, near, far, near, offset, far, end, middle, middle, middle,
        near, near);
    step(world, 15);
    return world;
}

/* Tiles' rows come and go with views, so their species are taken from their recipes. */
static uint32_t gen_planted_species(GenState *gen, const Plants *plants) {
    const Patches *tiled = &plants->tiles.patches;
    return tiled->count > 0 ? tiled->items[gen_below(gen, tiled->count)].recipe->species_ids[0]
                            : plants->rows.species[gen_below(gen, plants->untiled.rows)];
}

sward_plant_filter gen_filter(GenState *gen, const sward_world *world,
                              sward_species_id species[2]) {
    const Plants *plants = &world->plants;
    sward_plant_filter filter = sward_plant_filter_defaults();
    filter.only = gen_below(gen, 3) ? (int32_t)gen_below(gen, 64) : 0;
    filter.species = species;
    filter.species_count = plants->untiled.rows > 0 || has_tiles(plants) ? gen_below(gen, 3) : 0;
    for (size_t i = 0; i < filter.species_count; i++)
        species[i].value = gen_planted_species(gen, plants);
    return filter;
}

sward_vec3 gen_point_above(GenState *gen, const sward_world *world, double low, double high) {
    Rect bounds = world->land.terrain.bounds;
    sward_vec3 point;
    point.x = gen_uniform(gen, bounds.min.x - 2, bounds.max.x + 2);
    point.z = gen_uniform(gen, bounds.min.z - 2, bounds.max.z + 2);
    point.y = sward_ground_at(world, (sward_vec2){point.x, point.z}) + gen_uniform(gen, low, high);
    return point;
}

sward_segment gen_segment(GenState *gen, const sward_world *world) {
    sward_vec3 from = gen_point_above(gen, world, 0, 3), to = gen_point_above(gen, world, 0, 5);
    uint32_t shared_axes = gen_below(gen, 3) ? 0 : gen_below(gen, 8);
    return (sward_segment){from,
                           {shared_axes & 1 ? from.x : to.x, shared_axes & 2 ? from.y : to.y,
                            shared_axes & 4 ? from.z : to.z}};
}

uint64_t hash_random_searches(GenState *gen, const sward_world *world) {
    sward_species_id species[2];
    sward_plant_filter filter = gen_filter(gen, world, species);
    sward_segment line = gen_segment(gen, world);
    sward_vec2 point = {line.from.x, line.from.z};
    double size = gen_uniform(gen, 0, 9), share = sward_visibility(world, line);
    assert_between(share, 0, 1);

    /* A call is refused if the ground is higher than the coordinate limit. */
    uint32_t ids[4][8] = {{0}};
    size_t counts[3] = {0};
    assert_ok(
        sward_plants_in_circle(world, point, size, &filter, ids[0], 8, &counts[0], &last_error));
    sward_plants_in_box(world, line.to, (sward_vec3){size, 1, 4}, 30, &filter, ids[1], 8,
                        &counts[1], NULL);
    sward_plants_in_capsule(world, line, size, &filter, ids[2], 8, &counts[2], NULL);
    assert_ok(sward_plant_nearest(world, point, SWARD_NEVER, &filter, ids[3], &last_error));

    sward_plant_info plant = sward_plant_info_defaults();
    if (ids[3][0] != SWARD_NO_PLANT)
        assert_ok(sward_plant_info_get(world, ids[3][0], &plant, &last_error));
    const double numbers[] = {share, plant.height, plant.condition, plant.fire, plant.wetness};
    uint64_t hash = hash_bytes(hash_bytes(0, ids, sizeof ids), counts, sizeof counts);
    return hash_bytes(hash, numbers, sizeof numbers);
}

/* Returns a segment that ends at a random body, unless that has left the world. */
static sward_segment gen_aimed_segment(GenState *gen, const sward_world *world) {
    sward_segment segment = gen_segment(gen, world);
    size_t row = gen_below(gen, world->bodies.list.count);
    if (row < world->bodies.list.count &&
        vec3_length(world->bodies.list.items[row].position) < 2 * WORLD_SIZE)
        segment.to = world->bodies.list.items[row].position;
    return segment;
}

static uint64_t hash_hit(uint64_t hash, const sward_cast_hit *hit, sward_segment segment) {
    assert_between(hit->distance, 0, vec3_length(vec3_sub(segment.to, segment.from)) + 1e-3);
    assert_near(vec3_length(hit->normal), hit->table != SWARD_LIST_NONE, 1e-3);
    const uint64_t thing[] = {hit->table, hit->id, hit->user};
    const sward_vec3 contact[] = {hit->point, hit->normal};
    return hash_bytes(hash_bytes(hash, thing, sizeof thing), contact, sizeof contact);
}

uint64_t hash_random_casts(GenState *gen, sward_world *world) {
    sward_segment lines[3];
    double shares[COUNT_OF(lines)];
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        lines[i] = gen_aimed_segment(gen, world);
    sward_visibilities(world, lines, COUNT_OF(lines), shares);
    assert_exactly(shares[0], sward_visibility(world, lines[0]));

    const sward_ref ignored[] = {{SWARD_LIST_WALKERS, 0}, {SWARD_LIST_BODIES, gen_below(gen, 12)}};
    sward_cast_filter filter = sward_cast_filter_defaults();
    filter.tables |= gen_below(gen, 2) ? SWARD_CAST_FOREST_COVER | SWARD_CAST_WATER : 0;
    filter.tables &= gen_below(gen, 2) ? ~SWARD_CAST_GROUND : ~0;
    filter.ignore = ignored;
    filter.ignore_count = gen_below(gen, COUNT_OF(ignored) + 1);
    sward_cast_hit hit = sward_cast_hit_defaults();
    assert_ok(sward_cast_ray(world, lines[1], &filter, &hit, &last_error));
    uint64_t hash = hash_hit(hash_bytes(0, shares, sizeof shares), &hit, lines[1]);
    assert_ok(
        sward_cast_sphere(world, lines[2], gen_uniform(gen, 0.01, 1), &filter, &hit, &last_error));
    return hash_hit(hash, &hit, lines[2]);
}
