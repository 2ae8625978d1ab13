#include "support/worlds.h"

#include "world/world.h"

static sward_world *test_worlds[1024];
static size_t test_world_count;

void destroy_test_worlds(void) {
    while (test_world_count > 0)
        sward_world_destroy(test_worlds[--test_world_count]);
}

static sward_status load_scene_text(sward_scene **scene, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));

static sward_status load_scene_text(sward_scene **scene, const char *format, va_list arguments) {
    char text[16384];
    sward_scene_desc desc = sward_scene_defaults();
    desc.text = text;
    desc.text_size = (size_t)vsnprintf(text, sizeof text, format, arguments);
    assert_true(desc.text_size < sizeof text);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    return sward_scene_load(&desc, scene, &last_error);
}

#define LOAD_SCENE(scene, status, format)                               \
    va_list arguments;                                                  \
    va_start(arguments, format);                                        \
    sward_scene *scene; /* NOLINT(bugprone-macro-parentheses) */        \
    sward_status status = load_scene_text(&(scene), format, arguments); \
    va_end(arguments)

static sward_world *create_tracked_world(sward_scene *scene, const sward_host_desc *host) {
    assert_true(test_world_count < COUNT_OF(test_worlds));
    sward_status status =
        sward_scene_create_world(scene, host, &test_worlds[test_world_count], &last_error);
    sward_scene_destroy(scene);
    assert_ok(status);
    return test_worlds[test_world_count++];
}

sward_world *make_world(const char *format, ...) {
    LOAD_SCENE(scene, status, format);
    assert_ok(status);
    sward_host_desc host = sward_host_defaults();
    host.threads = 1;
    return create_tracked_world(scene, &host);
}

sward_world *make_world_with_host(const sward_host_desc *host, const char *format, ...) {
    LOAD_SCENE(scene, status, format);
    assert_ok(status);
    return create_tracked_world(scene, host);
}

sward_world *fixture_world(const char *name, const sward_host_desc *host) {
    char path[128];
    snprintf(path, sizeof path, "fixtures/%s.json", name);
    sward_scene_desc desc = sward_scene_defaults();
    desc.path = path;
    sward_scene *scene;
    assert_ok(sward_scene_load(&desc, &scene, &last_error));
    return create_tracked_world(scene, host);
}

uint64_t scene_hash_of(const char *format, ...) {
    LOAD_SCENE(scene, status, format);
    assert_ok(status);
    uint64_t hash = sward_scene_hash(scene);
    sward_scene_destroy(scene);
    return hash;
}

sward_status try_scene(const char *format, ...) {
    LOAD_SCENE(scene, status, format);
    sward_world *world = NULL;
    if (status == SWARD_OK)
        status = sward_scene_create_world(scene, NULL, &world, &last_error);
    sward_world_destroy(world);
    sward_scene_destroy(scene);
    return status;
}

void add_burnt_tree(sward_world *world, float x, float z) {
    sward_plants_desc desc = sward_plants_defaults();
    desc.species = "tree";
    desc.positions = (sward_plant_list){1, &x, .z = &z, .fire = (uint8_t[]){SWARD_BURNT}};
    assert_ok(sward_plants_add(world, &desc, NULL, &last_error));
}

void copy_world(sward_world *to, const sward_world *from) {
    size_t size = sward_save_size(from);
    void *save = malloc(size);
    assert_ok(sward_save(from, NULL, save, size, &last_error));
    assert_ok(sward_restore(to, save, size, NULL, &last_error));
    free(save);
}

sward_replay *replay_of(sward_world *world) {
    sward_storage *storage;
    sward_replay *replay;
    assert_ok(sward_storage_create(NULL, &storage, &last_error));
    assert_ok(sward_inputs_write_in(world, storage, "log", &last_error));
    assert_ok(sward_replay_load_in(storage, "log", NULL, &replay, &last_error));
    sward_storage_destroy(storage);
    return replay;
}

uint64_t hash_save(const sward_world *world) {
    size_t size = sward_save_size(world);
    char *save = malloc(size);
    assert_ok(sward_save(world, NULL, save, size, &last_error));
    /* A save ends with the checksum of the rest. */
    uint64_t checksum;
    memcpy(&checksum, save + size - sizeof checksum, sizeof checksum);
    free(save);
    return checksum;
}

void step(sward_world *world, int64_t frames) {
    assert_true(frames >= 0);
    for (; frames > 0; frames--)
        assert_ok(sward_world_step(world, &last_error));
}

void step_until(sward_world *world, double time) {
    step(world, llround(time * sward_world_rate(world)) - sward_world_frame(world));
}

uint64_t step_and_hash_frames(sward_world *world, int64_t frames) {
    uint64_t hash = 0;
    for (; frames > 0; frames--) {
        step(world, 1);
        hash = sward_run_hash(hash, sward_world_hash(world));
    }
    return hash;
}

double peak_bend(sward_world *world, size_t id, double until) {
    assert_true(until > sward_world_time(world));
    double peak = 0;
    while (sward_world_time(world) < until - 1e-9) {
        step(world, 1);
        peak = fmax(peak, plant_bend(world, id));
    }
    return peak;
}

size_t count_events(sward_world *world, sward_event_type type, double until) {
    assert_true(until > sward_world_time(world));
    size_t count = 0;
    while (sward_world_time(world) < until - 1e-9) {
        step(world, 1);
        for (size_t row = 0; row < count_table_rows(world, "events"); row++)
            count += cell_value(world, "events.type", row) == type;
    }
    return count;
}

double expected_lean(double speed, double wind_response, double max_bend) {
    double push = wind_response * speed / 10;
    return max_bend * push * push / (1 + push * push);
}

void wake_tiles_in(sward_world *world, Rect rect) {
    EACH_TILED_PATCH (patch, &world->plants) {
        TileRange range = sward_tile_range(patch->recipe, rect);
        EACH_TILE (id, patch, range)
            assert_true(sward_tile_want(&world->plants, &world->memory, id));
    }
    assert_true(sward_tiles_wake_wanted(&world->plants, &world->memory, NULL));
}
