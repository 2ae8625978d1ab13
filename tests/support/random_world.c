#include "support/random_world.h"

#include "math/random.h"
#include "plants/patch_fields.h"
#include "support/random_descs.h"
#include "support/random_features.h"
#include "support/random_reads.h"
#include "support/random_searches.h"
#include "support/random_skirmish.h"

/* Each of these would make a run many times as slow, so the bodies past it are removed. */
#define MAX_FALLEN_PLANTS 12
#define MAX_BODY_RADIUS WORLD_SIZE

int random_call_ok_count, random_call_oom_count;

static uint64_t hash_next_ids(const sward_world *world) {
    return world->plants.next_id + 31 * (uint64_t)world->bodies.entities.next_id +
           997 * (uint64_t)world->forces.explosions.entities.next_id +
           7919 * (uint64_t)world->plants.next_patch_id;
}

/* Counts a call, and returns a hash of its outcome. */
static uint64_t note_call(const sward_world *world, sward_status status) {
    random_call_ok_count += status == SWARD_OK;
    random_call_oom_count += status == SWARD_OUT_OF_MEMORY;
    return random_key(hash_next_ids(world), status);
}

static uint64_t make_random_act(GenState *gen, sward_world *world) {
    ActCall call;
    gen_act_call(gen, world, &call);
    sward_act_desc desc = call.desc;
    desc.struct_size = sizeof desc;
    call.filter.struct_size = sizeof call.filter;
    desc.filter = &call.filter;
    size_t affected = 0;
    sward_status status =
        call.is_by_area ? sward_plants_act_in_area(world, &desc, call.area, &affected, &last_error)
        : gen_below(gen, 2)
            ? sward_plants_act(world, &desc, call.ids, call.id_count, &affected, &last_error)
            : sward_plant_act(world, call.ids[0], desc.act, &last_error);
    return note_call(world, status) + affected;
}

static uint64_t make_random_call(GenState *gen, sward_world *world, bool add_only) {
    if (!add_only && gen_below(gen, 6) == 0)
        return make_random_act(gen, world);
    _Alignas(max_align_t) char desc[MAX_DESC_SIZE];
    Call call = gen_call(gen, world, add_only, desc);
    return note_call(world, sward_call_invoke(world, &call, &last_error));
}

static bool has_fuel_or_plant(const Bodies *bodies, size_t row) {
    const sward_body_desc *desc = entity_desc(&bodies->entities.items[row]);
    return desc->fuel.given || body_plant_id(bodies, row) != NO_PLANT;
}

/* Makes a call on a body that has fuel or is a fallen plant, which random ids would seldom find. An
 * update gives it fuel or takes that away, and may make it static. */
static uint64_t make_body_call(GenState *gen, sward_world *world) {
    static const Verb verbs[] = {VERB_IGNITE,  VERB_IGNITE, VERB_EXTINGUISH,
                                 VERB_IMPULSE, VERB_UPDATE, VERB_REMOVE};
    const Bodies *bodies = &world->bodies;
    size_t row = gen_below(gen, bodies->list.count);
    while (row < bodies->list.count && !has_fuel_or_plant(bodies, row))
        row++;
    if (row == bodies->list.count)
        return 0;
    sward_body_desc desc = sward_body_defaults();
    Call call = {verbs[gen_below(gen, COUNT_OF(verbs))], &sward_body_fields, bodies->rows.id[row],
                 &desc, .numbers = {90, 40}};
    assert_ok(sward_body_get(world, (sward_body_id){call.id}, &desc, &last_error));
    desc.fuel.given = gen_below(gen, 4) > 0;
    if (gen_below(gen, 3) == 0) {
        desc.mass = 0;
        desc.velocity = desc.spin = (sward_vec3){0, 0, 0};
    }
    return note_call(world, sward_call_invoke(world, &call, &last_error));
}

/* Moves a cutter as a game moves a blade, so that it is swept from where it was. */
static uint64_t swing_cutter(GenState *gen, sward_world *world) {
    sward_cutter_id id = {gen_below(gen, world->cutters.entities.next_id)};
    sward_cutter_desc desc = sward_cutter_defaults();
    if (sward_cutter_get(world, id, &desc, NULL) != SWARD_OK)
        return 0;
    desc.path.count = 0;
    desc.position = gen_position(gen);
    return note_call(world, sward_cutter_update(world, id, &desc, &last_error));
}

/* Makes each kind of act in turn, on behalf of a walker. */
static uint64_t act_in_turn(GenState *gen, sward_world *world, int64_t turn) {
    sward_act_desc desc = sward_act_defaults();
    desc.act = (sward_act)(turn % (SWARD_ACT_REGROW + 1));
    desc.cause_table = SWARD_LIST_WALKERS;
    sward_vec3 centre = gen_position(gen);
    sward_area area = {SWARD_AREA_CIRCLE, .circle = {centre.x, centre.z, 4}};
    return note_call(world, sward_plants_act_in_area(world, &desc, area, NULL, &last_error));
}

static void remove_slow_bodies(sward_world *world) {
    const Bodies *bodies = &world->bodies;
    for (size_t row = bodies->list.count, fallen_count = 0; row-- > 0;)
        if (shape_bounding_radius(&bodies->list.items[row].shape) > MAX_BODY_RADIUS ||
            (body_plant_id(bodies, row) != NO_PLANT && ++fallen_count > MAX_FALLEN_PLANTS))
            note_call(world,
                      sward_body_remove(world, (sward_body_id){bodies->rows.id[row]}, &last_error));
}

/* Returns where it is. */
static sward_vec3 light_fire(GenState *gen, sward_world *world, double radius) {
    sward_fire_desc fire = sward_fire_defaults();
    fire.position = gen_position(gen);
    fire.radius = radius;
    fire.user = gen_user(gen);
    assert_ok(sward_fire_add(world, &fire, NULL, &last_error));
    return fire.position;
}

static void give_grass_a_front(GenState *gen, sward_world *world) {
    sward_species_desc desc = sward_species_defaults();
    assert_ok(sward_species_base(&desc, "grass_small", &last_error));
    desc.spread_speed.constant = gen_uniform(gen, 1, 15);
    desc.spread_radius = 2;
    desc.burn_time = gen_uniform(gen, 0.1, 2);
    desc.spread_interval = 0.2;
    assert_ok(sward_species_update(world, &desc, &last_error));
}

/* Returns where its fire is. */
static sward_vec3 populate_busy_world(GenState *gen, sward_world *world, int32_t plant_count,
                                      int call_count) {
    sward_plants_desc grass = sward_plants_defaults();
    grass.species = "grass_small";
    grass.count = plant_count;
    gen_tiling(gen, &grass);
    if (gen_below(gen, 2))
        give_grass_a_front(gen, world);
    assert_ok(sward_plants_add(world, &grass, NULL, &last_error));
    sward_vec3 fire = light_fire(gen, world, 9);
    for (int i = 0; i < 3; i++) {
        sward_geometry_desc geometry = sward_geometry_defaults();
        gen_geometry_desc(gen, &geometry);
        sward_geometry_add(world, &geometry, NULL, NULL);
    }
    for (int i = 0; i < call_count; i++)
        make_random_call(gen, world, true);
    add_skirmish(gen, world, fire);
    if (!gen->has_tiles)
        return fire;
    sward_plants_desc wood = sward_plants_defaults();
    wood.species = "oak";
    wood.count = gen->full_range ? 10 : 60;
    gen_tiling(gen, &wood);
    assert_ok(sward_plants_add(world, &wood, NULL, &last_error));
    return fire;
}

static void populate_quiet_world(GenState *gen, sward_world *world) {
    _Alignas(max_align_t) char desc[MAX_DESC_SIZE];
    const Call calls[] = {{VERB_UPDATE, &sward_wind_fields, .desc = desc},
                          {VERB_UPDATE, &sward_species_fields, .desc = desc},
                          {VERB_ADD, &sward_plants_fields, .desc = desc}};
    for (size_t i = 0; i < COUNT_OF(calls); i++)
        for (int repeat = 0; repeat < 6; repeat++) {
            gen_desc(gen, world, calls[i].fields, desc);
            assert_ok(sward_call_invoke(world, &calls[i], &last_error));
        }
    light_fire(gen, world, 12);
    for (int i = 0; i < 8; i++)
        make_random_call(gen, world, true);
}

/* Floods the lowest of some points along the world's diagonal, half a metre deep. */
static void add_lake(sward_world_desc *desc, sward_lake_desc *lake) {
    sward_world *dry;
    sward_world_desc bare = *desc;
    bare.river_count = 0;
    assert_ok(sward_world_create(&bare, NULL, &dry, &last_error));
    lake->level = SWARD_NEVER;
    for (int i = 0; i < WORLD_SIZE; i++) {
        sward_vec2 point = {i, i};
        if (sward_ground_at(dry, point) + 0.5 < lake->level) {
            lake->position = point;
            lake->level = sward_ground_at(dry, point) + 0.5;
        }
    }
    sward_world_destroy(dry);
    desc->lakes = lake;
    desc->lake_count = 1;
}

static void add_wandering_view(uint64_t seed, sward_world *world) {
    GenState gen = {.key = ~seed};
    sward_waypoint path[12];
    for (size_t i = 0; i < COUNT_OF(path); i++)
        path[i] = (sward_waypoint){8.0 * (double)i / sward_world_rate(world), gen_position(&gen)};
    sward_view_desc view = sward_view_defaults();
    view.path = (sward_path){path, COUNT_OF(path)};
    view.radius = gen_uniform(&gen, 2, 12);
    assert_ok(sward_view_add(world, &view, NULL, &last_error));
}

sward_host_desc threaded_host(uint64_t turn) {
    sward_simd available[SWARD_SIMD_WASM];
    size_t count = 0;
    for (sward_simd simd = SWARD_SIMD_SCALAR; simd <= SWARD_SIMD_WASM; simd++)
        if (sward_simd_available(simd))
            available[count++] = simd;
    sward_host_desc host = sward_host_defaults();
    host.threads = 3;
    host.simd = available[turn % count];
    return host;
}

static int32_t rate_of(WorldGenerator generator) {
    return (int32_t[]){60, 30, 144, 7}[generator.seed % 4];
}

sward_world *generate_world(WorldGenerator generator, const sward_host_desc *host) {
    GenState gen = {mix64(generator.seed), .full_range = generator.full_range,
                    .is_quiet = generator.is_quiet, .has_tiles = generator.has_tiles,
                    .user_offset = generator.user_offset};
    RandomLand land = {
        .terrain = sward_terrain_defaults(), sward_river_defaults(), sward_lake_defaults()};
    land.terrain.hills = (sward_hills){3, 30};
    if (generator.seed % 2)
        memcpy(land.terrain.georeference, (double[]){5e5, 4e6, 5e5 + WORLD_SIZE, 4e6 + WORLD_SIZE},
               sizeof land.terrain.georeference);
    land.river.count = land.river.crossings = 1;
    land.river.margin = 8;
    land.river.meander = generator.seed % 7 ? SWARD_AUTO : 4;
    land.river.user = gen_user(&gen);
    land.lake.user = gen_user(&gen);
    sward_world_desc desc = sward_world_defaults();
    desc.seed = generator.seed;
    desc.version = 1 + (int32_t)(generator.seed / 4 % 2);
    desc.rate = rate_of(generator);
    desc.max = (sward_vec2){WORLD_SIZE, WORLD_SIZE};
    desc.prompt_breaks = generator.is_quiet ? SWARD_OFF : SWARD_SWITCH_AUTO;
    desc.terrain = generator.seed % 3 ? &land.terrain : NULL;
    desc.rivers = &land.river;
    desc.river_count = generator.seed % 5 > 1;
    if (generator.has_every_feature)
        gen_full_land(&gen, &land, &desc);
    else if (generator.seed % 6 == 2)
        add_lake(&desc, &land.lake);

    sward_world *world;
    assert_ok(sward_world_create(&desc, host, &world, &last_error));
    /* Some have more rows than a page of a table holds. Among huge bodies, that would be slow. */
    int32_t plant_count = generator.seed % 7 == 0 && !generator.full_range ? 18000 : 1500;
    if (generator.is_quiet)
        populate_quiet_world(&gen, world);
    else if (generator.has_every_feature)
        add_every_feature(&gen, world, populate_busy_world(&gen, world, 500, 30),
                          land.lake.position);
    else
        populate_busy_world(&gen, world, plant_count, 70);
    if (generator.has_view)
        add_wandering_view(generator.seed, world);
    return world;
}

uint64_t make_random_calls(WorldGenerator generator, sward_world *world) {
    GenState gen = {random_key(generator.seed, (uint64_t)sward_world_frame(world)),
                    .full_range = generator.full_range,
                    .is_quiet = generator.is_quiet,
                    .has_tiles = generator.has_tiles,
                    .user_offset = generator.user_offset,
                    .now = sward_world_time(world)};
    uint64_t hash = 0;
    for (uint32_t calls = generator.is_quiet ? gen_below(&gen, 8) == 0 : gen_below(&gen, 3);
         calls > 0; calls--)
        hash = sward_run_hash(hash, make_random_call(&gen, world, false));
    if (gen_below(&gen, 8) == 0)
        hash = sward_run_hash(hash, make_body_call(&gen, world));
    if (gen_below(&gen, 16) == 0)
        hash = sward_run_hash(hash, swing_cutter(&gen, world));
    int64_t frame = sward_world_frame(world);
    if (generator.has_every_feature && frame % 4 == 0)
        hash = sward_run_hash(hash, act_in_turn(&gen, world, frame / 4));
    if (frame % 4 == 2)
        remove_slow_bodies(world);
    return hash;
}

static void ignore_warning(void *context, const char *warning) {
    (void)context, (void)warning;
}

void make_random_queries(WorldGenerator generator, sward_world *world) {
    GenState gen = {.key = random_key(~generator.seed, (uint64_t)sward_world_frame(world))};
    sward_plants_desc plants = sward_plants_defaults();
    gen_plants_desc(&gen, &plants);
    sward_plants_estimate(world, &plants, &(size_t){0}, NULL);
    sward_wind_at(world, gen_position(&gen));
    if (gen_below(&gen, 4) == 0)
        draw_at_random(&gen, world);
    if (gen_below(&gen, 16) == 0)
        assert_ok(sward_world_warnings(world, ignore_warning, NULL, &last_error));
}

uint64_t play_with_random_calls(WorldGenerator generator, sward_world *world) {
    uint64_t hash = make_random_calls(generator, world);
    GenState gen = {.key = random_key(generator.seed, hash + (uint64_t)sward_world_frame(world))};
    hash += hash_random_searches(&gen, world);
    hash += hash_random_casts(&gen, world);
    step(world, 1);
    hash += hash_game_reads(world);
    return sward_run_hash(hash, sward_state_hash(world));
}

uint64_t step_with_random_calls(WorldGenerator generator, sward_world *world) {
    uint64_t hash = play_with_random_calls(generator, world);
    return sward_run_hash(hash, sward_world_hash(world));
}

int run_length(WorldGenerator generator, int frames) {
    return !generator.is_quiet && rate_of(generator) < 30 ? frames / 3 : frames;
}

void try_seeds(void try(WorldGenerator, int), WorldGenerator generator, int count, int frames) {
    const char *wanted = getenv("SWARD_SEEDS");
    uint64_t seed = 1, last = (uint64_t)count;
    if (wanted) {
        char *dots;
        seed = strtoull(wanted, &dots, 10);
        last = *dots ? strtoull(dots + 2, NULL, 10) : seed;
    }
    assert_true(seed <= last);
    for (; seed <= last; seed++) {
        if (wanted)
            fprintf(stderr, "seed %d\n", (int)seed);
        generator.seed = seed;
        try(generator, run_length(generator, wanted ? FRAMES : frames));
    }
}
