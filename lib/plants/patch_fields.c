/* The fields of a `plants` entry, with their validation and serialization. */
#include "plants/patch_fields.h"

#include "state/serializer.h"

#include "base/number.h"
#include "state/area.h"
#include "state/repeat.h"

#include <stdio.h>

static const Field scale_range = {.type = FIELD_REAL, .min = 0.001, .max = 1000};

const ListedColumn sward_listed_columns[LISTED_COLUMNS] = {
    {"x", offsetof(sward_plant_list, x), &sward_coordinate_range},
    {"y", offsetof(sward_plant_list, y), &sward_coordinate_range},
    {"z", offsetof(sward_plant_list, z), &sward_coordinate_range},
    {"scale", offsetof(sward_plant_list, scale), &scale_range},
    {"yaw", offsetof(sward_plant_list, yaw), &sward_angle_range},
};

static sward_status check_listed(const sward_plant_list *list, sward_error *error) {
    if (list->count > SWARD_MAX_PLANTS)
        return REJECT(error, "positions", "has more than %d plants; use fewer", SWARD_MAX_PLANTS);
    if (list->count > 0 && (!list->x || !list->z))
        return REJECT(error, "positions", "has a count but no x or no z");
    for (size_t i = 0; i < list->count; i++)
        if ((list->state && list->state[i] != SWARD_IDLE && list->state[i] != SWARD_BROKEN &&
             list->state[i] != SWARD_CUT) ||
            (list->fire && list->fire[i] != SWARD_UNBURNT && list->fire[i] != SWARD_BURNT))
            return REJECT(error, "positions",
                          "plant %lu must be idle, broken or cut, and unburnt or burnt",
                          (unsigned long)i);

    for (size_t column = 0; column < LISTED_COLUMNS; column++) {
        const float *values = listed_values(list, column);
        const Field *field = sward_listed_columns[column].range;
        bool optional = column != LISTED_X && column != LISTED_Z;
        for (size_t i = 0; values && i < list->count; i++) {
            if ((values[i] >= (float)field->min && values[i] <= (float)field->max) ||
                (optional && values[i] == SWARD_AUTO))
                continue;
            KeyPath key;
            snprintf(key.text, sizeof key.text, "positions.%lu.%s", (unsigned long)i,
                     sward_listed_columns[column].name);
            return sward_field_check_number(field, sward_shortest_double(values[i]), key.text,
                                            error);
        }
    }
    return SWARD_OK;
}

static bool has_listed_plants(const sward_plant_list *list) {
    return list->count > 0 || list->x || list->y || list->z || list->scale || list->yaw ||
           list->species || list->state || list->fire;
}

PlacementMethod sward_placement_method(const sward_plants_desc *desc) {
    return (PlacementMethod)((has_listed_plants(&desc->positions) ? PLACEMENT_LISTED : 0) |
                             (desc->grid != SWARD_AUTO ? PLACEMENT_GRID : 0) |
                             (desc->count >= 0 ? PLACEMENT_COUNT : 0) |
                             (desc->density != SWARD_AUTO ? PLACEMENT_DENSITY : 0) |
                             (desc->spacing != SWARD_AUTO ? PLACEMENT_POISSON_DISK : 0));
}

static sward_status check_exclude(const sward_plants_desc *desc, sward_error *error) {
    if (desc->exclude_count > MAX_EXCLUSIONS)
        return REJECT(error, "exclude", "has more than %d areas; use a mask", MAX_EXCLUSIONS);
    if (desc->exclude_count > 0 && !desc->exclude)
        return REJECT(error, "exclude", "has a count but no areas");
    for (size_t i = 0; i < desc->exclude_count; i++) {
        if (sward_check_area(&desc->exclude[i], error) == SWARD_OK)
            continue;
        KeyPath key;
        snprintf(key.text, sizeof key.text, "exclude.%lu", (unsigned long)i);
        return REJECT_NESTED(error, key.text);
    }
    return SWARD_OK;
}

static sward_status check_mix(const sward_plants_desc *desc, sward_error *error) {
    static const Field weight_range = {
        .type = FIELD_REAL, .min = 1e-9, .max = 1e9, .allow_zero = true};
    if (desc->species)
        return REJECT(error, "mix", "replaces \"species\"; give only one of them");
    if (desc->mix_count > MAX_MIXED_SPECIES)
        return REJECT(error, "mix", "has more than %d species; use fewer", MAX_MIXED_SPECIES);
    bool has_weight = false;
    for (size_t i = 0; i < desc->mix_count; i++) {
        if (!desc->mix || !desc->mix[i].species)
            return REJECT(error, "mix", "item %lu names no species", (unsigned long)i);
        TRY(sward_field_check_number(&weight_range, desc->mix[i].weight,
                                     sward_key_path("mix", desc->mix[i].species).text, error));
        has_weight |= desc->mix[i].weight > 0;
    }
    return has_weight ? SWARD_OK : REJECT(error, "mix", "has no weight above 0; raise one");
}

static sward_status check_tile(const sward_plants_desc *desc, sward_error *error) {
    if (sward_placement_method(desc) == PLACEMENT_LISTED)
        return REJECT(error, "tile", "is for generated plants, and these are listed; remove it");
    if (sward_placement_method(desc) == PLACEMENT_COUNT)
        return REJECT(error, "tile",
                      "does not work with count, since no tile knows how many plants the others "
                      "have; use density");
    if (repeat_copies(&desc->repeat) > 1)
        return REJECT(error, "tile", "does not work with repeat; give one larger area instead");
    if (desc->spacing != SWARD_AUTO && desc->tile < desc->spacing)
        return REJECT(error, "tile", "is less than spacing; make it at least %s m",
                      NUMBER(desc->spacing));
    return SWARD_OK;
}

static sward_status check_plants_desc(const void *plants_desc, sward_error *error) {
    const sward_plants_desc *desc = plants_desc;
    unsigned methods = sward_placement_method(desc);
    if (methods == 0 || (methods & (methods - 1)) != 0)
        return REJECT(error, NULL,
                      "has %s placement method; give exactly one of positions, file, grid, count, "
                      "density and spacing",
                      methods ? "more than one" : "no");
    if (desc->mix_count > 0)
        TRY(check_mix(desc, error));
    else if (!desc->species && !desc->positions.species)
        return REJECT(error, "species", "is missing; name one, such as \"grass_medium\"");
    if (desc->repeat.delay != 0)
        return REJECT(error, "repeat.delay",
                      "does not apply to plants, which have no start time; remove it");
    if (is_tiled(desc))
        TRY(check_tile(desc, error));
    if (methods != PLACEMENT_LISTED)
        return check_exclude(desc, error);

    const char *unused_key = desc->area.kind != SWARD_AREA_WORLD ? "area"
                             : desc->clump != 0                  ? "clump"
                             : desc->max_slope != 90             ? "max_slope"
                             : desc->exclude_count > 0           ? "exclude"
                             : limits_altitude(desc)             ? "altitude"
                                                                 : NULL;
    if (unused_key)
        return REJECT(error, unused_key,
                      "is for generated plants; listed ones are never moved or "
                      "dropped, so remove it");
    return check_listed(&desc->positions, error);
}

/* Serializes whether an optional array is present, and returns that. */
static bool serialize_presence(Serializer *serializer, const void *array) {
    bool is_present = array != NULL;
    sward_serialize_bool(serializer, &is_present);
    return is_present;
}

static void serialize_listed_species(Serializer *serializer, sward_plant_list *list) {
    const char **names = (const char **)list->species;
    if (serializer->reading)
        list->species = names = sward_serializer_allocate(serializer, list->count, sizeof *names);
    for (size_t i = 0; names && i < list->count; i++)
        if (serialize_presence(serializer, names[i]))
            sward_serialize_text(serializer, &names[i]);
}

static void serialize_listed(Serializer *serializer, void *member) {
    sward_plant_list *list = member;
    if (serializer->reading)
        *list = (sward_plant_list){0};
    sward_serialize_count(serializer, &list->count, SWARD_MAX_PLANTS);
    for (size_t column = 0; column < LISTED_COLUMNS; column++)
        if (serialize_presence(serializer, listed_values(list, column)))
            sward_serialize_pointee(serializer, (char *)list + sward_listed_columns[column].offset,
                                    list->count, sizeof(float));
    if (serialize_presence(serializer, list->state))
        sward_serialize_pointee(serializer, &list->state, list->count, 1);
    if (serialize_presence(serializer, list->fire))
        sward_serialize_pointee(serializer, &list->fire, list->count, 1);
    if (serialize_presence(serializer, list->species))
        serialize_listed_species(serializer, list);
}

/* Serializes the count of a member that is a pointer and a count, and allocates its items when
 * reading. Returns the list, which is empty after a failure. */
static FieldList serialize_item_count(Serializer *serializer, void *member, size_t limit,
                                      size_t item_size) {
    FieldList list = field_list(member);
    sward_serialize_count(serializer, &list.count, limit);
    if (serializer->reading) {
        list.items =
            list.count > 0 ? sward_serializer_allocate(serializer, list.count, item_size) : NULL;
        list.count = list.items ? list.count : 0;
        memcpy(member, &list, sizeof list);
    }
    return list;
}

static void serialize_exclude(Serializer *serializer, void *member) {
    FieldList list = serialize_item_count(serializer, member, MAX_EXCLUSIONS, sizeof(sward_area));
    sward_area *areas = (void *)list.items;
    for (size_t i = 0; i < list.count; i++)
        sward_serialize_area(serializer, &areas[i]);
}

static void serialize_mix(Serializer *serializer, void *member) {
    FieldList list =
        serialize_item_count(serializer, member, MAX_MIXED_SPECIES, sizeof(sward_species_weight));
    sward_species_weight *mix = (void *)list.items;
    for (size_t i = 0; i < list.count; i++) {
        sward_serialize_text(serializer, &mix[i].species);
        SERIALIZE(serializer, mix[i].weight);
    }
}

#define DESC sward_plants_desc
static const Field plants_fields[] = {
    NAME_FIELD,
    {FIELD(species, TEXT), .help = "A built-in species, or one of the scene's."},
    {FIELD(mix, CUSTOM), .serialize = serialize_mix,
     .help = "In place of species, several with their weights: {\"tree\": 3, \"bamboo\": 1}."},
    {FIELD(scale, RANGE), .default_value = {1, 1}, .min = 0.001, .max = 1000,
     .help = "Multiplies the species' height. Each plant gets a random value in this range."},
    {FIELD(moisture, REAL), .max = 1,
     .help = "Lowers the ignition chance, and any spread_speed, by this fraction."},
    {FIELD(positions, CUSTOM), .serialize = serialize_listed,
     .help = "Places a plant at each [x, z] or [x, y, z] in this list."},
    {FIELD(grid, REAL), .default_value = {SWARD_AUTO}, LENGTH_RANGE,
     .help = "Places a plant at the centre of each cell of a square grid with this cell size."},
    {FIELD(count, INT), .default_value = {-1}, .max = SWARD_MAX_PLANTS,
     .help = "Places this many plants, uniformly at random."},
    {FIELD(density, REAL), .default_value = {SWARD_AUTO}, .max = 1e6, .unit = "per m2",
     .help = "Places this many plants per square metre, uniformly at random."},
    {FIELD(spacing, REAL), .default_value = {SWARD_AUTO}, LENGTH_RANGE,
     .help = "Fills the area with plants at least this far apart (Poisson disk sampling)."},
    {FIELD(tile, REAL), .default_value = {SWARD_AUTO}, LENGTH_RANGE,
     .help = "Makes the plants only where they are needed, in squares of this size."},
    {FIELD(area, AREA), .help = "Where generated plants go; the whole world by default."},
    {FIELD(exclude, CUSTOM), .serialize = serialize_exclude,
     .help = "A list of areas in which no plants are generated."},
    {FIELD(altitude, RANGE), .default_value = {-MAX_COORDINATE, MAX_COORDINATE}, COORDINATE_RANGE,
     .help = "No plants are generated on lower or higher ground."},
    {FIELD(max_slope, REAL), .default_value = {90}, .max = 90, .unit = "degrees",
     .help = "No plants are generated on steeper ground."},
    {FIELD(clump, REAL), .max = 1, .help = "How strongly generated plants gather into clumps."},
    {FIELD(clump_size, REAL), .default_value = {8}, .min = 0.1, .max = 10000, .unit = "m",
     .help = "The approximate width of a clump."},
    {FIELD(seed, OWN_SEED), .help = "Makes the placement independent of the scene's seed."},
    REPEAT_FIELD,
    USER_FIELD,
};
const FieldTable sward_plants_fields = {FIELD_TABLE("plants", plants_fields),
                                        .check = check_plants_desc};
#undef DESC

void sward_plants_init(sward_plants_desc *desc, size_t struct_size) {
    sward_desc_init(&sward_plants_fields, desc, struct_size);
}
