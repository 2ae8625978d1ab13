#include "batch/plan_survey.h"

#include "batch/checksum.h"
#include "console/messages.h"
#include "files/file_io.h"
#include "util/string_utils.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* Hashes a scene together with its expectations. sward_scene_hash() omits them, but they affect
 * a run's status. */
static uint64_t hash_with_expectations(const sward_scene *scene) {
    uint64_t hash = sward_scene_hash(scene);
    sward_expectation expected;
    for (size_t i = 0; sward_scene_expectation(scene, i, &expected); i++) {
        char *text = xasprintf("%s %s %s %s", expected.metric, sward_text_of(expected.min).text,
                               sward_text_of(expected.max).text, sward_text_of(expected.time).text);
        for (const char *c = text; *c; c++)
            hash = sward_run_hash(hash, (unsigned char)*c);
        free(text);
    }
    return hash;
}

/* Raises each of `revisions` to the one that the scene depends on. */
static void raise_revisions(uint32_t *revisions, const sward_scene *scene) {
    sward_model model;
    for (size_t i = 0; scene && i < MAX_MODELS && sward_scene_model(scene, i, &model); i++)
        revisions[i] = model.revision > revisions[i] ? model.revision : revisions[i];
}

/* Copies the save or the log into the plan, since a game may replace the file at any time. It does
 * nothing if `path` is NULL. */
static ExitStatus keep_file(BatchPlan *plan, const char *path, uint64_t *checksum) {
    if (!path)
        return EXIT_OK;
    size_t size;
    char *bytes = read_file(path, &size);
    if (!bytes)
        return FAIL(EXIT_BAD_INPUT, "%s: cannot be read: %s; check the path", path,
                    strerror(errno));
    *checksum = compute_checksum(bytes, size);
    sward_error error;
    sward_status status = sward_storage_put(plan->kept_files, path, bytes, size, &error);
    free(bytes);
    return check_status(status, &error);
}

ExitStatus plan_open_run(const BatchPlan *plan, const Options *given, uint64_t point,
                         Simulation *simulation) {
    Options options = *given;
    options.storage = plan->kept_files;
    TRY(simulation_open(simulation, options.operands.items[0], &options, NULL));
    sward_error error = simulation->branch_error;
    if (plan->table && error.status != SWARD_OK)
        sward_run_table_locate(plan->table, (size_t)(point / plan_points_per_row(plan)), &error);
    return check_status(error.status, &error);
}

/* Opens one point's world, so that a mistake which every run would meet is reported once. */
static ExitStatus try_saved_world(const BatchPlan *plan, const Options *given, uint64_t point) {
    Options options = *given;
    options.overrides = plan_overrides(plan, given, point);
    Simulation simulation;
    StringList messages = {0};
    capture_stderr(&messages);
    ExitStatus outcome = plan_open_run(plan, &options, point, &simulation);
    capture_stderr(NULL);
    for (size_t i = 0; outcome != EXIT_OK && i < messages.count; i++)
        print_stderr("%s", messages.items[i]);
    simulation_close(&simulation);
    string_list_free(&messages);
    string_list_free(&options.overrides);
    return outcome;
}

static sward_status survey_point(const BatchPlan *plan, const Options *options, uint64_t point,
                                 Survey *survey, sward_error *error) {
    StringList overrides = plan_overrides(plan, options, point);
    sward_scene *scene;
    sward_status status = load_scene(options->operands.items[0], &overrides, &scene, error);
    survey->hash = sward_run_hash(survey->hash, scene ? hash_with_expectations(scene) : 0);
    raise_revisions(survey->revisions, scene);
    sward_scene_destroy(scene);
    string_list_free(&overrides);
    return status;
}

/* Surveys the points of one row, and sets `*valid_point` to a valid one. Without --runs, the whole
 * plan is one row. */
static ExitStatus survey_row(const BatchPlan *plan, const Options *options, uint64_t row,
                             Survey *survey, uint64_t *valid_point) {
    uint64_t count = plan_points_per_row(plan), rejected = 0;
    sward_error first_error = {.status = SWARD_OK}, error;
    for (uint64_t point = row * count; point < (row + 1) * count; point++) {
        sward_status status = survey_point(plan, options, point, survey, &error);
        if (status == SWARD_OK)
            *valid_point = point;
        else if (status != SWARD_BAD_INPUT)
            return check_status(status, &error);
        else if (rejected++ == 0)
            first_error = error;
    }
    if (rejected < count)
        return EXIT_OK;
    if (plan->table)
        sward_run_table_locate(plan->table, (size_t)row, &first_error);
    return check_status(SWARD_BAD_INPUT, &first_error);
}

ExitStatus plan_survey(BatchPlan *plan, const Options *options, Survey *survey) {
    *survey = (Survey){0};
    uint64_t valid_point = 0;
    for (uint64_t row = 0; row * plan_points_per_row(plan) < plan->point_count; row++)
        TRY(survey_row(plan, options, row, survey, &valid_point));
    if (!has_option(options, REPLAY_OPTIONS))
        return EXIT_OK;

    /* A save or a log may use any model, whatever the scene has. */
    sward_model model;
    for (size_t i = 0; i < MAX_MODELS && sward_model_at(i, &model); i++)
        survey->revisions[i] = model.revision;

    sward_error error;
    TRY(check_status(sward_storage_create(NULL, &plan->kept_files, &error), &error));
    TRY(keep_file(plan, options->resume, &plan->save_checksum));
    TRY(keep_file(plan, options->inputs, &plan->log_checksum));
    return try_saved_world(plan, options, valid_point);
}
