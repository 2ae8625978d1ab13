#include "support/worlds.h"

typedef struct Ledger {
    long allocations, failing; /* the one of that number fails */
    size_t bytes, peak;
} Ledger;

static void *allocate(void *context, size_t size) {
    Ledger *ledger = context;
    if (++ledger->allocations == ledger->failing)
        return NULL;
    ledger->peak = max_size(ledger->peak, ledger->bytes += size);
    return malloc(size);
}

static void release(void *context, void *block, size_t size) {
    ((Ledger *)context)->bytes -= size;
    free(block);
}

static sward_host_desc host_with(Ledger *ledger) {
    sward_host_desc host = sward_host_defaults();
    host.allocator = (sward_allocator){allocate, release, ledger};
    host.threads = 1;
    return host;
}

TEST(the_meadow_takes_at_most_80_bytes_a_plant_and_its_steps_none) {
    static Ledger ledger;
    sward_host_desc host = host_with(&ledger);
    sward_world *world = fixture_world("meadow", &host);
    long allocations = ledger.allocations;
    hash_of_run(world, 10);
    assert_int_equal(ledger.allocations, allocations);
    assert_int_equal(sward_world_peak_memory(world), ledger.peak);
    assert_between((double)ledger.peak / metric(world, "plants"), 42, 80);
    close_worlds();
    assert_int_equal(ledger.bytes, 0);
}

static sward_status run_small_scene(const char *path, Ledger *ledger) {
    sward_host_desc host = host_with(ledger);
    sward_scene_desc desc = sward_scene_defaults();
    desc.path = path;
    desc.allocator = host.allocator;
    desc.overrides = (const char *[]){"world.max=[14, 34]"};
    desc.override_count = 1;
    sward_snapshot_desc snapshot = sward_snapshot_defaults();
    sward_scene *scene;
    sward_world *world = NULL;
    uint64_t size;

    sward_status status = sward_scene_load(&desc, &scene, &last_error);
    if (status == SWARD_OK)
        status = sward_scene_create_world(scene, &host, &world, &last_error);
    for (int frame = 0; frame < 60 && status == SWARD_OK; frame++)
        status = sward_world_step(world, &last_error);
    if (status == SWARD_OK)
        status = sward_snapshot_size(world, &snapshot, &size, &last_error);
    sward_world_destroy(world);
    sward_scene_destroy(scene);
    return status;
}

static void fail_each_allocation(const char *path) {
    Ledger whole = {0};
    assert_ok(run_small_scene(path, &whole));
    for (long failing = 1; failing <= whole.allocations; failing++) {
        Ledger ledger = {.failing = failing};
        assert_int_equal(run_small_scene(path, &ledger), SWARD_OUT_OF_MEMORY);
        assert_contains(last_error.message, "out of memory");
        assert_int_equal(ledger.bytes, 0);
    }
}

TEST(each_failed_allocation_is_reported_and_leaks_nothing) {
    fail_each_allocation("fixtures/garden.json");
    fail_each_allocation("fixtures/siege.json");
}

TEST(a_failed_add_leaves_the_world_as_it_was) {
    static Ledger ledger;
    const char *scene =
        "{'wind': {'speed': 6, 'gust': 0.2}, 'plants': [{'species': 'vine', 'count': 99}]}";
    sward_host_desc host = host_with(&ledger);
    sward_world *world = hosted_world_of(&host, "%s", scene), *twin = world_of("%s", scene);
    sward_plants_desc desc = sward_plants_defaults();
    desc.species = "tree";
    desc.spacing = 3;

    long failures = 0;
    do {
        assert_int_equal(hash_of_run(world, 2), hash_of_run(twin, 2));
        ledger.failing = ledger.allocations + ++failures;
    } while (sward_plants_add(world, &desc, NULL, NULL) != SWARD_OK);
    ledger.failing = 0;
    assert_true(failures > 10);
    assert_ok(sward_plants_add(twin, &desc, NULL, &last_error));
    assert_int_equal(hash_of_run(world, 9), hash_of_run(twin, 9));
}
