#include "support/random_features.h"

#include "support/geometries.h"
#include "support/test.h"

#define LAKE_RADIUS 5 /* m, of its hollow */

void gen_full_land(GenState *gen, RandomLand *land, sward_world_desc *desc) {
    land->lake.position = vec3_xz(gen_position(gen));
    land->lake.level = -0.5;
    double cell_size = (double)WORLD_SIZE / (HEIGHTMAP_SIDE - 1);
    for (int row = 0; row < HEIGHTMAP_SIDE; row++)
        for (int column = 0; column < HEIGHTMAP_SIDE; column++) {
            sward_vec2 point = {column * cell_size, row * cell_size};
            double hollow = maxd(LAKE_RADIUS - vec2_distance(point, land->lake.position), 0);
            land->heights[row][column] =
                (float)(gen_uniform(gen, 0, 0.3) + point.x / WORLD_SIZE - hollow);
        }
    land->terrain.hills = sward_terrain_defaults().hills;
    land->terrain.heights = land->heights[0];
    land->terrain.columns = land->terrain.rows = HEIGHTMAP_SIDE;
    desc->terrain = &land->terrain;
    desc->lakes = &land->lake;
    desc->lake_count = desc->river_count = 1;
    desc->occlusion = desc->damage_events = desc->retire = desc->full_wakes = SWARD_ON;
}

/* Adds a species that flutters, throws embers and soon regrows. */
static void add_fuel_species(GenState *gen, sward_world *world, const char *name, bool has_front) {
    sward_species_desc desc = sward_species_defaults();
    assert_ok(sward_species_base(&desc, "grass_medium", &last_error));
    desc.name = name;
    desc.flutter = gen_uniform(gen, 0.1, 0.6);
    desc.spread_speed.constant = has_front ? gen_uniform(gen, 3, 20) : 0;
    desc.spread_radius = 2.5;
    desc.spread_interval = gen_uniform(gen, 0.05, 0.3);
    desc.ignition_chance = gen_uniform(gen, 0.5, 1);
    desc.burn_time = gen_uniform(gen, 0.2, 1);
    desc.regrow_time = gen_uniform(gen, 0.1, 2);
    desc.break_shock = gen_uniform(gen, 0.2, 1);
    desc.embers.given = true;
    desc.embers.rate = gen_uniform(gen, 2, 8);
    desc.embers.distance = gen_uniform(gen, 1, 6);
    assert_ok(sward_species_add(world, &desc, NULL, &last_error));
}

/* Plants a mix of a front and of rolls twice over: untiled, and tiled within a mask. */
static void add_fuel(GenState *gen, sward_world *world) {
    static const sward_species_weight mix[] = {{"reed", 2}, {"heath", 1}};
    for (size_t i = 0; i < COUNT_OF(mix); i++)
        add_fuel_species(gen, world, mix[i].species, i == 0);
    sward_plants_desc plants = sward_plants_defaults();
    plants.mix = mix;
    plants.mix_count = COUNT_OF(mix);
    plants.density = 0.15;
    plants.user = gen_user(gen);
    assert_ok(sward_plants_add(world, &plants, NULL, &last_error));

    uint8_t cells[6 * 6];
    for (size_t i = 0; i < COUNT_OF(cells); i++)
        cells[i] = gen_below(gen, 4) ? (uint8_t)gen_below(gen, 256) : 0;
    sward_mask_desc mask = sward_mask_defaults();
    mask.bytes = cells;
    mask.byte_count = COUNT_OF(cells);
    mask.columns = 6;
    sward_mask_id mask_id;
    assert_ok(sward_mask_add(world, &mask, &mask_id, &last_error));
    plants.area = sward_mask_area(mask_id);
    plants.density = 1;
    plants.tile = gen_uniform(gen, 3, 12);
    assert_ok(sward_plants_add(world, &plants, NULL, &last_error));
}

/* Fires a shot that reaches a point within a few steps, from 2 m away along `direction`. */
static void shoot_at(sward_world *world, sward_vec3 target, sward_vec3 direction) {
    sward_projectile_desc shot = sward_projectile_defaults();
    shot.position = vec3_mul_add(target, direction, -2);
    shot.velocity = vec3_scale(direction, 100);
    assert_ok(sward_projectile_add(world, &shot, NULL, &last_error));
}

static sward_vec3 above_ground(const sward_world *world, sward_vec2 point, double height) {
    return (sward_vec3){point.x, sward_ground_at(world, point) + height, point.z};
}

/* Adds a pyramid as a static mesh, or as a falling hull that can burn, and shoots at it. */
static sward_body_id add_pyramid(GenState *gen, sward_world *world, sward_body_shape shape,
                                 sward_vec3 at) {
    sward_geometry_desc geometry = pyramid(shape);
    sward_body_desc body = sward_body_defaults();
    assert_ok(sward_geometry_add(world, &geometry, &body.geometry, &last_error));
    body.shape = shape;
    body.position = at;
    if (shape == SWARD_BODY_HULL) {
        body.velocity.y = -4;
        body.fuel.given = true;
        body.fuel.spread_interval = 0.1;
    }
    body.user = gen_user(gen);
    sward_body_id id;
    assert_ok(sward_body_add(world, &body, &id, &last_error));
    shoot_at(world, vec3_add(at, (sward_vec3){1, 0.3, 0.5}), (sward_vec3){0, 0, 1});
    return id;
}

static void add_solid_shelter(GenState *gen, sward_world *world, sward_vec2 point) {
    sward_shelter_desc shelter = sward_shelter_defaults();
    shelter.shape = SWARD_SHELTER_BOX;
    shelter.size = (sward_vec3){3, 3, 1};
    shelter.yaw = gen_uniform(gen, -30, 30);
    shelter.position = above_ground(world, point, 1.5);
    shelter.solid = true;
    assert_ok(sward_shelter_add(world, &shelter, NULL, &last_error));
    shoot_at(world, shelter.position, (sward_vec3){0, -1, 0});
}

static void shoot_at_trunk(sward_world *world, sward_vec2 near) {
    sward_species_id oak;
    assert_ok(sward_species_find(world, "oak", &oak, &last_error));
    sward_plant_filter filter = sward_plant_filter_defaults();
    filter.species = &oak;
    filter.species_count = 1;
    uint32_t id;
    sward_plant_info plant = sward_plant_info_defaults();
    assert_ok(sward_plant_nearest(world, near, SWARD_NEVER, &filter, &id, &last_error));
    assert_ok(sward_plant_info_get(world, id, &plant, &last_error));
    shoot_at(world, vec3_mul_add(plant.root, VEC3_UP, 2), (sward_vec3){1, 0, 0});
}

/* The shower waits for the fire to spread, passes over it, and ends. */
static void add_shower(GenState *gen, sward_world *world, sward_vec3 centre) {
    double frame_time = 1.0 / sward_world_rate(world);
    sward_rain_desc rain = sward_rain_defaults();
    rain.start = gen_uniform(gen, 8, 20) * frame_time;
    rain.end = rain.start + gen_uniform(gen, 5, 30) * frame_time;
    const sward_waypoint path[] = {{rain.start, centre}, {rain.end, gen_position(gen)}};
    rain.path = (sward_path){path, COUNT_OF(path)};
    rain.radius = gen_uniform(gen, 2, 6);
    rain.dry_time = gen_uniform(gen, 0.1, 3);
    assert_ok(sward_rain_add(world, &rain, NULL, &last_error));
}

void add_every_feature(GenState *gen, sward_world *world, sward_vec3 centre, sward_vec2 lake) {
    sward_wind_desc wind = sward_wind_defaults();
    wind.speed = (sward_range){4, gen_uniform(gen, 4, 14)};
    wind.direction = gen_uniform(gen, 0, 360);
    wind.gust = gen_uniform(gen, 0, 0.3);
    assert_ok(sward_wind_set(world, &wind, &last_error));

    sward_vec2 east = {centre.x + 5, centre.z}, west = {centre.x - 6, centre.z};
    add_solid_shelter(gen, world, east);
    add_pyramid(gen, world, SWARD_BODY_MESH, above_ground(world, west, 0.5));
    add_pyramid(gen, world, SWARD_BODY_HULL, above_ground(world, west, 2.5));
    add_pyramid(gen, world, SWARD_BODY_HULL, (sward_vec3){lake.x, 0, lake.z});
    sward_vec3 far = above_ground(world, vec3_xz(gen_position(gen)), 0.3);
    assert_ok(sward_body_ignite(world, add_pyramid(gen, world, SWARD_BODY_HULL, far), &last_error));
    add_fuel(gen, world);
    shoot_at_trunk(world, vec3_xz(gen_position(gen)));
    add_shower(gen, world, centre);
}
