#include "math/random.h"
#include "state/row_mover.h"
#include "support/test.h"

#define ROW_COUNT 5000

typedef struct Sample {
    Table table;
    uint32_t *value;
    uint8_t *flag;
    double *absent;
} Sample;

#define ROWS Sample
static const Column columns[] = {
    {COLUMN(value)}, {COLUMN(flag)}, {COLUMN(absent), .optional = true}};
#undef ROWS

static Sample numbered_rows(Memory *memory) {
    Sample rows = {.table = TABLE("sample", columns)};
    assert_true(sward_table_reserve(&rows.table, memory, ROW_COUNT));
    sward_table_append(&rows.table, ROW_COUNT);
    for (uint32_t row = 0; row < ROW_COUNT; row++) {
        rows.value[row] = row;
        rows.flag[row] = (uint8_t)row;
    }
    return rows;
}

static uint64_t hash_rows(Sample *rows, Jobs *jobs) {
    return sward_table_hash(&rows->table, sward_table_visible_columns(&rows->table), jobs);
}

/* The moves overlap one another, and there are more than the queue holds. */
TEST(queued_moves_equal_the_same_moves_made_one_by_one) {
    Memory memory = sward_memory(NULL);
    Jobs jobs = {.memory = &memory, .simd = SWARD_SIMD_SCALAR, .threads = 3};
    for (int threaded = 0; threaded < 2; threaded++) {
        Sample queued = numbered_rows(&memory), direct = numbered_rows(&memory);
        uint64_t before = hash_rows(&queued, &jobs);
        RowMover mover = {&queued.table, threaded ? &jobs : NULL};
        for (uint64_t i = 0; i < 150; i++) {
            RowMove move = {random_key(1, i) % 4500, random_key(2, i) % 4500,
                            random_key(3, i) % 500};
            sward_row_mover_add(&mover, move);
            sward_table_move(&direct.table, move.to, move.from, move.count);
        }
        sward_row_mover_flush(&mover);
        assert_int_not_equal(hash_rows(&queued, &jobs), before);
        assert_int_equal(hash_rows(&queued, &jobs), hash_rows(&direct, &jobs));
        sward_table_release(&queued.table, &memory);
        sward_table_release(&direct.table, &memory);
    }
    sward_jobs_release(&jobs);
}
