#include "batch/plan_parser.h"

#include "console/messages.h"
#include "util/memory.h"
#include "util/string_utils.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define MAX_RUNS 100000000
#define MAX_POINTS 1000000
#define MAX_SHARDS 1000000

/* Parses an unsigned decimal number and advances `*text` past it. Returns false if there is none
 * or it overflows. */
static bool consume_number(const char **text, uint64_t *number) {
    char *end;
    errno = 0;
    *number = strtoull(*text, &end, 10);
    bool ok = **text >= '0' && **text <= '9' && errno == 0;
    *text = end;
    return ok;
}

ExitStatus parse_seeds(BatchPlan *plan, const char *text) {
    const char *cursor = text;
    plan->seed_count = 0;
    do {
        uint64_t first, last;
        if (!consume_number(&cursor, &first) ||
            (last = first, consume_prefix(&cursor, "..") && !consume_number(&cursor, &last)) ||
            last < first || (*cursor && *cursor != ','))
            return FAIL(EXIT_BAD_INPUT,
                        "--seeds %s: use whole numbers and ascending ranges, separated by commas, "
                        "as in 1..100,250",
                        text);
        if (last - first >= MAX_RUNS - plan->seed_count)
            return FAIL(EXIT_BAD_INPUT, "--seeds %s: is over the limit of %d runs; use fewer", text,
                        MAX_RUNS);
        /* Two ranges overlap if either starts inside the other. Negative differences wrap. */
        for (size_t i = 0; i < plan->seed_range_count; i++)
            if (first - plan->seed_ranges[i].first < plan->seed_ranges[i].count ||
                plan->seed_ranges[i].first - first <= last - first)
                return FAIL(
                    EXIT_BAD_INPUT,
                    "--seeds %s: has a seed twice, which would count twice in the maps; keep one",
                    text);
        plan->seed_ranges =
            xrealloc(plan->seed_ranges, (plan->seed_range_count + 1) * sizeof *plan->seed_ranges);
        plan->seed_ranges[plan->seed_range_count++] = (SeedRange){first, last - first + 1};
        plan->seed_count += last - first + 1;
    } while (consume_prefix(&cursor, ","));
    return EXIT_OK;
}

/* Returns the length of a sweep's next value, which ends at a comma outside brackets and quotes. */
static size_t value_length(const char *text) {
    size_t length = 0;
    bool is_quoted = false;
    for (int depth = 0; text[length] && (is_quoted || depth > 0 || text[length] != ','); length++)
        if (is_quoted && text[length] == '\\' && text[length + 1])
            length++;
        else if (text[length] == '"')
            is_quoted = !is_quoted;
        else if (!is_quoted)
            depth += !!strchr("[{", text[length]) - !!strchr("]}", text[length]);
    return length;
}

static Sweep *add_sweep(BatchPlan *plan, const char *path, size_t length) {
    plan->sweeps = xrealloc(plan->sweeps, (plan->sweep_count + 1) * sizeof *plan->sweeps);
    Sweep *sweep = &plan->sweeps[plan->sweep_count++];
    *sweep = (Sweep){.path = xasprintf("%.*s", (int)length, path)};
    return sweep;
}

ExitStatus parse_sweep(BatchPlan *plan, const char *text) {
    const char *cursor = text + strcspn(text, "=");
    Sweep *sweep = add_sweep(plan, text, (size_t)(cursor - text));
    if (cursor == text || !*cursor || strpbrk(text, "\r\n"))
        return FAIL(EXIT_BAD_INPUT, "--sweep %s: write it on one line, as in wind.speed=2,5,[4,9]",
                    text);
    if (strcmp(sweep->path, "seed") == 0)
        return FAIL(EXIT_BAD_INPUT, "--sweep %s: use --seeds to vary the seed", text);
    const Sweep *first = plan_find_sweep(plan, sweep->path);
    if (first < plan->sweeps + plan->column_count)
        return FAIL(EXIT_BAD_INPUT, "--sweep %s: --runs has that path as a column; keep one", text);
    if (first != sweep)
        return FAIL(EXIT_BAD_INPUT,
                    "--sweep %s: that path is swept twice; list all its values in one --sweep",
                    text);
    for (size_t length; *cursor; cursor += length) {
        cursor += 1 + strspn(cursor + 1, " ");
        if ((length = value_length(cursor)) == 0)
            return FAIL(EXIT_BAD_INPUT, "--sweep %s: a value is missing; remove its comma", text);
        string_list_push(&sweep->values, xasprintf("%.*s", (int)length, cursor));
    }
    plan->point_count *= sweep->values.count;
    if (plan->point_count > MAX_POINTS)
        return FAIL(EXIT_BAD_INPUT,
                    "--sweep %s: brings the combinations over the limit of %d; use fewer values",
                    text, MAX_POINTS);
    return EXIT_OK;
}

/* Makes the newest sweep a column. Returns false if it does not fit the others, or is too long. */
static bool end_column(BatchPlan *plan) {
    plan->point_count = plan->sweeps[plan->sweep_count - 1].values.count;
    return ++plan->column_count == plan->sweep_count &&
           plan->point_count == plan->sweeps->values.count && plan->point_count <= MAX_POINTS;
}

ExitStatus parse_column(BatchPlan *plan, const char *text) {
    size_t length = strcspn(text, "\t");
    Sweep *column = add_sweep(plan, text, length);
    for (text += length; *text++; text += length) {
        length = strcspn(text, "\t");
        string_list_push(&column->values, xasprintf("%.*s", (int)length, text));
    }
    return column->values.count > 0 && end_column(plan) ? EXIT_OK : EXIT_BAD_INPUT;
}

static ExitStatus load_columns(BatchPlan *plan, const Options *options) {
    sward_error error;
    TRY(check_status(sward_run_table_load(options->runs, NULL, &plan->table, &error), &error));
    const char *path, *value;
    for (size_t i = 0; (path = sward_run_table_path(plan->table, i)); i++) {
        Sweep *column = add_sweep(plan, path, strlen(path));
        for (size_t row = 0; (value = sward_run_table_value(plan->table, row, i)); row++)
            string_list_push_copy(&column->values, value);
        if (!end_column(plan))
            return FAIL(EXIT_BAD_INPUT, "%s: has more rows than the limit of %d; use fewer",
                        options->runs, MAX_POINTS);
    }
    if (options->seeds && plan_find_sweep(plan, "seed"))
        return FAIL(EXIT_BAD_INPUT,
                    "%s: its column \"seed\" and --seeds both give the seed; keep one",
                    options->runs);
    return EXIT_OK;
}

ExitStatus parse_shard(BatchPlan *plan, const char *text) {
    const char *cursor = text;
    if (!consume_number(&cursor, &plan->shard_index) || !consume_prefix(&cursor, "/") ||
        !consume_number(&cursor, &plan->shard_count) || *cursor ||
        plan->shard_index >= plan->shard_count || plan->shard_count > MAX_SHARDS)
        return FAIL(EXIT_BAD_INPUT, "--shard %s: use I/N, with I from 0 to N - 1, and N up to %d",
                    text, MAX_SHARDS);
    return EXIT_OK;
}

ExitStatus check_run_limit(const BatchPlan *plan) {
    if (plan->seed_count * plan->point_count > MAX_RUNS)
        return FAIL(EXIT_BAD_INPUT,
                    "%" PRIu64 " runs are over the limit of %d; use fewer seeds or values",
                    plan->seed_count * plan->point_count, MAX_RUNS);
    return EXIT_OK;
}

ExitStatus plan_from_options(BatchPlan *plan, const Options *options) {
    *plan = (BatchPlan){options->out_dir, .seed_count = 1, .point_count = 1, .shard_count = 1,
                        .map_size = options->map_size};
    if (options->seeds)
        TRY(parse_seeds(plan, options->seeds));
    if (options->runs)
        TRY(load_columns(plan, options));
    for (size_t i = 0; i < options->sweeps.count; i++)
        TRY(parse_sweep(plan, options->sweeps.items[i]));
    if (options->shard)
        TRY(parse_shard(plan, options->shard));
    return check_run_limit(plan);
}
