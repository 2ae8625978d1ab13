/* Reads `plants`, including the keys that only a scene has: `file`, and the options for reading
 * that file. */
#include "base/hash.h"
#include "base/number.h"
#include "base/text.h"
#include "plants/species_mix.h"
#include "scene/files.h"
#include "scene/plant_csv.h"
#include "scene/read_area.h"
#include "state/area.h"

typedef struct ScenePlants {
    sward_plants_desc desc;
    const char *file;
    double unit;
    int32_t decimal;
    sward_switch strict_decimal;
} ScenePlants;

static const char *const decimal_marks[] = {"auto", "point", "comma", NULL};

#define DESC ScenePlants
/* The fields after the first are options for reading the file. */
static const Field file_fields[] = {
    {FIELD(file, TEXT), .help = "A CSV file, relative to the scene, with columns x, z and "
                                "optionally y, scale, yaw, species."},
    {FIELD(unit, REAL), FILE_UNIT_RANGE, .help = "The file's unit of length."},
    {FIELD(decimal, ENUM), .keywords = decimal_marks,
     .help = "The file's decimal mark, where its numbers do not show it."},
    {FIELD(strict_decimal, SWITCH), VERSIONED_SWITCH(STRICT_DECIMAL),
     .help = "Whether an ambiguous 1.234 between tabs or bars is an error, and not a warning."},
    {"axes", .type = FIELD_CUSTOM,
     .help = "The file's columns for x, y and z: [\"x\", \"z\", \"-y\"] reads a Z-up file."},
};
const FieldTable sward_scene_plants_fields = {FIELD_TABLE("plants", file_fields),
                                              .base = &sward_plants_fields};
#undef DESC

static sward_status read_positions(const JsonReader *reader, const cJSON *node,
                                   sward_plant_list *list) {
    void *buffer;
    TRY(sward_read_alloc_list(reader, node, SWARD_MAX_PLANTS, 3 * sizeof(float), &buffer,
                              &list->count));
    float *x = buffer, *y = x + list->count, *z = y + list->count;
    list->x = x;
    list->y = y;
    list->z = z;
    for (const cJSON *item = node->child; item; item = item->next) {
        sward_vec3 point;
        TRY(sward_read_point(reader, item, &point));
        *x++ = (float)point.x;
        *y++ = (float)point.y;
        *z++ = (float)point.z;
    }
    return SWARD_OK;
}

static PlantBounds plant_bounds(const sward_scene *scene, const sward_repeat *repeat) {
    const sward_world_desc *world = &scene->root.world;
    double x = (repeat->count[0] - 1.0) * repeat->step.x,
           z = (repeat->count[2] - 1.0) * repeat->step.z;
    return (PlantBounds){
        (float)(world->min.x - (x < 0 ? x : 0)), (float)(world->min.z - (z < 0 ? z : 0)),
        (float)(world->max.x - (x > 0 ? x : 0)), (float)(world->max.z - (z > 0 ? z : 0))};
}

/* Gives one warning for all of an entry's listed plants that are outside the world. The first is at
 * `place` in a file, or else in the list `positions`. */
static void warn_of_plants_outside(sward_scene *scene, const sward_plants_desc *desc,
                                   const char *place, const cJSON *positions) {
    const sward_plant_list *list = &desc->positions;
    PlantBounds bounds = plant_bounds(scene, &desc->repeat);
    size_t count = 0, first = 0;
    for (size_t i = 0; i < list->count; i++)
        if (is_outside(bounds, list->x[i], list->z[i]) && count++ == 0)
            first = i;
    sward_error *warning = count > 0 ? sward_warning_add(&scene->warnings) : NULL;
    if (!warning)
        return;

    const sward_world_desc *world = &scene->root.world;
    sward_error_set(
        warning, SWARD_OK, NULL,
        "this plant%s is outside the world, which runs from [%s, %s] to [%s, %s] (%lu of "
        "the %lu listed); check %s, or \"world\"",
        desc->repeat.count[0] > 1 || desc->repeat.count[2] > 1 ? ", or a copy of it," : "",
        NUMBER(world->min.x), NUMBER(world->min.z), NUMBER(world->max.x), NUMBER(world->max.z),
        (unsigned long)count, (unsigned long)list->count,
        place ? "the entry's \"unit\" and \"axes\"" : "the positions");
    if (place)
        sward_error_set(warning, SWARD_OK, NULL, "%s: %s", place, warning->message);
    else
        sward_json_set_error(&scene->json, cJSON_GetArrayItem(positions, (int)first), AT_VALUE,
                             NULL, warning, "%s", warning->message);
}

static sward_status read_csv_file(sward_scene *scene, const JsonReader *reader, const cJSON *node,
                                  ScenePlants *entry) {
    static const SizeLimit limit = {(uint64_t)16 << 30, .remedy = "split it"};
    PlantCsv file = {.unit = entry->unit,
                     .decimal_mark = "\0.,"[entry->decimal],
                     .is_strict = entry->strict_decimal == SWARD_ON,
                     .species_table = &scene->species_table,
                     .needs_species = !entry->desc.species && entry->desc.mix_count == 0,
                     .bounds = plant_bounds(scene, &entry->desc.repeat),
                     .warnings = &scene->warnings};
    TRY(sward_read_axes(reader, json_member(node, "axes"), file.axes));

    SceneFile source;
    TRY(sward_scene_read_file(scene, reader, json_member(node, "file"), FILE_TEXT, limit, &source));
    file.name = source.path;
    file.text = source.contents;
    Location first_outside = {""};
    sward_status status = sward_plant_csv_read(&file, reader->arena, &entry->desc.positions,
                                               &first_outside, reader->error);
    sward_release(&scene->memory, file.text.bytes);
    TRY(status);
    warn_of_plants_outside(scene, &entry->desc, first_outside.text, NULL);
    return SWARD_OK;
}

/* Returns the entry's first key that applies only to a file, or NULL. */
static const cJSON *find_file_option(const cJSON *node) {
    for (size_t i = 1; i < COUNT_OF(file_fields); i++)
        if (json_member(node, file_fields[i].name))
            return json_member(node, file_fields[i].name);
    return NULL;
}

static sward_status read_plant_list(sward_scene *scene, const JsonReader *reader, const cJSON *node,
                                    ScenePlants *entry) {
    const cJSON *positions = json_member(node, "positions");
    const cJSON *file_only_key = find_file_option(node);
    if (entry->file && positions)
        return FAIL_AT_KEY(reader->json, positions, reader->error,
                           "cannot be combined with \"file\"; use a separate entry for each");
    if (!entry->file && file_only_key)
        return FAIL_AT_KEY(reader->json, file_only_key, reader->error,
                           "applies only to a \"file\"; remove it");
    if (entry->file)
        return read_csv_file(scene, reader, node, entry);
    if (positions)
        TRY(read_positions(reader, positions, &entry->desc.positions));
    warn_of_plants_outside(scene, &entry->desc, NULL, positions);
    return SWARD_OK;
}

/* Hashes a list row by row, so that the same plants hash alike whether they are inline or in a
 * file. */
static uint64_t hash_plant_list(uint64_t hash, const sward_plant_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        float row[LISTED_COLUMNS];
        for (size_t column = 0; column < LISTED_COLUMNS; column++) {
            const float *values = listed_values(list, column);
            row[column] = values ? values[i] : SWARD_AUTO;
        }
        hash = hash_bytes(hash, row, sizeof row);
        if (list->species && list->species[i])
            hash = hash_text(hash, list->species[i]);
    }
    return hash;
}

static sward_status read_mix(const JsonReader *reader, const cJSON *node, sward_plants_desc *desc) {
    if (!cJSON_IsObject(node) || !node->child)
        return fail_type_mismatch(
            reader, node, "species with their weights, such as {\"tree\": 3, \"bamboo\": 1}");
    sward_species_weight *mix =
        sward_arena_allocate(reader->arena, sward_json_length(node), sizeof *mix);
    if (!mix)
        return NO_MEMORY(reader->error);
    desc->mix = mix;
    for (const cJSON *member = node->child; member; member = member->next) {
        if (sward_json_is_comment(member))
            continue;
        if (!cJSON_IsNumber(member))
            return fail_type_mismatch(reader, member, "a number");
        mix[desc->mix_count++] = (sward_species_weight){member->string, member->valuedouble};
    }
    return SWARD_OK;
}

/* Checks the species of a valid description's mix, and adds them to the scene's hash in the order
 * of their names. */
static sward_status hash_mix(sward_scene *scene, const JsonReader *reader, const cJSON *node,
                             const sward_plants_desc *desc) {
    SpeciesMix mix = {0};
    sward_status status =
        sward_species_mix_init(&mix, &scene->memory, &scene->species_table, desc, reader->error);
    for (const MixedSpecies *item = mix.items; status == SWARD_OK && item < mix.items + mix.count;
         item++)
        scene->hash = hash_bytes(hash_text(scene->hash, item->species->desc->name), &item->weight,
                                 sizeof item->weight);
    sward_release(&scene->memory, mix.items);
    return sward_json_locate_error(reader->json, node, status, reader->error);
}

static sward_status read_areas(sward_scene *scene, const JsonReader *reader, const cJSON *node,
                               sward_plants_desc *desc) {
    const cJSON *area = json_member(node, "area"), *exclude = json_member(node, "exclude");
    if (area)
        TRY(sward_read_area(scene, reader, area, &desc->area));
    if (!exclude)
        return SWARD_OK;
    void *buffer;
    TRY(sward_read_alloc_list(reader, exclude, MAX_EXCLUSIONS, sizeof(sward_area), &buffer,
                              &desc->exclude_count));
    sward_area *excluded = buffer;
    desc->exclude = excluded;
    for (const cJSON *item = exclude->child; item; item = item->next)
        TRY(sward_read_area(scene, reader, item, excluded++));
    return SWARD_OK;
}

static sward_status read_entry(sward_scene *scene, const JsonReader *reader, const cJSON *node,
                               sward_plants_desc *desc) {
    ScenePlants entry;
    sward_fields_default_in(&sward_scene_plants_fields, &entry, scene->root.world.version);
    entry.desc.struct_size = sizeof entry.desc;
    TRY(sward_read_object(reader, node, &sward_scene_plants_fields, &entry));
    if (entry.desc.species) {
        uint32_t species_index;
        sward_status status =
            sward_species_table_find(&scene->species_table, entry.desc.species, &species_index,
                                     "plants.species", reader->error);
        TRY(sward_json_locate_error(reader->json, node, status, reader->error));
        entry.desc.species = scene->species_table.species.items[species_index].desc->name;
    }
    if (json_member(node, "mix"))
        TRY(read_mix(reader, json_member(node, "mix"), &entry.desc));
    TRY(read_areas(scene, reader, node, &entry.desc));
    TRY(read_plant_list(scene, reader, node, &entry));
    TRY(sward_read_validate(reader, node, &sward_plants_fields, &entry.desc));

    *desc = entry.desc;
    sward_scene_hash_entry(scene, &sward_plants_fields, desc, NULL);
    scene->hash = hash_plant_list(scene->hash, &desc->positions);
    for (size_t i = 0; i < desc->exclude_count; i++)
        scene->hash = hash_number(scene->hash, sward_hash_area(&desc->exclude[i]));
    return desc->mix_count > 0 ? hash_mix(scene, reader, node, desc) : SWARD_OK;
}

sward_status sward_read_plants(sward_scene *scene, const JsonReader *reader) {
    const cJSON *list = json_member(scene->json.root, "plants");
    void *buffer;
    TRY(sward_read_alloc_list(reader, list, MAX_ENTITIES, sizeof *scene->plants, &buffer,
                              &scene->plants_count));
    sward_plants_desc *desc = scene->plants = buffer;
    for (const cJSON *node = json_first_child(list); node; node = node->next)
        TRY(read_entry(scene, reader, node, desc++));
    return SWARD_OK;
}
