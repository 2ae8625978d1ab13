#include "batch/manifest.h"

#include "batch/journal.h"
#include "batch/plan_parser.h"
#include "batch/plan_survey.h"
#include "console/messages.h"
#include "files/directories.h"
#include "files/file_io.h"
#include "platform/filesystem.h"
#include "util/string_utils.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define MANIFEST_PATH "%s/batch.txt"
#define MANIFEST_MAGIC "sward-batch 1\n"
/* Release 1.0 would skip the columns of --runs and miscount the runs, so they need version 2. */
#define MANIFEST_MAGIC_WITH_COLUMNS "sward-batch 2\n"

static void append_column(char **text, const Sweep *column) {
    char *values = string_list_join(&column->values, '\t');
    append_format(text, "column %s\t%s\n", column->path, values);
    free(values);
}

ExitStatus plan_build_manifest(BatchPlan *plan, const Options *options) {
    Survey survey;
    TRY(plan_survey(plan, options, &survey));

    char **text = &plan->manifest;
    append_format(text, "%smodels",
                  plan->column_count > 0 ? MANIFEST_MAGIC_WITH_COLUMNS : MANIFEST_MAGIC);
    sward_model model;
    for (size_t i = 0; i < MAX_MODELS && sward_model_at(i, &model); i++)
        append_format(text, " %s=%" PRIu32, model.name, survey.revisions[i]);
    append_format(text, "\n");
    if (options->seeds)
        append_format(text, "seeds %s\n", options->seeds);
    for (size_t i = 0; i < plan->column_count; i++)
        append_column(text, &plan->sweeps[i]);
    for (size_t i = 0; i < options->sweeps.count; i++)
        append_format(text, "sweep %s\n", options->sweeps.items[i]);
    if (options->resume)
        append_format(text, "resume %016" PRIx64 "\n", plan->save_checksum);
    if (options->inputs)
        append_format(text, "inputs %016" PRIx64 "\n", plan->log_checksum);
    if (has_option(options, OPTION_FRAMES))
        append_format(text, "frames %" PRId64 "\n", options->frames);
    append_format(text, "%s%s", has_option(options, OPTION_UNTIL) ? "until fire-out\n" : "",
                  has_option(options, OPTION_TRACES) ? "traces\n" : "");
    if (has_option(options, OPTION_SNAPSHOTS))
        append_format(text, "snapshots format=%" PRId64 " every=%" PRId64 " only=%.*s\n",
                      options->format, options->every,
                      options->only ? (int)strcspn(options->only, "\r\n") : 0,
                      options->only ? options->only : "");
    append_format(text, "map-size %" PRId64 "\nscene %016" PRIx64 "\n", plan->map_size,
                  survey.hash);
    return EXIT_OK;
}

static ExitStatus parse_manifest_line(BatchPlan *plan, const char *line) {
    const char *rest = line;
    if (consume_prefix(&rest, "shard "))
        return parse_shard(plan, rest);
    append_format(&plan->manifest, "%s\n", line);
    if (consume_prefix(&rest, "map-size "))
        plan->map_size = strtoll(rest, NULL, 10);
    return consume_prefix(&rest, "seeds ")    ? parse_seeds(plan, rest)
           : consume_prefix(&rest, "column ") ? parse_column(plan, rest)
           : consume_prefix(&rest, "sweep ")  ? parse_sweep(plan, rest)
                                              : EXIT_OK;
}

static bool has_known_magic(const char *text) {
    return consume_prefix(&text, MANIFEST_MAGIC) ||
           consume_prefix(&text, MANIFEST_MAGIC_WITH_COLUMNS);
}

ExitStatus plan_load(BatchPlan *plan, const char *dir) {
    *plan = (BatchPlan){dir, .seed_count = 1, .point_count = 1};
    size_t size;
    char *path = xasprintf(MANIFEST_PATH, dir), *text = read_file(path, &size);
    ExitStatus outcome = text && has_known_magic(text) ? EXIT_OK : EXIT_BAD_INPUT;
    for (char *line = text, *end; outcome == EXIT_OK && (end = strchr(line, '\n'));
         line = end + 1) {
        *end = '\0';
        outcome = parse_manifest_line(plan, line);
    }
    if (outcome != EXIT_OK || plan->shard_count == 0 || plan->map_size < 0 ||
        plan->map_size > MAX_MAP_SIZE)
        outcome = FAIL(EXIT_BAD_INPUT, "%s: is %s; name the folder of a batch", path,
                       text ? "damaged, or from a newer sward" : "not there");
    free(path);
    free(text);
    return outcome == EXIT_OK ? check_run_limit(plan) : outcome;
}

/* Returns the manifest's second line, which lists the models, followed by the rest of it. */
static const char *models_line(const BatchPlan *plan) {
    return plan->manifest + strlen(MANIFEST_MAGIC);
}

static const char *next_line(const char *line) {
    line += strcspn(line, "\n");
    return *line ? line + 1 : line;
}

/* Returns the revision that the plan's results depend on. A model that the manifest does not list
 * is newer than the manifest, and counts as its first revision. */
static unsigned long model_revision(const BatchPlan *plan, const char *model) {
    char *key = xasprintf(" %s=", model);
    const char *line = models_line(plan), *found = strstr(line, key);
    unsigned long revision =
        found && found < next_line(line) ? strtoul(found + strlen(key), NULL, 10) : 1;
    free(key);
    return revision;
}

const char *plan_revised_model(const BatchPlan *plan, const BatchPlan *other) {
    sward_model model;
    for (size_t i = 0; sward_model_at(i, &model); i++)
        if (model_revision(plan, model.name) != model_revision(other, model.name))
            return model.name;
    return NULL;
}

char *plan_first_mismatch(const BatchPlan *plan, const BatchPlan *other) {
    const char *ours = next_line(models_line(plan)), *theirs = next_line(models_line(other));
    for (size_t length;
         length = strcspn(ours, "\n"), *ours && strncmp(ours, theirs, length + 1) == 0;) {
        ours += length + 1;
        theirs += length + 1;
    }
    if (!*ours && !*theirs)
        return NULL;
    /* These lines would mean nothing to a reader, so they are described instead of quoted. */
    static const struct {
        const char *prefix, *description;
    } opaque[] = {{"column ", "other rows in --runs"},
                  {"resume ", "another save for --resume"},
                  {"inputs ", "another log for --inputs"}};
    for (size_t i = 0; i < COUNT_OF(opaque); i++)
        if (consume_prefix(&ours, opaque[i].prefix) || consume_prefix(&theirs, opaque[i].prefix))
            return xasprintf("%s", opaque[i].description);
    if (strncmp(ours, "scene ", strlen("scene ")) == 0)
        return xasprintf("another scene, or other --set values");
    return xasprintf("\"%.*s\" where this has \"%.*s\"", (int)strcspn(theirs, "\n"), theirs,
                     (int)strcspn(ours, "\n"), ours);
}

/* Results from two revisions of a model must not be mixed. A folder from another revision is
 * therefore accepted only if no run will be added to it. */
static ExitStatus check_stored_models(const BatchPlan *plan, const BatchPlan *stored,
                                      ExistingRuns existing) {
    const char *model = plan_revised_model(plan, stored);
    if (!model)
        return EXIT_OK;
    if (existing == REPLACE_RUNS || !journal_is_complete(stored))
        return FAIL(
            EXIT_BAD_INPUT,
            "%s: the %s model has been revised since its runs were made, so new ones cannot "
            "join them; finish it with the sward that began it, or use another folder",
            plan->dir, model);
    print_stderr("%s: warning: the %s model has been revised since its runs were made; they are "
                 "kept, so use another folder for new results",
                 plan->dir, model);
    return EXIT_OK;
}

/* Fails unless the manifest in the plan's directory describes the same batch and shard. */
static ExitStatus check_stored_plan(const BatchPlan *plan, ExistingRuns existing) {
    BatchPlan stored;
    ExitStatus outcome = plan_load(&stored, plan->dir);
    char *mismatch = outcome == EXIT_OK ? plan_first_mismatch(plan, &stored) : NULL;
    if (outcome == EXIT_OK && !mismatch &&
        (stored.shard_index != plan->shard_index || stored.shard_count != plan->shard_count))
        mismatch = xasprintf("shard %" PRIu64 "/%" PRIu64, stored.shard_index, stored.shard_count);
    if (mismatch)
        outcome = FAIL(EXIT_BAD_INPUT,
                       "%s: was made from other inputs: %s; use another folder, or remove that one",
                       plan->dir, mismatch);
    if (outcome == EXIT_OK)
        outcome = check_stored_models(plan, &stored, existing);
    free(mismatch);
    plan_free(&stored);
    return outcome;
}

ExitStatus plan_prepare_directory(const BatchPlan *plan, ExistingRuns existing) {
    TRY(make_directories(plan->dir));
    char *path = xasprintf(MANIFEST_PATH, plan->dir),
         *text = xasprintf("%sshard %" PRIu64 "/%" PRIu64 "\n", plan->manifest, plan->shard_index,
                           plan->shard_count);
    StringList entries = {0};
    list_directory(plan->dir, &entries);
    bool is_empty = true;
    for (size_t i = 0; i < entries.count; i++)
        is_empty &= ends_with(entries.items[i], ".tmp");
    ExitStatus outcome =
        file_exists(path) ? check_stored_plan(plan, existing)
        : is_empty        ? write_file_atomic(path, text, strlen(text))
                          : FAIL(EXIT_BAD_INPUT,
                                 "%s: has other files in it, and no batch.txt; use a new or empty folder",
                                 plan->dir);
    string_list_free(&entries);
    free(path);
    free(text);
    return outcome;
}
