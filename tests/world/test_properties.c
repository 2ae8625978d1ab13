/* What must hold of any world under any calls. SWARD_SEEDS=N tries more of them. */
#include "support/chaos.h"

#define FRAMES 90

static void assert_all_finite(const sward_world *world, Chaos chaos) {
    sward_column column;
    for (size_t i = 0; sward_column_at(world, i, &column); i++)
        for (size_t row = 0; column.type >= SWARD_FLOAT32 && row < column.count; row++) {
            int kind = column.type == SWARD_FLOAT32 ? fpclassify(((const float *)column.data)[row]) : fpclassify(((const double *)column.data)[row]);
            if (kind != FP_NORMAL && kind != FP_ZERO)
                fail_at(__FILE__, __LINE__, "seed %d, frame %d: %s.%s is not normal in row %zu", (int)chaos.seed, (int)sward_world_frame(world), column.table, column.name, row);
        }
}

static void expect_same(uint64_t hash, uint64_t expected, Chaos chaos, int frame, const char *how) {
    if (hash != expected)
        fail_at(__FILE__, __LINE__, "seed %d, frame %d differs %s", (int)chaos.seed, frame, how);
}

static void try_seed(Chaos chaos) {
    sward_host_desc host = sward_host_defaults();
    host.threads = 1;
    sward_world *plain = chaos_world(chaos, &host);
    do
        host.simd = (sward_simd)(1 + ((uint64_t)host.simd + chaos.seed / 4 % 4 * (host.simd == 0)) % 4);
    while (!sward_simd_available(host.simd));
    host.threads = 3;
    sward_world *rolled = chaos_world(chaos, &host), *saved = chaos_world(chaos, NULL);

    for (int frame = 0; frame < FRAMES; frame++) {
        uint64_t expected = chaos_step(chaos, plain);
        assert_all_finite(plain, chaos);

        assert_ok(sward_checkpoint_take(rolled, (uint32_t)frame % 3, &last_error));
        for (int i = 0; i < frame % 4; i++)
            chaos_step((Chaos){~chaos.seed, chaos.is_wild}, rolled);
        assert_ok(sward_checkpoint_restore(rolled, (uint32_t)frame % 3, &last_error));
        expect_same(chaos_step(chaos, rolled), expected, chaos, frame, "on another back end, after a rollback");

        if (frame % 3 == 0)
            copy_world(saved, saved);
        expect_same(chaos_step(chaos, saved), expected, chaos, frame, "after a save");
    }
    sward_world_destroy(plain);
    sward_world_destroy(rolled);
    sward_world_destroy(saved);
}

static void try_seeds(bool is_wild) {
    const char *wanted = getenv("SWARD_SEEDS");
    for (uint64_t seed = wanted ? strtoull(wanted, NULL, 10) : 24; seed > 0; seed--)
        try_seed((Chaos){seed, is_wild});
}

TEST(usual_values_stay_finite_and_give_one_hash) {
    try_seeds(false);
}

TEST(so_do_values_from_the_ends_of_their_ranges) {
    try_seeds(true);
}
