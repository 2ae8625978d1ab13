/* `wind`. A change says only what differs from the wind before it. */
#include "scene/scene.h"

#include <stdlib.h>

static const Field changes_field = {"changes", .type = FIELD_CUSTOM,
                                    .help = "A list of {time, fade, and any key above}."};
const FieldTable sward_scene_wind_fields = {"wind", sizeof(sward_wind_desc), &changes_field, 1,
                                            .base = &sward_wind_fields};

static const Field label_field = LABEL_FIELD;
const FieldTable sward_scene_change_fields = {"wind", sizeof(WindChange), &label_field, 1,
                                              .base = &sward_wind_change_fields};

static int by_time(const void *first, const void *second) {
    const SceneChange *a = first, *b = second;
    if (a->change.time != b->change.time)
        return a->change.time < b->change.time ? -1 : 1;
    return a->place < b->place ? -1 : a->place > b->place;
}

static sward_status read_changes(sward_scene *scene, const Reader *reader, const cJSON *list) {
    const FieldTable *table = &sward_scene_change_fields;
    void *room;
    TRY(sward_read_list(reader, list, MAX_THINGS, sizeof(SceneChange), &room,
                        &scene->change_count));
    SceneChange *changes = scene->changes = room;

    /* Read once for the times, and again, in time order, over what went before. */
    size_t place = 0;
    for (const cJSON *node = json_first(list); node; node = node->next, place++) {
        changes[place] = (SceneChange){.node = node, .place = place};
        TRY(sward_read_object(reader, node, table, &changes[place].change));
    }
    TRY(sward_read_labels(reader, list));
    qsort(changes, scene->change_count, sizeof *changes, by_time);

    WindChange before = {.desc = scene->wind};
    for (size_t i = 0; i < scene->change_count; i++) {
        WindChange *change = &changes[i].change;
        *change = before;
        TRY(sward_read_object(reader, changes[i].node, table, change));
        TRY(sward_read_check(reader, changes[i].node, table, change));
        sward_scene_hash_entry(scene, table, change, &before);
        before.desc = change->desc;
    }
    return SWARD_OK;
}

sward_status sward_read_wind(sward_scene *scene, const Reader *reader) {
    const cJSON *node = json_member(scene->json.root, "wind");
    scene->wind = sward_wind_defaults();
    if (node)
        TRY(sward_read_object(reader, node, &sward_scene_wind_fields, &scene->wind));
    TRY(sward_read_check(reader, node, &sward_wind_fields, &scene->wind));
    sward_scene_hash_entry(scene, &sward_wind_fields, &scene->wind, NULL);
    return read_changes(scene, reader, json_member(node, "changes"));
}
