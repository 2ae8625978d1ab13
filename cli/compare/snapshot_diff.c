#include "compare/snapshot_diff.h"

#include "console/messages.h"
#include "util/memory.h"
#include "util/string_utils.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A pair of corresponding rows, one from each snapshot. The key is their id or their position. */
typedef struct RowMatch {
    int64_t key;
    size_t rows[2];
} RowMatch;

typedef struct DiffContext {
    SnapshotDiff *diff;
    sward_snapshot *snapshots[2];
    double tolerance; /* negative to require identical bits, and the same order of rows */

    /* These describe the table being compared. If `matches` is NULL, rows pair up by position. */
    const char *table;
    RowMatch *matches;
    size_t match_count;
} DiffContext;

static bool find_column(const sward_snapshot *snapshot, const char *table, const char *name,
                        sward_column *column) {
    for (size_t i = 0; sward_snapshot_column(snapshot, i, column); i++)
        if (strcmp(column->table, table) == 0 && strcmp(column->name, name) == 0)
            return true;
    return false;
}

static ColumnDiff *add_column_diff(const DiffContext *context, const sward_column *column,
                                   char *structural_change) {
    SnapshotDiff *diff = context->diff;
    diff->items = xrealloc(diff->items, (diff->count + 1) * sizeof *diff->items);
    ColumnDiff *column_diff = &diff->items[diff->count++];
    *column_diff = (ColumnDiff){.structural_change = structural_change};
    snprintf(column_diff->column, sizeof column_diff->column, "%s%s%s", column->table,
             column->table[0] ? "." : "", column->name);
    return column_diff;
}

static const void *cell_pointer(const sward_column *column, size_t row) {
    return (const char *)column->data + row * sward_type_size(column->type);
}

static double cell_value(const sward_column *column, size_t row) {
    const void *cell = cell_pointer(column, row);
    switch (column->type) {
    case SWARD_UINT8:
        return *(const uint8_t *)cell;
    case SWARD_INT32: /* an id of up to 32 bits, or -1 */
        return *(const int32_t *)cell == -1 ? -1.0 : *(const uint32_t *)cell;
    case SWARD_UINT32:
        return *(const uint32_t *)cell;
    case SWARD_UINT64:
        return (double)*(const uint64_t *)cell;
    case SWARD_FLOAT32:
        return *(const float *)cell;
    default:
        return *(const double *)cell;
    }
}

/* Maps a floating-point value to an unsigned integer that preserves order, so that adjacent
 * representable values differ by 1. */
static uint64_t cell_ulp_index(const sward_column *column, size_t row) {
    size_t size = sward_type_size(column->type);
    uint64_t bits = 0, sign = (uint64_t)1 << (8 * size - 1);
    memcpy(&bits, cell_pointer(column, row), size);
    return bits & sign ? sign - (bits & ~sign) : sign + bits;
}

static sward_number_text format_cell(const sward_column *column, size_t row) {
    if (column->type == SWARD_UINT64) {
        sward_number_text digits;
        snprintf(digits.text, sizeof digits.text, "%" PRIu64,
                 ((const uint64_t *)column->data)[row]);
        return digits;
    }
    double value = cell_value(column, row);
    return column->type == SWARD_FLOAT32 ? sward_text_of_float((float)value) : sward_text_of(value);
}

static int compare_matches(const void *a, const void *b) {
    const RowMatch *first = a, *second = b;
    return first->key != second->key
               ? (first->key > second->key) - (first->key < second->key)
               : (first->rows[0] > second->rows[0]) - (first->rows[0] < second->rows[0]);
}

static RowMatch *sorted_ids(const sward_column *ids) {
    RowMatch *sorted = xrealloc(NULL, ids->count * sizeof *sorted);
    for (size_t row = 0; row < ids->count; row++)
        sorted[row] = (RowMatch){((const uint32_t *)ids->data)[row], {row, row}};
    qsort(sorted, ids->count, sizeof *sorted, compare_matches);
    return sorted;
}

/* Pairs rows with equal ids by a sort-merge join, and records ids that only one snapshot has. */
static void match_ids(DiffContext *context, const sward_column ids[2]) {
    RowMatch *a = context->matches = sorted_ids(&ids[0]), *b = sorted_ids(&ids[1]);
    size_t count = 0;
    int64_t first_unmatched = -1;
    bool is_reordered = false;
    for (size_t i = 0, k = 0; i < ids[0].count || k < ids[1].count;) {
        int64_t id_a = i < ids[0].count ? a[i].key : INT64_MAX,
                id_b = k < ids[1].count ? b[k].key : INT64_MAX;
        if (id_a == id_b) {
            is_reordered |= a[i].rows[0] != b[k].rows[0];
            /* The matches overwrite the part of `a` that has already been read. */
            a[count++] = (RowMatch){id_a, {a[i].rows[0], b[k].rows[0]}};
        } else if (first_unmatched < 0) {
            first_unmatched = id_a < id_b ? id_a : id_b;
        }
        i += id_a <= id_b;
        k += id_b <= id_a;
    }
    free(b);
    context->match_count = count;
    if (first_unmatched >= 0)
        add_column_diff(context, ids,
                        xasprintf("%zu rows are only in the first and %zu only in the second; the "
                                  "first is id %" PRId64,
                                  ids[0].count - count, ids[1].count - count, first_unmatched));
    else if (is_reordered && context->tolerance < 0)
        add_column_diff(context, ids, xasprintf("the same rows are in another order"));
}

/* Pairs the rows of a new table. Events pair by position, because their id names the affected
 * entity and can repeat. So do the values of a column that belongs to no table, whose table name is
 * empty. */
static void match_rows(DiffContext *context, const sward_column columns[2]) {
    free(context->matches);
    context->matches = NULL;
    context->table = columns->table;
    context->match_count =
        columns[0].count < columns[1].count ? columns[0].count : columns[1].count;
    sward_column ids[2];
    bool has_ids = strcmp(columns->table, "events") != 0;
    for (size_t i = 0; i < 2; i++)
        has_ids = has_ids && find_column(context->snapshots[i], columns->table, "id", &ids[i]) &&
                  ids[i].type == SWARD_UINT32 && ids[i].count == columns[i].count;
    if (has_ids && columns->table[0])
        match_ids(context, ids);
    else if (columns[0].count != columns[1].count)
        add_column_diff(context, columns,
                        xasprintf("has %zu rows in the first and %zu in the second",
                                  columns[0].count, columns[1].count));
}

static void compare_values(const DiffContext *context, const sward_column columns[2]) {
    ColumnDiff *column_diff = NULL;
    for (size_t i = 0; i < context->match_count; i++) {
        RowMatch match = context->matches ? context->matches[i] : (RowMatch){(int64_t)i, {i, i}};
        size_t a = match.rows[0], b = match.rows[1];
        double abs_error = fabs(cell_value(&columns[0], a) - cell_value(&columns[1], b));
        if (memcmp(cell_pointer(&columns[0], a), cell_pointer(&columns[1], b),
                   sward_type_size(columns->type)) == 0 ||
            (columns->type != SWARD_UINT64 && abs_error <= context->tolerance))
            continue;
        if (!column_diff) {
            column_diff = add_column_diff(context, columns, NULL);
            uint64_t ulp_a = cell_ulp_index(&columns[0], a), ulp_b = cell_ulp_index(&columns[1], b);
            column_diff->row_count = context->match_count;
            column_diff->key_name = context->matches ? "id" : "row";
            column_diff->first_key = match.key;
            column_diff->a = format_cell(&columns[0], a);
            column_diff->b = format_cell(&columns[1], b);
            column_diff->is_float =
                columns->type == SWARD_FLOAT32 || columns->type == SWARD_FLOAT64;
            column_diff->ulps = ulp_a > ulp_b ? ulp_a - ulp_b : ulp_b - ulp_a;
        }
        column_diff->differing_rows++;
        column_diff->max_error = abs_error <= DBL_MAX && abs_error > column_diff->max_error
                                     ? abs_error
                                     : column_diff->max_error;
    }
}

static void compare_columns(DiffContext *context) {
    sward_column columns[2];
    for (size_t i = 0; sward_snapshot_column(context->snapshots[0], i, &columns[0]); i++) {
        if (!find_column(context->snapshots[1], columns->table, columns->name, &columns[1])) {
            add_column_diff(context, columns, xasprintf("is only in the first"));
            continue;
        }
        context->diff->columns_compared++;
        if (!context->table || !columns->table[0] || strcmp(context->table, columns->table) != 0)
            match_rows(context, columns);
        if (columns[0].type == columns[1].type)
            compare_values(context, columns);
        else
            add_column_diff(context, columns, xasprintf("is of another type in each"));
    }
    for (size_t i = 0; sward_snapshot_column(context->snapshots[1], i, &columns[1]); i++)
        if (!find_column(context->snapshots[0], columns[1].table, columns[1].name, &columns[0]))
            add_column_diff(context, &columns[1], xasprintf("is only in the second"));
}

ExitStatus compare_snapshots(SnapshotDiff *diff, const char *path_a, const char *path_b,
                             double tolerance) {
    *diff = (SnapshotDiff){0};
    DiffContext context = {diff, .tolerance = tolerance};
    ExitStatus outcome = EXIT_OK;
    for (size_t i = 0; i < 2 && outcome == EXIT_OK; i++) {
        sward_error error;
        outcome = check_status(
            sward_snapshot_load(i == 0 ? path_a : path_b, NULL, &context.snapshots[i], &error),
            &error);
        diff->frames[i] = outcome == EXIT_OK ? sward_snapshot_frame(context.snapshots[i]) : -1;
    }
    if (outcome == EXIT_OK)
        compare_columns(&context);
    free(context.matches);
    sward_snapshot_destroy(context.snapshots[0]);
    sward_snapshot_destroy(context.snapshots[1]);
    return outcome;
}

void snapshot_diff_free(SnapshotDiff *diff) {
    for (size_t i = 0; i < diff->count; i++)
        free(diff->items[i].structural_change);
    free(diff->items);
    *diff = (SnapshotDiff){0};
}

char *format_column_diff(const ColumnDiff *column_diff) {
    if (column_diff->structural_change)
        return xasprintf("%s: %s", column_diff->column, column_diff->structural_change);
    char *text = xasprintf("%s: %zu of %zu rows differ, by up to %.3g; first at %s %" PRId64
                           ": %s against %s",
                           column_diff->column, column_diff->differing_rows, column_diff->row_count,
                           column_diff->max_error, column_diff->key_name, column_diff->first_key,
                           column_diff->a.text, column_diff->b.text);
    if (column_diff->is_float)
        append_format(&text, ", %" PRIu64 " ULP%s apart", column_diff->ulps,
                      column_diff->ulps == 1 ? "" : "s");
    return text;
}

/* Returns a number's text, or null for NaN and infinity, which JSON cannot represent. Only their
 * names contain an n. */
static const char *json_number(const sward_number_text *number) {
    return strpbrk(number->text, "nN") ? "null" : number->text;
}

void report_snapshot_diff(Report *report, const SnapshotDiff *diff) {
    report_begin_array(report, "differences");
    for (size_t i = 0; i < diff->count; i++) {
        const ColumnDiff *column_diff = &diff->items[i];
        report_begin_object(report, NULL);
        report_string(report, "column", column_diff->column);
        if (column_diff->structural_change) {
            report_string(report, "remark", column_diff->structural_change);
        } else {
            report_number(report, "rows", (double)column_diff->row_count);
            report_number(report, "differing", (double)column_diff->differing_rows);
            report_number(report, "largest", column_diff->max_error);
            report_number(report, column_diff->key_name, (double)column_diff->first_key);
            report_raw(report, "a", json_number(&column_diff->a));
            report_raw(report, "b", json_number(&column_diff->b));
            report_number(report, "ulps",
                          column_diff->is_float ? (double)column_diff->ulps : SWARD_AUTO);
        }
        report_end(report);
    }
    report_end(report);
}
