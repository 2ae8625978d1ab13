/* Removes bodies. Hosts may read the table after any call, so the later rows move up at once. The
 * BVHs are only patched, which costs far less than building them again. */
#include "base/close_gaps.h"
#include "bodies/bodies.h"

/* Hides a body from the queries of a tree, if it is there. `rows` has the row of each AABB. */
static void disable_leaf(Bvh *tree, const uint32_t *rows, uint32_t row, const Aabb *aabb) {
    BvhQuery query;
    EACH_OVERLAP (query, tree, aabb)
        if (rows[query.found] == row) {
            sward_bvh_set_enabled(tree, query.leaf, false);
            return;
        }
}

/* Wakes a body's island and its neighbours, and takes it out of the trees. */
static void detach(Bodies *bodies, uint32_t row) {
    sward_body_wake(bodies, row);
    if (!bodies->trees_are_current)
        return;
    Aabb aabb = sward_body_swept_aabb(&bodies->list.items[row], 0);
    sward_bodies_wake_in_aabb(bodies, &aabb);
    disable_leaf(&bodies->resting_tree, bodies->resting_rows.items, row, &aabb);
    disable_leaf(&bodies->awake_tree, bodies->awake_rows.items, row, &aabb);
}

static void remove_occluders(Bodies *bodies, const uint32_t *rows, size_t count) {
    uint32_t *ids = bodies->parents.items; /* `parents` is unused between ticks. */
    for (size_t i = 0; i < count; i++)
        ids[i] = bodies->rows.id[rows[i]];
    sward_occluders_remove(&bodies->occluders, ids, count);
}

/* Returns, for each row and for the end of the list, how many of the rows before it will be left.
 * That is its new row. A row that is removed shares the number of the next. */
static const uint32_t *map_rows(Bodies *bodies, const uint32_t *rows, size_t count) {
    uint32_t *new_rows = bodies->parents.items, row = 0;
    for (uint32_t removed = 0; removed <= count; removed++)
        for (size_t last = removed < count ? rows[removed] : bodies->list.count; row <= last; row++)
            new_rows[row] = row - removed;
    return new_rows;
}

static void renumber_trees(Bodies *bodies, const uint32_t *new_rows) {
    for (size_t i = 0; i < bodies->resting_rows.count; i++)
        bodies->resting_rows.items[i] = new_rows[bodies->resting_rows.items[i]];
    for (size_t i = 0; i < bodies->awake_rows.count; i++)
        bodies->awake_rows.items[i] = new_rows[bodies->awake_rows.items[i]];
    bodies->indexed_count = new_rows[bodies->indexed_count];
}

static void renumber_awake(Bodies *bodies, const uint32_t *new_rows) {
    size_t kept = 0;
    for (size_t i = 0; i < bodies->awake.count; i++) {
        uint32_t row = bodies->awake.items[i].key;
        if (new_rows[row + 1] > new_rows[row])
            bodies->awake.items[kept++] = (SortItem){new_rows[row], 0};
    }
    bodies->awake.count = kept;
}

static void renumber_islands(Bodies *bodies, const uint32_t *new_rows) {
    for (size_t row = 0; bodies->asleep_count > 0 && row < bodies->list.count; row++) {
        Body *body = &bodies->list.items[row];
        if (body->is_asleep)
            body->next_asleep = new_rows[body->next_asleep];
    }
}

void sward_bodies_remove(Bodies *bodies, const uint32_t *rows, size_t count) {
    /* Waking searches the resting tree, so while any body sleeps it must be renumbered below. Only
     * current trees are. */
    if (bodies->asleep_count > 0 && !bodies->trees_are_current)
        sward_bodies_build_trees(bodies);
    for (size_t i = 0; i < count; i++)
        detach(bodies, rows[i]);
    remove_occluders(bodies, rows, count);

    const uint32_t *new_rows = map_rows(bodies, rows, count);
    bodies->list.count =
        close_gaps(bodies->list.items, bodies->list.count, sizeof(Body), rows, count);
    sward_table_remove_rows(&bodies->rows.table, rows, count);
    if (bodies->trees_are_current)
        renumber_trees(bodies, new_rows);
    renumber_awake(bodies, new_rows);
    renumber_islands(bodies, new_rows);

    /* The patched trees serve queries, but a tick needs new ones. */
    bodies->awake_changed = bodies->resting_changed = true;
}
