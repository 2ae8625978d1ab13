#include "support/varied_fields.h"

#include "support/test.h"

#define PAIR(arrays) (arrays)[0], (arrays)[1], COUNT_OF((arrays)[0])

/* Points a pointer and a count at one of two arrays: whichever it does not point at now. */
static void alternate(void *member, const void *first, const void *second, size_t count) {
    FieldList list = {field_list(member).items == first ? second : first, count};
    memcpy(member, &list, sizeof list);
}

static void alternate_pointer(void *member, const void *first, const void *second) {
    const void *current;
    memcpy(&current, member, sizeof current);
    memcpy(member, current == first ? &second : &first, sizeof first);
}

/* An owner must be a walker of the test's world, and a name must not be one. */
static void vary_text(const Field *field, const char **text) {
    static const char *const species[] = {"flower", "bamboo"}, *const walkers[] = {"ann", "bob"},
                             *const others[] = {"one", "two"};
    const char *const *choices = strcmp(field->name, "species") == 0 ? species
                                 : strcmp(field->name, "owner") == 0 ? walkers
                                                                     : others;
    *text = choices[*text && strcmp(*text, choices[0]) == 0];
}

/* Each pair of arrays differs only in its last number. */
static void vary_array(const char *key, void *member) {
    static const float cells[2][6] = {{0, 1, 0, 1, 0, 1}, {0, 1, 0, 1, 0, 0}};
    static const uint8_t bytes[2][6] = {{0, 1, 0, 1, 0, 1}, {0, 1, 0, 1, 0, 0}};
    static const float points[2][4][3] = {{{0}, {1}, {0, 1}, {0, 0, 1}},
                                          {{0}, {1}, {0, 1}, {0, 0, 2}}};
    static const uint32_t triangles[2][1][3] = {{{0, 1, 2}}, {{0, 1, 3}}};
    static const sward_action actions[2][2] = {
        {{2, .deed = SWARD_JUMP}, {1, .deed = SWARD_JUMP}},
        {{2, .deed = SWARD_JUMP}, {1, .deed = SWARD_CROUCH}}};
    static const sward_species_weight mixes[2][2] = {{{"flower", 1}, {"bamboo", 1}},
                                                     {{"flower", 1}, {"bamboo", 3}}};
    static const sward_area areas[2][1] = {{{SWARD_AREA_CIRCLE, .circle = {20, 20, 8}}},
                                           {{SWARD_AREA_CIRCLE, .circle = {20, 20, 12}}}};
    static const sward_vec2 corners[] = {{-1, 0}, {0, 1}, {1, 0}, {0, -1}};
    static const sward_polygon shapes[2][1] = {{{corners, 3}}, {{corners, 4}}};
    static const float heights[2][9] = {{1, 2, 3, 4, 5, 6, 7, 8, 9}, {1, 2, 3, 5, 5, 6, 7, 8, 9}};

    static const struct {
        const char *key;
        const void *first, *second;
        size_t count;
    } lists[] = {{"masks.floats", PAIR(cells)},
                 {"masks.values", PAIR(cells)},
                 {"masks.bytes", PAIR(bytes)},
                 {"geometries.points", PAIR(points)},
                 {"geometries.triangles", PAIR(triangles)},
                 {"walkers.actions", PAIR(actions)},
                 {"plants.mix", PAIR(mixes)},
                 {"plants.exclude", PAIR(areas)},
                 {"forests.shapes", PAIR(shapes)}};

    size_t i = 0;
    while (i < COUNT_OF(lists) && strcmp(key, lists[i].key) != 0)
        i++;
    if (i < COUNT_OF(lists)) {
        alternate(member, lists[i].first, lists[i].second, lists[i].count);
    } else if (strcmp(key, "terrain.heights") == 0) {
        alternate_pointer(member, heights[0], heights[1]);
    } else if (strcmp(key, "plants.positions") == 0) {
        sward_plant_list *list = member;
        *list = (sward_plant_list){COUNT_OF(heights[0]), heights[0], .z = list->z};
        alternate_pointer(&list->z, heights[0], heights[1]);
    } else if (strcmp(key, "species.mesh") == 0) {
        alternate_pointer(member, &sward_mesh_presets[SWARD_MESH_FLOWER],
                          &sward_mesh_presets[SWARD_MESH_BAMBOO]);
    } else {
        fail_at(__FILE__, __LINE__, "teach this function to change %s", key);
    }
}

/* A number that is not given gets a value in each of its components. */
static void vary_number(GenState *gen, const Field *field, void *object, size_t component) {
    double old = sward_field_number(field, object, component), number = old;
    bool is_given = old >= field->min && old <= field->max, is_whole = field->type == FIELD_INT;
    for (int attempt = 0; number == old && attempt < 100; attempt++) {
        double scale =
            is_given && old != 0 && gen_below(gen, 2) ? old : sward_exp(gen_uniform(gen, -3, 3));
        number = clamp(scale * gen_uniform(gen, 0.3, 1.7), field->min, field->max);
        number = is_whole ? (double)round_to_int(number) : number;
    }
    for (size_t i = 0; i < field_components(field); i++)
        if (i == component || !is_given)
            sward_field_set_number(field, object, i, number);
}

static void vary_position(GenState *gen, sward_vec3 *position, size_t component) {
    if (position->x == SWARD_AUTO)
        *position = gen_position(gen);
    else if (component == 1)
        position->y = gen_uniform(gen, 0, 5);
    else
        *(component == 0 ? &position->x : &position->z) += gen_uniform(gen, 0.1, 1);
}

/* The three components are a constant, points and a name. A curve with no names gets a constant. */
static void vary_curve(const Field *field, sward_wind_curve *curve, size_t component) {
    static const sward_curve_point points[2][2] = {{{0, 1}, {9, 2}}, {{0, 1}, {9, 3}}};
    sward_wind_curve old = *curve;
    *curve = (sward_wind_curve){0};
    if (component == 1)
        *curve = (sward_wind_curve){points[old.points == points[0]], COUNT_OF(points[0])};
    else if (component == 2 && field->keywords)
        curve->named =
            old.named == SWARD_CURVE_CUT_GRASS ? SWARD_CURVE_NATURAL_GRASS : SWARD_CURVE_CUT_GRASS;
    else
        curve->constant = old.constant == 2 ? 3 : 2;
}

void vary_field(GenState *gen, const char *key, const Field *field, void *object,
                size_t component) {
    static const sward_waypoint paths[2][2] = {{{0, {5, 1, 5}}, {2, {30, 1, 20}}},
                                               {{0, {5, 1, 5}}, {2, {30, 1, 21}}}};
    static const sward_vec2 polygons[2][3] = {{{5, 5}, {15, 8}, {20, 30}},
                                              {{5, 5}, {15, 8}, {20, 31}}};
    static const char *const names[2][2] = {{"tree", "flower"}, {"tree", "bamboo"}};
    static const sward_turn turns[2][2] = {{{0, 0}, {1, 90}}, {{0, 0}, {1, 91}}};
    void *member = (char *)object + field->offset;
    sward_own_seed *seed = member;
    sward_direction *direction = member;
    sward_area *area = member;
    size_t keyword_count = 0;
    switch (field->type) {
    case FIELD_BOOL:
        *(bool *)member = !*(bool *)member;
        break;
    case FIELD_SWITCH:
        *(sward_switch *)member = *(sward_switch *)member == SWARD_ON ? SWARD_OFF : SWARD_ON;
        break;
    case FIELD_ENUM:
        while (field->keywords[keyword_count])
            keyword_count++;
        sward_field_set_number(field, object, 0, gen_below(gen, keyword_count));
        break;
    case FIELD_INT:
    case FIELD_REAL:
    case FIELD_RANGE:
        vary_number(gen, field, object, component);
        break;
    case FIELD_SEED:
    case FIELD_USER:
        *(uint64_t *)member += UINT64_C(1) << 60;
        break;
    case FIELD_OWN_SEED:
        *seed = (sward_own_seed){true, seed->value + 1000};
        break;
    case FIELD_TEXT:
        vary_text(field, member);
        break;
    case FIELD_POSITION:
        vary_position(gen, member, component);
        break;
    case FIELD_PATH:
        alternate(member, PAIR(paths));
        break;
    case FIELD_POLYGON:
        alternate(member, PAIR(polygons));
        break;
    case FIELD_DIRECTION:
        if (component == 0)
            direction->degrees += 10;
        else
            alternate(member, PAIR(turns));
        break;
    case FIELD_CURVE:
        vary_curve(field, member, component);
        break;
    case FIELD_NAMES:
        alternate(member, PAIR(names));
        break;
    case FIELD_AREA:
        *area = (sward_area){SWARD_AREA_CIRCLE, .circle = {20, 20, gen_uniform(gen, 5, 15)}};
        break;
    default:
        vary_array(key, member);
    }
}
