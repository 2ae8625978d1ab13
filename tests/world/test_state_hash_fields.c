/* Changes each field of each kind of thing in turn. The state hash must move if, and only if, the
 * field can affect play. The kinds and fields come from the library's own tables, so a new one is
 * tested too. It counts as play until it is put in `show_keys`. */
#include "land/mask.h"
#include "plants/patch_fields.h"
#include "support/random_descs.h"
#include "support/random_world.h"
#include "support/varied_fields.h"

#define MAX_ATTEMPTS 3000 /* to find a change to a field that the world accepts */
#define SHOW_FRAMES 16    /* for which a change to show is run */

/* What is only show, kept apart from the library's flags. Each is one or more whole parts of a key.
 */
static const char *const show_keys[] = {".benders.",
                                        ".probes.",
                                        ".views.",
                                        ".force_weights.",
                                        ".user.",
                                        ".bend.",
                                        ".species.asset.",
                                        ".species.mesh.",
                                        ".species.frequency.",
                                        ".species.damping.",
                                        ".species.max_bend.",
                                        ".species.wind_response.",
                                        ".species.flutter.",
                                        ".species.bend_response.",
                                        ".species.shock_response.",
                                        ".species.recovery_delay.",
                                        ".rain.above.",
                                        ".terrain.georeference.",
                                        ".lakes.name."};

static bool is_show(const char *key) {
    char dotted[128];
    snprintf(dotted, sizeof dotted, ".%.96s.", key);
    for (size_t i = 0; i < COUNT_OF(show_keys); i++)
        if (strstr(dotted, show_keys[i]))
            return true;
    return false;
}

/* The parts of fields that cannot be changed alone, or that mean nothing for their kind. */
static const char *const fixed_parts[] = {
    "crossings.position[1]",  "crossings.repeat.step[1]", "crossings.repeat.delay[0]",
    "bodies.repeat.delay[0]", "forests.repeat.step[1]",   "forests.repeat.delay[0]",
    "plants.repeat.delay[0]", "geometries.shape[0]",      "rivers.repeat.count[1]",
    "rivers.repeat.step[1]",  "rivers.repeat.delay[0]"};

static bool is_fixed(const char *key, size_t part) {
    char name[128];
    snprintf(name, sizeof name, "%.96s[%zu]", key, part);
    for (size_t i = 0; i < COUNT_OF(fixed_parts); i++)
        if (strcmp(name, fixed_parts[i]) == 0)
            return true;
    return false;
}

typedef struct Desc {
    _Alignas(max_align_t) char bytes[MAX_DESC_SIZE];
} Desc;

/* One way to put a description into a world. */
typedef struct Trial {
    const FieldTable *table;
    Verb verb;
    sward_world *world; /* a busy one, kept in checkpoint 0, or NULL to create one each time */
    GenState gen;
} Trial;

/* What a description leads to. `future` covers the later state hashes and events. */
typedef struct Outcome {
    uint64_t save, state, future;
} Outcome;

static uint64_t hash_future(sward_world *world) {
    Table *events = &world->events.table;
    uint64_t hash = 0;
    for (int frame = 0; frame < SHOW_FRAMES; frame++) {
        step(world, 1);
        hash = sward_run_hash(hash, sward_state_hash(world));
        hash = sward_run_hash(
            hash, sward_table_hash(events, sward_table_hashed_columns(events), &world->jobs));
    }
    return hash;
}

static void start_fire_in_grass(sward_world *world) {
    sward_plants_desc grass = sward_plants_defaults();
    grass.species = "grass_small";
    grass.count = 500;
    sward_fire_desc fire = sward_fire_defaults();
    fire.position = (sward_vec3){20, SWARD_ON_GROUND, 20};
    fire.radius = 15;
    assert_ok(sward_plants_add(world, &grass, NULL, &last_error));
    assert_ok(sward_fire_add(world, &fire, NULL, &last_error));
}

static sward_terrain_desc hills(void) {
    sward_terrain_desc terrain = sward_terrain_defaults();
    terrain.hills = (sward_hills){3, 12};
    return terrain;
}

static sward_world_desc small_world(void) {
    sward_world_desc desc = sward_world_defaults();
    desc.version = 2;
    desc.rate = 10;
    desc.max = (sward_vec2){WORLD_SIZE, WORLD_SIZE};
    return desc;
}

/* Creates a world from a description of its settings or its land. Returns NULL if it is refused. */
static sward_world *create_with(const FieldTable *table, const void *part) {
    sward_terrain_desc terrain = hills();
    sward_world_desc desc = small_world();
    desc.terrain = table == &sward_terrain_fields ? part : &terrain;
    desc.rivers = part;
    desc.river_count = table == &sward_river_fields;
    desc.lakes = part;
    desc.lake_count = table == &sward_lake_fields;
    bool is_settings = table == &sward_clock_fields || table == &sward_world_fields;
    sward_world *world;
    sward_world_create(is_settings ? part : &desc, NULL, &world, &last_error);
    return world;
}

/* Returns false if the description is refused. */
static bool try_desc(const Trial *trial, const Desc *desc, bool runs, Outcome *outcome) {
    sward_world *world = trial->world ? trial->world : create_with(trial->table, desc);
    Call call = {trial->verb, trial->table, .desc = desc, .numbers = {1, 1}};
    if (trial->world ? sward_call_invoke(world, &call, &last_error) != SWARD_OK : !world)
        return false;
    *outcome = (Outcome){hash_save(world), .state = sward_state_hash(world)};
    if (runs && !trial->world)
        start_fire_in_grass(world);
    if (runs)
        outcome->future = hash_future(world);
    if (trial->world)
        assert_ok(sward_checkpoint_restore(world, 0, &last_error));
    else
        sward_world_destroy(world);
    return true;
}

/* A field, and the object that holds it, which may be nested in the description. */
typedef struct Leaf {
    char key[96];
    const Field *field;
    const FieldTable *table;
    size_t offset; /* of the object */
} Leaf;

typedef struct Leaves {
    Leaf items[128];
    size_t count;
} Leaves;

static void list_leaves(Leaves *leaves, const char *prefix, const FieldTable *table,
                        size_t offset) {
    const Field *field;
    for (size_t i = 0; (field = sward_field_at(table, i)); i++) {
        Leaf leaf = {.field = field, .table = table, .offset = offset};
        assert_true(snprintf(leaf.key, sizeof leaf.key, "%s.%s", prefix, field->name) <
                    (int)sizeof leaf.key);
        assert_true(leaves->count < COUNT_OF(leaves->items));
        if (field->type == FIELD_OBJECT)
            list_leaves(leaves, leaf.key, field->table, offset + field->offset);
        else
            leaves->items[leaves->count++] = leaf;
    }
}

static void vary(Trial *trial, const Leaf *leaf, Desc *desc, size_t component) {
    vary_field(&trial->gen, leaf->key, leaf->field, desc->bytes + leaf->offset, component);
}

static void gen_land_desc(GenState *gen, const FieldTable *table, void *desc) {
    /* It is longer than 3 x 3, because the numbers of rows and columns are varied too. */
    static const float heights[64 * 64] = {0, 1, 2, 0, 2, 4, 0, 3, 6};
    uint32_t kind = gen_below(gen, 3);
    sward_terrain_desc *terrain = desc;
    sward_river_desc *river = desc;
    sward_lake_desc *lake = desc;
    if (table == &sward_lake_fields) {
        lake->position = vec3_xz(gen_position(gen));
        lake->level = 1.5;
    } else if (table == &sward_terrain_fields) {
        *terrain = kind ? hills() : *terrain;
        terrain->heights = kind ? NULL : heights;
        terrain->columns = terrain->rows = kind ? 0 : 3;
        memcpy(terrain->georeference, (double[]){1, 1, 90, 90}, sizeof terrain->georeference);
    } else if (kind == 0) {
        river->count = 1;
    } else if (kind == 1) {
        river->from = (sward_vec2){5, 5};
        river->to = (sward_vec2){8, 35};
        river->repeat = (sward_repeat){{1, 1, 1}, .step = {10, 0, 1}};
    }
}

/* Makes a description to start from. It may be invalid. */
static void gen_base(Trial *trial, const Leaves *leaves, Desc *desc) {
    const FieldTable *table = trial->table;
    GenState *gen = &trial->gen;
    sward_desc_init(table, desc, table->size);
    if (table == &sward_clock_fields || table == &sward_world_fields)
        *(sward_world_desc *)desc = small_world();
    else if (trial->world)
        gen_desc(gen, trial->world, table, desc);
    else
        gen_land_desc(gen, table, desc);
    if (table == &sward_forest_fields && gen_below(gen, 2)) {
        ((sward_forest_desc *)desc)->polygon.count = 0;
        ((sward_forest_desc *)desc)->count = 1;
    }
    if (table == &sward_species_fields)
        ((sward_species_desc *)desc)->name = trial->verb == VERB_ADD ? "new" : "grass_small";

    /* Some fields apply only beside another, or only in place of another. */
    Desc defaults;
    sward_fields_default(table, &defaults);
    for (uint32_t changes = gen_below(gen, 3); changes > 0; changes--) {
        const Leaf *leaf = &leaves->items[gen_below(gen, leaves->count)];
        size_t offset = leaf->offset + leaf->field->offset;
        if (gen_below(gen, 2))
            vary(trial, leaf, desc, 0);
        else
            memcpy(desc->bytes + offset, defaults.bytes + offset, sward_field_size(leaf->field));
    }

    /* The seed would otherwise change listed plants' yaws and nothing else, and those are show. */
    static const float yaws[16];
    if (table == &sward_plants_fields && ((sward_plants_desc *)desc)->positions.count > 0)
        ((sward_plants_desc *)desc)->positions.yaw = yaws;
}

/* The fields of an optional object mean nothing unless it is given, or a step without copies. */
static void give_object(const Leaf *leaf, size_t component, Desc *desc) {
    const Field *first = sward_field_at(leaf->table, 0);
    if (strcmp(first->name, "given") == 0)
        *(bool *)(desc->bytes + leaf->offset + first->offset) = true;
    if (strcmp(leaf->table->name, "repeat") == 0 && strcmp(leaf->field->name, "count") != 0)
        *(sward_repeat *)(desc->bytes + leaf->offset) =
            (sward_repeat){{2, component == 1 ? 2 : 1, 2}, .step = {9, 0, 2}};
}

/* Clears the fields of other variants, so that the variant itself can be changed. */
static void fit_to_variant(Trial *trial, const Leaves *leaves, const Leaf *tag, Desc *desc) {
    Desc defaults;
    sward_fields_default(trial->table, &defaults);
    unsigned variant =
        VARIANT((unsigned)sward_field_number(tag->field, desc->bytes + tag->offset, 0));
    for (const Leaf *leaf = leaves->items; leaf < leaves->items + leaves->count; leaf++) {
        size_t offset = leaf->offset + leaf->field->offset;
        if (leaf->field->variants && !(leaf->field->variants & variant))
            memcpy(desc->bytes + offset, defaults.bytes + offset, sward_field_size(leaf->field));
    }
}

/* A change to play may have no effect, like one to the size of clumps where there are none. The
 * saves are then the same, and another change is tried. */
static void check_field(Trial *trial, const Leaves *leaves, const Leaf *leaf, size_t component) {
    bool runs = is_show(leaf->key);
    for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        Desc base, changed;
        gen_base(trial, leaves, &base);
        give_object(leaf, component, &base);
        if (attempt % 2)
            vary(trial, leaf, &base, component);
        changed = base;
        vary(trial, leaf, &changed, component);
        if (leaf->field->type == FIELD_ENUM)
            fit_to_variant(trial, leaves, leaf, &changed);

        Outcome before, after;
        if (!try_desc(trial, &changed, runs, &after) || !try_desc(trial, &base, runs, &before))
            continue;
        if (runs && (after.state != before.state || after.future != before.future))
            fail_at(__FILE__, __LINE__, "%s is show, but it changes %s", leaf->key,
                    after.state != before.state ? "the state hash" : "what happens later");
        if (!runs && (after.state != before.state) != (after.save != before.save))
            fail_at(__FILE__, __LINE__, "%s changes only one of the save and the state hash",
                    leaf->key);
        if (runs ? memcmp(&base, &changed, trial->table->size) != 0 : after.state != before.state)
            return;
    }
    fail_at(__FILE__, __LINE__,
            "no change to %s, in its part %zu, had any effect; the last error was: %s", leaf->key,
            component, last_error.message);
}

static void check_kind(sward_world *world, Verb verb, const FieldTable *table) {
    Trial trial = {table, verb, world, .gen = {.key = 1}};
    static Leaves leaves;
    leaves.count = 0;
    list_leaves(&leaves, table->name, table, 0);
    for (const Leaf *leaf = leaves.items; leaf < leaves.items + leaves.count; leaf++) {
        /* An update finds its species by the name. */
        if (verb == VERB_UPDATE && strcmp(leaf->key, "species.name") == 0)
            continue;
        FieldType type = leaf->field->type;
        size_t parts = type == FIELD_POSITION || type == FIELD_CURVE ? 3
                       : type == FIELD_DIRECTION                     ? 2
                                                 : field_components(leaf->field);
        for (size_t part = 0; part < (is_show(leaf->key) ? 1 : parts); part++)
            if (!is_fixed(leaf->key, part))
                check_field(&trial, &leaves, leaf, part);
    }
}

/* The wind breaks the bamboo as it regrows, the grass burns, and a blast reaches everything. */
static sward_world *make_busy_world(void) {
    sward_world *world = make_world(
        "{'version': 2, 'rate': 10, 'world': {'max': [40, 40]}, 'wind': {'speed': 9},"
        " 'terrain': {'hills': {'height': 2}}, 'rivers': [{'from': [30, 0], 'to': [30, 40]}],"
        " 'species': {'reed': {'base': 'bamboo', 'break_speed': 5, 'regrow_time': 0.5}},"
        " 'plants': [{'species': 'reed', 'count': 20}, {'species': 'tree', 'count': 5}],"
        " 'bodies': [{'shape': 'box', 'size': [1, 1, 1], 'position': [18, 3, 20]}],"
        " 'walkers': [{'name': 'ann', 'position': [15, 15], 'route': [[25, 25]]},"
        "             {'name': 'bob', 'position': [5, 5]}],"
        " 'benders': [{'path': [[0, 0, 20], [2, 40, 20]], 'radius': 10}],"
        " 'explosions': [{'time': 0.5, 'position': [20, 20], 'size': 20}]}");
    start_fire_in_grass(world);
    GenState gen = {.key = 2};
    for (int i = 0; i < 6; i++) {
        sward_geometry_desc geometry = sward_geometry_defaults();
        gen_geometry_desc(&gen, &geometry);
        assert_ok(sward_geometry_add(world, &geometry, NULL, &last_error));
    }
    sward_state_hash(world);
    assert_ok(sward_checkpoint_take(world, 0, &last_error));
    return world;
}

TEST(each_field_of_each_type_of_entity) {
    sward_world *world = make_busy_world();
    for (size_t i = 0; i < ENTITY_TYPE_COUNT; i++)
        check_kind(world, VERB_ADD, sward_entity_types[i]->fields);
    check_kind(world, VERB_ADD, &sward_mask_fields);
}

TEST(each_field_of_each_other_description_that_a_call_takes) {
    sward_world *world = make_busy_world();
    for (const CallType *type = sward_call_types; type->fields; type++) {
        /* A patch or a forest is updated by the code that adds one, and the settings come below. */
        bool is_covered = type->verb == VERB_UPDATE && (type->fields == &sward_plants_fields ||
                                                        type->fields == &sward_forest_fields ||
                                                        type->fields == &sward_world_fields);
        if (type->has_desc && !is_covered && type->verb <= VERB_UPDATE)
            check_kind(world, type->verb, type->fields);
    }
}

TEST(each_field_of_the_settings_and_the_land) {
    const FieldTable *const tables[] = {&sward_clock_fields, &sward_world_fields,
                                        &sward_terrain_fields, &sward_river_fields,
                                        &sward_lake_fields};
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        check_kind(NULL, VERB_ADD, tables[i]);
}
