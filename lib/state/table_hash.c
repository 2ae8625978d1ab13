/* Hashes a table incrementally. The dirty pages are hashed in parallel with XXH3, and then the
 * cached hashes of all the pages are chained in order. docs/formats.md defines the result. */
#include "base/hash.h"
#include "state/table.h"

#define PAGES_PER_JOB 4

typedef struct HashTask {
    Table *table;
    ColumnSet columns;
    HashFunction *hash;
} HashTask;

static bool is_stale(const HashTask *task, size_t page, size_t column) {
    const Table *table = task->table;
    return (task->columns >> column & 1) && *table_page_hash(table, page, column) == 0;
}

static void hash_pages(void *context, uint32_t job) {
    const HashTask *task = context;
    Table *table = task->table;
    size_t end =
        min_size(((size_t)job + 1) * PAGES_PER_JOB, ceil_div(table->hashed_rows, PAGE_ROWS));
    for (size_t column = 0; column < table->column_count; column++)
        for (size_t page = (size_t)job * PAGES_PER_JOB; page < end; page++) {
            if (!is_stale(task, page, column))
                continue;
            size_t rows = min_size(PAGE_ROWS, table->hashed_rows - page * PAGE_ROWS);
            size_t size = sward_type_size(table->columns[column].type);
            const char *data = sward_table_data(table, column);
            *table_page_hash(table, page, column) =
                task->hash(0, data + page * PAGE_ROWS * size, rows * size);
        }
}

static bool any_stale(const HashTask *task, size_t pages) {
    for (size_t page = 0; page < pages; page++)
        for (size_t column = 0; column < task->table->column_count; column++)
            if (is_stale(task, page, column))
                return true;
    return false;
}

/* Hiding rows, or showing them, changes the last page without writing to it. */
static void follow_shown_rows(Table *table) {
    const size_t counts[] = {table->hashed_rows, table_shown_rows(table)};
    for (size_t i = 0; counts[0] != counts[1] && i < COUNT_OF(counts); i++)
        if (counts[i] > 0)
            sward_table_forget_hashes(table, 0, table->column_count, counts[i] - 1, 1);
    table->hashed_rows = counts[1];
}

uint64_t sward_table_hash(Table *table, ColumnSet columns, Jobs *jobs) {
    follow_shown_rows(table);
    size_t pages = ceil_div(table->hashed_rows, PAGE_ROWS);
    HashTask task = {table, columns, SIMD_PICK(jobs->simd, sward_hash)};
    if (any_stale(&task, pages))
        sward_jobs_run(jobs, ceil_div(pages, PAGES_PER_JOB), hash_pages, &task);

    uint64_t hash = 0;
    for (size_t page = 0; page < pages; page++) {
        uint64_t chosen[MAX_COLUMNS];
        size_t count = 0;
        for (size_t column = 0; column < table->column_count; column++)
            if (columns >> column & 1)
                chosen[count++] = *table_page_hash(table, page, column);
        hash = hash_bytes(hash, chosen, count * sizeof *chosen);
    }
    return hash;
}
