#include "batch/plan_survey.h"

#include "batch/checksum.h"
#include "console/messages.h"
#include "files/file_io.h"
#include "util/string_utils.h"

#include <stdlib.h>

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

/* Returns 0 if `path` is NULL, or cannot be read. */
static uint64_t file_checksum(const char *path) {
    size_t size;
    char *bytes = path ? read_file(path, &size) : NULL;
    uint64_t checksum = bytes ? compute_checksum(bytes, size) : 0;
    free(bytes);
    return checksum;
}

/* A game may replace its save at any time. That counts as a fault, so that a rerun retries it. */
static ExitStatus check_unchanged(const char *path, uint64_t checksum) {
    if (file_checksum(path) != checksum)
        return FAIL(EXIT_FAULT, "%s: has changed since the batch began; give the batch a copy",
                    path);
    return EXIT_OK;
}

ExitStatus plan_open_run(const BatchPlan *plan, const Options *options, uint64_t point,
                         Simulation *simulation) {
    ExitStatus outcome = simulation_open(simulation, options->operands.items[0], options, NULL);
    TRY(check_unchanged(options->resume, plan->save_checksum));
    TRY(check_unchanged(options->inputs, plan->log_checksum));
    TRY(outcome);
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
    plan->save_checksum = file_checksum(options->resume);
    plan->log_checksum = file_checksum(options->inputs);
    return try_saved_world(plan, options, valid_point);
}
