#include "batch/results.h"

#include "console/messages.h"
#include "console/report.h"
#include "util/memory.h"
#include "util/string_utils.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* These names appear in the results files, so they must not change. */
static const char *const status_names[] = {[EXIT_OK] = "ok",
                                           [EXIT_MISMATCH] = "unexpected",
                                           [EXIT_BAD_INPUT] = "refused",
                                           [EXIT_FAULT] = "fault"};

typedef enum CellType {
    CELL_STRING,
    CELL_LITERAL, /* a number or boolean, unquoted in both files */
    CELL_JSON     /* an array, written raw in JSON and as text in CSV */
} CellType;

/* Writes one row to both files at once. The header row goes only to the CSV file. */
typedef struct RowWriter {
    sward_writer *csv, *jsonl;
    bool is_header;
    size_t cell_count;
} RowWriter;

/* Writes one cell. A NULL `text` is a missing value: empty in CSV and null in JSON. */
static void write_cell(RowWriter *row, const char *name, CellType type, const char *text) {
    sward_write_text(row->csv, row->cell_count++ > 0 ? "," : "");
    if (row->is_header) {
        sward_write_csv_text(row->csv, name);
        return;
    }
    (type == CELL_LITERAL ? sward_write_text : sward_write_csv_text)(row->csv, text ? text : "");
    sward_write_text(row->jsonl, row->cell_count > 1 ? ", " : "{");
    sward_write_json_text(row->jsonl, name);
    sward_write_text(row->jsonl, ": ");
    (type == CELL_STRING && text ? sward_write_json_text : sward_write_text)(row->jsonl,
                                                                             text ? text : "null");
}

/* Returns the end of the JSON number at the start of `text`, or NULL if there is none. */
static const char *skip_json_number(const char *text) {
    const char *cursor = text + (*text == '-'), *digits = "0123456789";
    if (!strspn(cursor, digits) || (cursor[0] == '0' && strspn(cursor, digits) > 1))
        return NULL;
    cursor += strspn(cursor, digits);
    if (*cursor == '.' && strspn(cursor + 1, digits))
        cursor += 1 + strspn(cursor + 1, digits);
    const char *exponent =
        *cursor == 'e' || *cursor == 'E' ? cursor + 1 + (cursor[1] == '-' || cursor[1] == '+') : "";
    return strspn(exponent, digits) ? exponent + strspn(exponent, digits) : cursor;
}

/* Returns the end of a JSON number or of nested arrays of numbers, or NULL if `text` starts with
 * neither. */
static const char *skip_json_numbers(const char *text, int depth) {
    if (*text != '[' || depth > 8)
        return skip_json_number(text);
    do
        text = skip_json_numbers(text + 1 + strspn(text + 1, " "), depth + 1);
    while (text && *text == ',');
    return text && *text == ']' ? text + 1 : NULL;
}

/* Classifies a swept value. Anything but a number, a boolean or an array of numbers is a string. */
static CellType cell_type_of(const char *value) {
    const char *end = skip_json_numbers(value, 0);
    if (end && !*end)
        return value[0] == '[' ? CELL_JSON : CELL_LITERAL;
    return strcmp(value, "true") == 0 || strcmp(value, "false") == 0 ? CELL_LITERAL : CELL_STRING;
}

/* Returns the text of a JSON string, or NULL if `value` is not one, or escapes anything but quotes
 * and backslashes. The caller frees it. */
static char *unquote(const char *value) {
    if (*value != '"')
        return NULL;
    char *text = xcalloc(strlen(value), 1), *end = text;
    for (value++; *value && *value != '"'; value++) {
        if (*value == '\\' && value[1] != '"' && value[1] != '\\')
            break;
        value += *value == '\\';
        *end++ = *value;
    }
    if (strcmp(value, "\"") != 0)
        replace_string(&text, NULL);
    return text;
}

/* Writes a swept value. An empty cell of --runs is a missing value. */
static void write_sweep_value(RowWriter *row, const char *path, const char *value) {
    char *text = unquote(value);
    write_cell(row, path, cell_type_of(value), text ? text : value[0] ? value : NULL);
    free(text);
}

static void write_parameters(RowWriter *row, const BatchPlan *plan, const RunRecord *record) {
    char seed[24];
    snprintf(seed, sizeof seed, "%" PRIu64, record->seed);
    uint64_t point = plan_point_of_run(plan, record->run);
    write_cell(row, "run", CELL_LITERAL, sward_text_of((double)record->run).text);
    write_cell(row, "point", CELL_LITERAL, sward_text_of((double)point).text);
    /* A seed of 2^53 or more is written as a string, because a double could round it. */
    write_cell(row, "seed", record->seed >> 53 ? CELL_STRING : CELL_LITERAL,
               record->metric_count > 0 || plan->seed_range_count > 0 ? seed : NULL);
    for (size_t i = 0; i < plan->sweep_count; i++)
        if (strcmp(plan->sweeps[i].path, "seed") != 0)
            write_sweep_value(row, plan->sweeps[i].path, plan_sweep_value(plan, point, i));
}

static void write_hash(RowWriter *row, const char *name, uint64_t hash, bool is_known) {
    char text[17];
    snprintf(text, sizeof text, "%016" PRIx64, hash);
    write_cell(row, name, CELL_STRING, is_known ? text : NULL);
}

static void write_row(RowWriter row, const Journal *journal, const RunRecord *record,
                      const StringList *metric_names) {
    bool completed = record->metric_count > 0;
    char *message = journal_read_message(journal, record);
    write_parameters(&row, journal->plan, record);
    write_cell(&row, "status", CELL_STRING, status_names[record->outcome]);
    write_cell(&row, "frames", CELL_LITERAL,
               completed ? sward_text_of((double)record->frames).text : NULL);
    write_hash(&row, "hash", record->hash, completed);
    write_hash(&row, "state_hash", record->state_hash, record->state_hash != 0);
    for (size_t i = 0; i < metric_names->count; i++)
        write_cell(&row, metric_names->items[i], CELL_LITERAL,
                   i < record->metric_count && record->metrics[i] != SWARD_AUTO
                       ? sward_text_of(record->metrics[i]).text
                       : NULL);
    write_cell(&row, "error", CELL_STRING, message);
    sward_write_text(row.csv, "\n");
    sward_write_text(row.jsonl, row.is_header ? "" : "}\n");
    free(message);
}

/* Lists the names of the metrics, which are read from an empty world. */
static ExitStatus list_metric_names(StringList *names) {
    sward_error error;
    sward_world_desc desc = sward_world_defaults();
    sward_world *empty;
    TRY(check_status(sward_world_create(&desc, NULL, &empty, &error), &error));
    sward_metric metric;
    while (sward_world_metric(empty, names->count, &metric))
        string_list_push_copy(names, metric.name);
    sward_world_destroy(empty);
    return EXIT_OK;
}

static ExitStatus open_results_file(const BatchPlan *plan, const char *extension,
                                    sward_writer **writer) {
    sward_error error;
    char *path = xasprintf("%s/results.%s", plan->dir, extension);
    sward_status status = sward_writer_open(path, NULL, writer, &error);
    free(path);
    return check_status(status, &error);
}

static ExitStatus finish_results_file(sward_writer **writer) {
    sward_error error;
    sward_status status = sward_writer_finish(*writer, &error);
    *writer = NULL;
    return check_status(status, &error);
}

static ExitStatus write_rows(RowWriter *row, const Journal *journal, StringList *metric_names,
                             uint64_t counts[EXIT_FAULT + 1]) {
    const BatchPlan *plan = journal->plan;
    TRY(list_metric_names(metric_names));
    TRY(open_results_file(plan, "csv", &row->csv));
    TRY(open_results_file(plan, "jsonl", &row->jsonl));
    RunRecord record = {0};
    write_row((RowWriter){row->csv, row->jsonl, .is_header = true}, journal, &record, metric_names);
    for (uint64_t i = 0; i < plan_run_count(plan); i++) {
        if (!journal_read(journal, plan_run_at(plan, i), &record))
            return FAIL(EXIT_FAULT,
                        "%s/runs.bin: run %" PRIu64 " cannot be read back; run the batch again",
                        plan->dir, plan_run_at(plan, i));
        write_row(*row, journal, &record, metric_names);
        counts[record.outcome]++;
    }
    TRY(finish_results_file(&row->csv));
    return finish_results_file(&row->jsonl);
}

static ExitStatus print_summary(const BatchPlan *plan, const uint64_t counts[EXIT_FAULT + 1],
                                const Options *options) {
    if (has_option(options, OPTION_JSON)) {
        Report report;
        TRY(report_open(&report, true));
        report_number(&report, "runs", (double)plan_run_count(plan));
        for (size_t i = 0; i <= EXIT_FAULT; i++)
            report_number(&report, status_names[i], (double)counts[i]);
        return report_close(&report);
    }
    if (!has_option(options, OPTION_QUIET) || counts[EXIT_OK] < plan_run_count(plan))
        print_stdout("%" PRIu64 " of %" PRIu64 " runs are ok; see %s/results.csv", counts[EXIT_OK],
                     plan_run_count(plan), plan->dir);
    return EXIT_OK;
}

ExitStatus write_results(const Journal *journal, const Options *options) {
    RowWriter row = {0};
    StringList metric_names = {0};
    uint64_t counts[EXIT_FAULT + 1] = {0};
    ExitStatus outcome = write_rows(&row, journal, &metric_names, counts);
    sward_writer_discard(row.csv);
    sward_writer_discard(row.jsonl);
    string_list_free(&metric_names);
    TRY(outcome);
    TRY(print_summary(journal->plan, counts, options));
    return counts[EXIT_FAULT]       ? EXIT_FAULT
           : counts[EXIT_BAD_INPUT] ? EXIT_BAD_INPUT
           : counts[EXIT_MISMATCH]  ? EXIT_MISMATCH
                                    : EXIT_OK;
}
