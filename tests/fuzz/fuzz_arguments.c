/* Reads each line of the input as an argument of the command line. Its seeds, sweeps and shard then
 * make a batch plan, and its --set values go to a scene and to a mesh. */
#include "fuzz.h"

#include "batch/plan_parser.h"

#include <stdlib.h>
#include <string.h>

#define MAX_ARGUMENTS 32

static bool fuzz_overrides(const StringList *overrides) {
    const char *const *items = (const char *const *)overrides->items;
    sward_error error;
    sward_mesh_desc mesh = sward_mesh_defaults();
    check_result(sward_mesh_override(&mesh, items, overrides->count, &error), &error);

    static const char text[] =
        "{\"wind\": {\"speed\": [2, 5]}, \"fires\": [{\"position\": [9, 9]}],"
        " \"plants\": [{\"species\": \"tree\", \"count\": 3}]}";
    sward_scene_desc scene = sward_scene_defaults();
    scene.text = text;
    scene.text_size = sizeof text - 1;
    scene.overrides = items;
    scene.override_count = overrides->count;
    return fuzz_scene_desc(scene);
}

static bool fuzz_plan(Options options) {
    options.runs = NULL; /* run tables have a target of their own */
    BatchPlan plan;
    bool is_accepted = plan_from_options(&plan, &options) == EXIT_OK;
    if (is_accepted) {
        StringList overrides = plan_overrides(&plan, &options, plan.point_count - 1);
        is_accepted = fuzz_overrides(&overrides);
        string_list_free(&overrides);
    }
    plan_free(&plan);
    return is_accepted;
}

static bool fuzz_arguments(const char *data, size_t size) {
    char *text = strndup(data, size), *rest = text, *arguments[MAX_ARGUMENTS + 1] = {0};
    for (size_t i = 0; i < MAX_ARGUMENTS && rest; i++)
        arguments[i] = strsep(&rest, "\n");
    Options options;
    bool is_accepted =
        parse_options(&options, "batch", ~(OptionSet)0, arguments) == EXIT_OK && fuzz_plan(options);
    free_options(&options);
    free(text);
    return is_accepted;
}

FUZZ_INITIALIZE {
    const char *valid = "--seeds\n1..3\n--sweep\nwind.speed=2,[4,9]\n--set\nplants.0.count=5";
    require(fuzz_arguments(valid, strlen(valid)), "valid arguments are refused");
    return 0;
}

FUZZ_TARGET {
    fuzz_arguments((const char *)data, size);
    return 0;
}
