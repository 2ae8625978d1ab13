#include "support/random_descs.h"

#include "land/mask.h"
#include "plants/patch_fields.h"
#include "plants/tiles/views.h"

static void gen_mask_desc(GenState *gen, sward_mask_desc *desc) {
    for (size_t i = 0; i < COUNT_OF(gen->mask_cells); i++)
        gen->mask_cells[i] = (float)gen_below(gen, 3) / 2;
    desc->floats = desc->values = gen->mask_cells;
    desc->float_count = COUNT_OF(gen->mask_cells);
    desc->columns = 3;
    desc->value_count = gen_below(gen, 2);
}

void gen_geometry_desc(GenState *gen, sward_geometry_desc *desc) {
    double size =
        gen->full_range && gen_below(gen, 3) == 0 ? sward_exp(gen_uniform(gen, -7, 8)) : 1;
    bool is_mesh = gen_below(gen, 2);
    sward_vec3 centre = gen_vector(gen, size);
    desc->shape = is_mesh ? SWARD_BODY_MESH : SWARD_BODY_HULL;
    desc->points = gen->points;
    desc->point_count = 4 + gen_below(gen, COUNT_OF(gen->points) / 3 - 3);
    for (size_t i = 0; i < desc->point_count; i++)
        vec3_to_floats(vec3_add(centre, gen_vector(gen, is_mesh ? 6 * size : size)),
                       gen->points + 3 * i);
    desc->triangles = gen->triangles;
    desc->triangle_count = is_mesh ? COUNT_OF(gen->triangles) / 3 : 0;
    for (size_t i = 0; i < 3 * desc->triangle_count; i++)
        gen->triangles[i] = gen_below(gen, desc->point_count);
}

/* Gives two bodies in five one of the world's geometries, and makes one in five static. */
static void gen_body_desc(GenState *gen, const sward_world *world, sward_body_desc *desc) {
    const EntityList *geometries = &world->bodies.geometries.entities;
    const Entity *geometry = geometries->count > 0 && gen_below(gen, 5) < 2
                                 ? &geometries->items[gen_below(gen, geometries->count)]
                                 : NULL;
    if (geometry)
        desc->shape = ((const sward_geometry_desc *)entity_desc(geometry))->shape;
    gen_fields(gen, &sward_body_fields, desc);
    if (geometry)
        desc->geometry.value = geometry->id;
    /* Fuel is used up, and shocks are strong enough, within a short run. */
    desc->fuel.burn_time =
        mind(desc->fuel.burn_time, desc->fuel.given ? gen_uniform(gen, 0.01, 1) : SWARD_NEVER);
    desc->break_shock =
        desc->break_shock > 0 ? mind(desc->break_shock, gen_uniform(gen, 0.05, 2)) : 0;
    if (desc->explosion.given && !is_combustible(desc))
        desc->break_shock = 0.1;
    if (gen_below(gen, 5) == 0) {
        desc->mass = 0;
        desc->kinematic = false;
        desc->velocity = desc->spin = (sward_vec3){0, 0, 0};
    }
    if (desc->shape == SWARD_BODY_MESH) {
        desc->mass = SWARD_AUTO;
        desc->kinematic |= vec3_length(desc->velocity) + vec3_length(desc->spin) > 0;
    }
}

void gen_plants_desc(GenState *gen, sward_plants_desc *desc) {
    static const char *const species[] = {"grass_medium", "grass_small", "bamboo", "tree", "weed"};
    static const float x[] = {3, 20, 20.5f}, z[] = {4, 20, 20};
    static const uint8_t states[] = {SWARD_IDLE, SWARD_BROKEN, SWARD_CUT},
                         fires[] = {SWARD_BURNT, SWARD_UNBURNT, SWARD_UNBURNT};
    desc->species = species[gen_below(gen, COUNT_OF(species))];
    desc->moisture = gen_uniform(gen, 0, 0.3);
    desc->user = gen_user(gen);
    if (gen_below(gen, 6) == 0) {
        desc->positions =
            (sward_plant_list){3, x, .z = z, .species = species, .state = states, .fire = fires};
        return;
    }
    desc->count = 300;
    if (gen_below(gen, 4) == 0) {
        static const sward_species_weight mix[] = {{"flower", 3}, {"bamboo", 1}};
        desc->species = NULL;
        desc->mix = mix;
        desc->mix_count = COUNT_OF(mix);
    }
    if (gen_below(gen, 3) > 0) {
        desc->area = gen_area(gen);
    } else if (gen_below(gen, 2) == 0) {
        gen->exclusion = gen_area(gen);
        desc->exclude = &gen->exclusion;
        desc->exclude_count = 1;
        desc->altitude.min = -1;
        desc->count = -1;
        desc->spacing = 2;
    }
}

void gen_tiling(GenState *gen, sward_plants_desc *desc) {
    if (!gen->has_tiles || desc->positions.count > 0 || gen_below(gen, 5) == 0)
        return;
    desc->tile = gen_uniform(gen, 3, 20);
    if (desc->count < 0)
        return;
    double density = (double)desc->count / (WORLD_SIZE * WORLD_SIZE);
    uint32_t method = gen_below(gen, 4);
    desc->count = -1;
    desc->density = method < 2 ? density : SWARD_AUTO;
    desc->grid = method == 2 ? 1 / square_root(density) : SWARD_AUTO;
    desc->spacing = method == 3 ? 0.8 / square_root(density) : SWARD_AUTO;
    desc->tile = maxd(desc->tile, method == 3 ? desc->spacing : 0);
    desc->clump = gen_below(gen, 4) == 0 ? 0.5 : 0;
}

static const char *const quiet_species[] = {"bamboo", "grass_small"};

/* Plants a few plants far apart, or one that is burnt and will regrow. */
static void gen_quiet_plants_desc(GenState *gen, sward_plants_desc *desc) {
    static const float coordinates[] = {5, 15, 25, 35};
    static const uint8_t burnt = SWARD_BURNT;
    desc->species = quiet_species[gen_below(gen, COUNT_OF(quiet_species))];
    if (gen_below(gen, 2)) {
        desc->count = 20;
        return;
    }
    const float *x = coordinates + gen_below(gen, COUNT_OF(coordinates));
    desc->positions = (sward_plant_list){
        1, x, .z = coordinates + gen_below(gen, COUNT_OF(coordinates)), .fire = &burnt};
}

/* Makes a species that comes to rest within a few frames, and burns for many. Its fire reaches
 * either no neighbour or several. */
static void gen_quiet_species_desc(GenState *gen, sward_species_desc *desc, double frame_time) {
    desc->name = quiet_species[gen_below(gen, COUNT_OF(quiet_species))];
    desc->frequency = 0.5 / frame_time;
    desc->damping = desc->ignition_chance = 1;
    desc->flutter = 0;
    desc->break_speed = gen_below(gen, 2) ? 5 : 0;
    desc->spread_radius = gen_below(gen, 2) ? 0.1 : 6;
    desc->spread_interval = gen_uniform(gen, 1, 9) * frame_time;
    desc->burn_time = gen_uniform(gen, 20, 90) * frame_time;
    desc->regrow_time = gen_below(gen, 4) ? gen_uniform(gen, 9, 30) * frame_time : 0;
    desc->spread_speed.constant =
        gen_below(gen, 2) ? mind(gen_uniform(gen, 0.1, 1) / frame_time, 1000) : 0;
    desc->embers.given = gen_below(gen, 2);
    desc->embers.rate = mind(0.1 / frame_time, 100);
}

/* Fills in the descriptions that differ in a quiet world. Returns false for the others. */
static bool gen_quiet_desc(GenState *gen, const sward_world *world, const FieldTable *table,
                           void *desc) {
    if (table == &sward_plants_fields) {
        gen_quiet_plants_desc(gen, desc);
        gen_tiling(gen, desc);
    } else if (table == &sward_species_fields) {
        gen_quiet_species_desc(gen, desc, 1.0 / sward_world_rate(world));
    } else if (table == &sward_wind_fields) {
        double speed = gen_uniform(gen, 3, 20);
        ((sward_wind_desc *)desc)->speed = (sward_range){speed, speed};
    } else {
        return false;
    }
    return true;
}

void gen_act_call(GenState *gen, const sward_world *world, ActCall *call) {
    static const sward_species_id species[] = {{0}, {4}};
    sward_desc_init(&sward_act_call_fields, call, sizeof *call);
    call->desc.act = (sward_act)gen_below(gen, SWARD_ACT_REGROW + 1);
    call->desc.direction = gen_below(gen, 2) ? SWARD_AUTO : gen_uniform(gen, 0, 360);
    call->desc.dry_time = gen_uniform(gen, 0, 2);
    call->desc.cause_table = gen_below(gen, 2) ? SWARD_LIST_WALKERS : SWARD_LIST_NONE;
    call->desc.cause_id = call->desc.cause_table == SWARD_LIST_NONE ? 0 : gen_below(gen, 4);
    call->filter.species = species;
    call->filter.species_count = gen_below(gen, 4) == 0 ? COUNT_OF(species) : 0;
    call->filter.only =
        gen_below(gen, 4) == 0 ? (int32_t)gen_below(gen, 2 * (size_t)SWARD_ONLY_BURNT) : 0;
    call->is_by_area = gen_below(gen, 3) > 0;
    if (call->is_by_area) {
        call->area = gen_area(gen);
        return;
    }
    call->ids = gen->plant_ids;
    call->id_count = COUNT_OF(gen->plant_ids);
    for (size_t i = 0; i < call->id_count; i++)
        gen->plant_ids[i] = gen_below(gen, world->plants.next_id);
}

const FieldTable *gen_field_table(GenState *gen) {
    if (gen->is_quiet && gen_below(gen, 3) == 0)
        return &sward_species_fields;
    const FieldTable *const others[] = {
        &sward_body_fields,   &sward_body_fields,          &sward_plants_fields,
        &sward_plants_fields, &sward_forest_fields,        &sward_species_fields,
        &sward_wind_fields,   &sward_force_weights_fields, &sward_mask_fields,
        &sward_world_fields,  &sward_geometry_fields};
    size_t index = gen_below(gen, ENTITY_TYPE_COUNT + COUNT_OF(others));
    const FieldTable *table = index < ENTITY_TYPE_COUNT ? sward_entity_types[index]->fields
                                                        : others[index - ENTITY_TYPE_COUNT];
    return gen->has_tiles && table == &sward_view_fields ? &sward_rain_fields : table;
}

/* Makes a species burn out and regrow within a short run. */
static void shorten_life_cycle(GenState *gen, sward_species_desc *desc) {
    desc->name = gen_below(gen, 2) ? "weed" : "grass_small";
    desc->burn_time = gen_uniform(gen, 0.1, 0.6);
    desc->spread_interval = gen_uniform(gen, 0.05, 0.4);
    uint32_t regrows = gen_below(gen, 2);
    desc->regrow_time = regrows * gen_uniform(gen, 0.01, 0.5);
    desc->embers.given |= gen_below(gen, 2) == 0;
    desc->embers.rate = gen_uniform(gen, 1, 9);
    desc->embers.distance = maxd(desc->embers.distance / 5, 0.01);
}

/* Thousands of tufts of grass that were solid, or fell as bodies, would only make a run slow. */
static void keep_grass_soft(sward_species_desc *desc) {
    if (strcmp(desc->name, "grass_small") != 0)
        return;
    desc->trunk_radius = 0;
    desc->fall_as_body = false;
}

/* Gives a fire a position or a path, or else random places. */
static void place_fire(GenState *gen, sward_fire_desc *desc) {
    if (desc->path.count > 0 || !is_random_fire(desc)) {
        desc->count = NO_FIRE_COUNT;
        desc->position = desc->path.count > 0 ? desc->position : gen_position(gen);
        return;
    }
    desc->position = sward_fire_defaults().position;
    desc->area = gen_area(gen);
    desc->count = 1 + desc->count % 4;
    desc->repeat.step = (sward_vec3){0, 0, 0};
}

/* Rain that fell everywhere would put out most fires before they had met anything. */
static void keep_rain_local(GenState *gen, sward_rain_desc *desc) {
    desc->position = desc->path.count > 0 ? desc->position : gen_position(gen);
    desc->radius = mind(desc->radius, gen_uniform(gen, 2, 12));
}

void gen_desc(GenState *gen, const sward_world *world, const FieldTable *table, void *desc) {
    sward_desc_init(table, desc, table->size);
    if (gen->is_quiet && gen_quiet_desc(gen, world, table, desc))
        return;
    if (table == &sward_plants_fields) {
        gen_plants_desc(gen, desc);
        gen_tiling(gen, desc);
    } else if (table == &sward_mask_fields) {
        gen_mask_desc(gen, desc);
    } else if (table == &sward_geometry_fields) {
        gen_geometry_desc(gen, desc);
    } else if (table == &sward_body_fields) {
        gen_body_desc(gen, world, desc);
    } else if (table == &sward_forest_fields) {
        ((sward_forest_desc *)desc)->polygon = gen_polygon(gen);
        ((sward_forest_desc *)desc)->user = gen_user(gen);
    } else if (table == &sward_world_fields) {
        gen_fields(gen, table, desc);
        ((sward_world_desc *)desc)->min = world->desc.min;
        ((sward_world_desc *)desc)->max = world->desc.max;
    } else {
        gen_fields(gen, table, desc);
    }
    /* Walkers are slow, and among huge, fast bodies each one takes hundreds of substeps. */
    if (table == &sward_walker_fields && (gen->full_range || gen_below(gen, 4) > 0))
        ((sward_walker_desc *)desc)->repeat = sward_walker_defaults().repeat;
    if (table == &sward_cutter_fields) {
        ((sward_cutter_desc *)desc)->species = quiet_species;
        ((sward_cutter_desc *)desc)->species_count = gen_below(gen, 3);
    }
    if (table == &sward_species_fields) {
        shorten_life_cycle(gen, desc);
        keep_grass_soft(desc);
    }
    if (gen_below(gen, 4) == 0)
        gen_path(gen, table, desc);
    if (table == &sward_fire_fields)
        place_fire(gen, desc);
    if (table == &sward_rain_fields && gen_below(gen, 8) > 0)
        keep_rain_local(gen, desc);
}

Call gen_call(GenState *gen, const sward_world *world, bool add_only, void *desc) {
    static const Verb verbs[] = {VERB_ADD,    VERB_ADD,    VERB_ADD,    VERB_UPDATE,
                                 VERB_UPDATE, VERB_REMOVE, VERB_REMOVE, VERB_IMPULSE,
                                 VERB_FORCE,  VERB_MOVE,   VERB_STEER,  VERB_ACT};
    Call call = {add_only ? VERB_ADD : verbs[gen_below(gen, COUNT_OF(verbs))], .desc = desc};
    call.fields = gen_field_table(gen);
    if (gen->is_quiet && !add_only)
        call.verb = call.fields == &sward_species_fields ? VERB_UPDATE
                                                         : (Verb)gen_below(gen, VERB_REMOVE + 1);
    call.id =
        gen_below(gen, gen->is_quiet || call.verb == VERB_STEER || call.verb == VERB_ACT ? 3 : 12);
    gen_desc(gen, world, call.fields, desc);
    sward_vec3 vector = gen_vector(gen, gen->full_range && gen_below(gen, 4) == 0 ? 1e5 : 30);
    const double numbers[] = {vector.x, vector.y, vector.z, 0, 0.6, 0, 0.8};
    memcpy(call.numbers, numbers, sizeof numbers);
    if (call.verb == VERB_ACT || call.verb == VERB_ADD) {
        call.numbers[0] =
            call.verb == VERB_ACT ? gen_below(gen, 3) : gen->now + gen_uniform(gen, 0, 1);
        call.numbers[1] = gen_uniform(gen, 0, 1);
    }
    return call;
}
