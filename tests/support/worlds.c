#include "support/worlds.h"

static sward_world *open_worlds[1024];
static size_t open_count;

void close_worlds(void) {
    while (open_count > 0)
        sward_world_destroy(open_worlds[--open_count]);
}

static sward_status load(sward_scene **scene, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));

static sward_status load(sward_scene **scene, const char *format, va_list arguments) {
    char text[16384];
    sward_scene_desc desc = sward_scene_defaults();
    desc.text = text;
    desc.text_size = (size_t)vsnprintf(text, sizeof text, format, arguments);
    assert_true(desc.text_size < sizeof text);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    return sward_scene_load(&desc, scene, &last_error);
}

#define LOAD(scene, status, format)                              \
    va_list arguments;                                           \
    va_start(arguments, format);                                 \
    sward_scene *scene; /* NOLINT(bugprone-macro-parentheses) */ \
    sward_status status = load(&(scene), format, arguments);     \
    va_end(arguments)

static sward_world *keep_world(sward_scene *scene, const sward_host_desc *host) {
    assert_true(open_count < COUNT_OF(open_worlds));
    sward_status status =
        sward_scene_create_world(scene, host, &open_worlds[open_count], &last_error);
    sward_scene_destroy(scene);
    assert_ok(status);
    return open_worlds[open_count++];
}

sward_world *world_of(const char *format, ...) {
    LOAD(scene, status, format);
    assert_ok(status);
    sward_host_desc host = sward_host_defaults();
    host.threads = 1;
    return keep_world(scene, &host);
}

sward_world *hosted_world_of(const sward_host_desc *host, const char *format, ...) {
    LOAD(scene, status, format);
    assert_ok(status);
    return keep_world(scene, host);
}

sward_world *fixture_world(const char *name, const sward_host_desc *host) {
    char path[128];
    snprintf(path, sizeof path, "fixtures/%s.json", name);
    sward_scene_desc desc = sward_scene_defaults();
    desc.path = path;
    sward_scene *scene;
    assert_ok(sward_scene_load(&desc, &scene, &last_error));
    return keep_world(scene, host);
}

uint64_t scene_hash_of(const char *format, ...) {
    LOAD(scene, status, format);
    assert_ok(status);
    uint64_t hash = sward_scene_hash(scene);
    sward_scene_destroy(scene);
    return hash;
}

sward_status try_scene(const char *format, ...) {
    LOAD(scene, status, format);
    sward_world *world = NULL;
    if (status == SWARD_OK)
        status = sward_scene_create_world(scene, NULL, &world, &last_error);
    sward_world_destroy(world);
    sward_scene_destroy(scene);
    return status;
}

void copy_world(sward_world *to, const sward_world *from) {
    size_t size = sward_save_size(from);
    void *save = malloc(size);
    assert_ok(sward_save(from, NULL, save, size, &last_error));
    assert_ok(sward_restore(to, save, size, NULL, &last_error));
    free(save);
}

void step(sward_world *world, int64_t frames) {
    for (; frames > 0; frames--)
        assert_ok(sward_world_step(world, &last_error));
}

void step_until(sward_world *world, double time) {
    step(world, llround(time * sward_world_rate(world)) - sward_world_frame(world));
}

uint64_t hash_of_run(sward_world *world, int64_t frames) {
    uint64_t hash = 0;
    for (; frames > 0; frames--) {
        step(world, 1);
        hash = sward_run_hash(hash, sward_world_hash(world));
    }
    return hash;
}

static sward_column column_named(const sward_world *world, const char *table, const char *name) {
    char full[64];
    snprintf(full, sizeof full, "%s%s", table, name);
    sward_column column;
    assert_ok(sward_column_find(world, full, &column, &last_error));
    return column;
}

size_t rows_in(const sward_world *world, const char *table) {
    sward_column column;
    for (size_t i = 0; sward_column_at(world, i, &column); i++)
        if (strcmp(column.table, table) == 0)
            return column.count;
    fail_at(__FILE__, __LINE__, "there is no table %s", table);
}

static double value_in(sward_column column, size_t row) {
    assert_true(row < column.count);
    switch (column.type) {
    case SWARD_UINT8:
        return ((const uint8_t *)column.data)[row];
    case SWARD_INT32:
        return ((const int32_t *)column.data)[row];
    case SWARD_UINT32:
        return ((const uint32_t *)column.data)[row];
    case SWARD_FLOAT32:
        return ((const float *)column.data)[row];
    default:
        return ((const double *)column.data)[row];
    }
}

double cell(const sward_world *world, const char *column, size_t row) {
    return value_in(column_named(world, "", column), row);
}

const float *floats(const sward_world *world, const char *column) {
    sward_column found = column_named(world, "", column);
    assert_int_equal(found.type, SWARD_FLOAT32);
    return found.data;
}

double metric(const sward_world *world, const char *name) {
    sward_metric found;
    for (size_t i = 0; sward_world_metric(world, i, &found); i++)
        if (strcmp(found.name, name) == 0)
            return found.value;
    fail_at(__FILE__, __LINE__, "no metric %s", name);
}

size_t row_of_plant(const sward_world *world, size_t id) {
    sward_column ids = column_named(world, "plants.", "id");
    for (size_t row = 0; row < ids.count; row++)
        if (((const uint32_t *)ids.data)[row] == id)
            return row;
    fail_at(__FILE__, __LINE__, "no plant %zu", id);
}

double plant(const sward_world *world, const char *column, size_t id) {
    return value_in(column_named(world, "plants.", column), row_of_plant(world, id));
}

double bend_of(const sward_world *world, size_t id) {
    return hypot(plant(world, "bend_x", id), plant(world, "bend_z", id));
}

double peak_bend(sward_world *world, size_t id, double until) {
    double peak = 0;
    while (sward_world_time(world) < until - 1e-9) {
        step(world, 1);
        peak = fmax(peak, bend_of(world, id));
    }
    return peak;
}

size_t count_events(sward_world *world, sward_event_type type, double until) {
    size_t count = 0;
    while (sward_world_time(world) < until - 1e-9) {
        step(world, 1);
        for (size_t row = 0; row < rows_in(world, "events"); row++)
            count += cell(world, "events.type", row) == type;
    }
    return count;
}

static bool row_differs(const sward_column *first, const sward_column *second, size_t columns,
                        size_t row) {
    for (size_t i = 0; i < columns; i++) {
        size_t size = sward_type_size(first[i].type);
        if (memcmp((const char *)first[i].data + row * size,
                   (const char *)second[i].data + row * size, size) != 0)
            return true;
    }
    return false;
}

double count_changed_plants(const sward_world *a, const sward_world *b, double x, double z,
                            double radius) {
    sward_column first[32], second[32];
    size_t columns = 0;
    while (sward_column_at(a, columns, &first[columns]) &&
           sward_column_at(b, columns, &second[columns]) &&
           strcmp(first[columns].table, "plants") == 0)
        columns++;
    double count = 0;
    for (size_t row = 0; row < first[0].count; row++)
        if (row_differs(first, second, columns, row)) {
            assert_between(hypot(cell(a, "plants.x", row) - x, cell(a, "plants.z", row) - z), 0,
                           radius);
            count++;
        }
    return count;
}

double probed_speed(const sward_world *world, size_t probe) {
    return hypot(cell(world, "probes.wind_x", probe), cell(world, "probes.wind_z", probe));
}

double probed_heading(const sward_world *world, size_t probe) {
    return atan2(-cell(world, "probes.wind_z", probe), cell(world, "probes.wind_x", probe)) * 180 /
           M_PI;
}

double lean_for(double speed, double wind_response, double max_bend) {
    double push = wind_response * speed / 10;
    return max_bend * push * push / (1 + push * push);
}

void tally(Tally *tally, double value) {
    tally->count++;
    tally->sum += value;
    tally->squares += value * value;
}

double mean_of(Tally tally) {
    return tally.sum / tally.count;
}

double deviation_of(Tally tally) {
    return sqrt(fmax(tally.squares / tally.count - mean_of(tally) * mean_of(tally), 0));
}
