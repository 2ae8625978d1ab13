/* Every format through a storage in memory and through callbacks, against the disk. */
#include "base/error.h"
#include "base/hash.h"
#include "support/archive.h"
#include "support/failing_allocator.h"
#include "support/worlds.h"

#include <sys/resource.h>
#include <unistd.h>

static const char *const level[][2] = {
    {"levels/one/scene.json",
     "{\"version\": 2, \"terrain\": {\"file\": \"..\\\\maps\\\\land.asc\"},"
     " \"plants\": [{\"species\": \"flower\", \"file\": \"./flowers.csv\"},"
     "              {\"species\": \"grass_medium\", \"count\": 700}],"
     " \"bodies\": [{\"shape\": \"hull\", \"file\": \"props/../rock.obj\", \"mass\": 9,"
     "               \"position\": [5, 12, 5]}]}"},
    {"levels/maps/land.asc", "ncols 3 nrows 2 xllcorner 0 yllcorner 0 cellsize 10\n1 2 3\n4 5 6\n"},
    {"levels/one/flowers.csv", "x,z\n1,2\n3,4\n"},
    {"levels/one/rock.obj",
     "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"}};

/* All that a test allocates through sward is counted here. */
static AllocationCounter counter;
static sward_host_desc host;
static sward_world *world;

static sward_storage *storage_of(sward_storage_desc desc) {
    sward_storage *storage;
    desc.allocator = host.allocator;
    assert_ok(sward_storage_create(&desc, &storage, &last_error));
    return storage;
}

static size_t file_count(const sward_storage *storage) {
    size_t count = 0;
    while (sward_storage_file(storage, count, &(sward_stored_file){0}))
        count++;
    return count;
}

static sward_world *load_level(void) {
    sward_storage *storage = storage_of(sward_storage_defaults());
    for (size_t i = 0; i < COUNT_OF(level); i++)
        assert_ok(
            sward_storage_put(storage, level[i][0], level[i][1], strlen(level[i][1]), &last_error));
    sward_scene_desc desc = sward_scene_defaults();
    desc.path = level[0][0];
    desc.storage = storage;
    sward_scene *scene;
    assert_ok(sward_scene_load(&desc, &scene, &last_error));
    sward_storage_destroy(storage);
    sward_world *loaded;
    assert_ok(sward_scene_create_world(scene, &host, &loaded, &last_error));
    sward_scene_destroy(scene);
    return loaded;
}

static void start(void) {
    counter = (AllocationCounter){0};
    host = host_with(&counter);
    world = load_level();
    assert_ok(sward_inputs_start(world, SWARD_LOG_FROM_STATE, &last_error));
    sward_wind_cancel_changes(world); /* so that the log has a call */
    step(world, 3);
}

static void end(void) {
    sward_world_destroy(world);
    assert_int_equal(counter.bytes, 0);
}

/* The formats. A writer gets a path with no extension, and a reader the path of one file. A reader
 * gives a hash of what it loaded. */

typedef struct Path {
    char text[128];
} Path;

static Path joined(const char *stem, const char *ending) {
    Path path;
    snprintf(path.text, sizeof path.text, "%.60s%.60s", stem, ending);
    return path;
}

static sward_status write_save(sward_storage *storage, const char *stem) {
    return sward_save_file_in(world, NULL, storage, joined(stem, ".save").text, &last_error);
}

static sward_status read_save(const sward_storage *storage, const char *path, uint64_t *hash) {
    sward_world_desc desc = sward_world_defaults();
    sward_world *restored;
    TRY(sward_world_create(&desc, &host, &restored, &last_error));
    sward_status status = sward_restore_file_in(restored, storage, path, NULL, &last_error);
    *hash = sward_world_hash(restored);
    sward_world_destroy(restored);
    return status;
}

static sward_status write_log(sward_storage *storage, const char *stem) {
    return sward_inputs_write_in(world, storage, joined(stem, ".inputs").text, &last_error);
}

static sward_status read_log(const sward_storage *storage, const char *path, uint64_t *hash) {
    sward_replay *replay;
    TRY(sward_replay_load_in(storage, path, &host.allocator, &replay, &last_error));
    *hash = sward_replay_hash(replay);
    sward_replay_destroy(replay);
    return SWARD_OK;
}

static sward_status write_trace(sward_storage *storage, const char *stem) {
    sward_trace_desc desc = sward_trace_defaults();
    desc.overrides = (const char *[]){"seed=2"};
    desc.override_count = 1;
    sward_recorder *recorder;
    TRY(sward_recorder_open_in(storage, joined(stem, ".trace").text, &desc, world, &recorder,
                               &last_error));
    assert_ok(sward_recorder_add(recorder, world, &last_error));
    return sward_recorder_finish(recorder, world, &last_error);
}

static sward_status read_trace(const sward_storage *storage, const char *path, uint64_t *hash) {
    sward_trace *trace;
    TRY(sward_trace_load_in(storage, path, &host.allocator, &trace, &last_error));
    *hash = sward_trace_hash(trace, 3, "plants");
    sward_trace_destroy(trace);
    return SWARD_OK;
}

static sward_status write_snapshot(sward_storage *storage, const char *stem, sward_format format) {
    sward_snapshot_desc desc = sward_snapshot_defaults();
    desc.stem = stem;
    desc.format = format;
    desc.storage = storage;
    return sward_snapshot_write(world, &desc, &last_error);
}

static sward_status write_npz(sward_storage *storage, const char *stem) {
    return write_snapshot(storage, stem, SWARD_FORMAT_NPZ);
}

static sward_status write_json(sward_storage *storage, const char *stem) {
    return write_snapshot(storage, stem, SWARD_FORMAT_JSON);
}

static sward_status write_csv(sward_storage *storage, const char *stem) {
    return write_snapshot(storage, stem, SWARD_FORMAT_CSV);
}

static sward_status write_arrays(sward_storage *storage, const char *stem) {
    static const double values[20000] = {1, 2, 3}; /* more than a writer's buffer holds */
    sward_array array = {"values", SWARD_FLOAT64, values, COUNT_OF(values)};
    return sward_arrays_write_in(storage, joined(stem, ".npz").text, &array, 1, &last_error);
}

static sward_status read_snapshot(const sward_storage *storage, const char *path, uint64_t *hash) {
    sward_snapshot *snapshot;
    TRY(sward_snapshot_load_in(storage, path, &host.allocator, &snapshot, &last_error));
    sward_column column;
    *hash = 0;
    for (size_t i = 0; sward_snapshot_column(snapshot, i, &column); i++)
        *hash = hash_bytes(*hash, column.data, column.count * sward_type_size(column.type));
    sward_snapshot_destroy(snapshot);
    return SWARD_OK;
}

static sward_status write_runs(sward_storage *storage, const char *stem) {
    sward_writer *writer;
    TRY(sward_writer_open_in(storage, joined(stem, ".csv").text, &host.allocator, &writer,
                             &last_error));
    sward_write_text(writer, "wind.speed,name\n3,calm\n12\n\"[4, 9]\",gusty\n");
    return sward_writer_finish(writer, &last_error);
}

static sward_status read_runs(const sward_storage *storage, const char *path, uint64_t *hash) {
    sward_run_table *table;
    TRY(sward_run_table_load_in(storage, path, &host.allocator, &table, &last_error));
    *hash = hash_text(0, sward_run_table_value(table, 1, 0));
    sward_run_table_destroy(table);
    return SWARD_OK;
}

static sward_export_desc export_to(sward_storage *storage, const char *path) {
    sward_export_desc desc = sward_export_defaults();
    desc.path = path;
    desc.storage = storage;
    return desc;
}

static sward_status write_corner(sward_storage *storage, const char *path) {
    sward_export_desc desc = export_to(storage, path);
    desc.area = (sward_area){SWARD_AREA_RECT, {0, 0, 4, 4}};
    desc.lod = 0; /* which is the quickest to build */
    return sward_export_write(world, &desc, &last_error);
}

static sward_status write_obj(sward_storage *storage, const char *stem) {
    return write_corner(storage, joined(stem, ".obj").text);
}

static sward_status write_glb(sward_storage *storage, const char *stem) {
    return write_corner(storage, joined(stem, ".glb").text);
}

static sward_status write_textured(sward_storage *storage, const char *path) {
    sward_export_desc desc = export_to(storage, path);
    desc.area = (sward_area){SWARD_AREA_RECT, {0.9, 1.9, 1.1, 2.1}}; /* one flower */
    desc.lod = 0;
    desc.textures = desc.posed = true;
    desc.texture_size = 32;
    return sward_export_write(world, &desc, &last_error);
}

static sward_status write_textured_obj(sward_storage *storage, const char *stem) {
    return write_textured(storage, joined(stem, ".obj").text);
}

static sward_status write_posed_glb(sward_storage *storage, const char *stem) {
    return write_textured(storage, joined(stem, ".glb").text);
}

static sward_status write_plant(sward_storage *storage, const char *stem) {
    sward_mesh_desc flower = sward_mesh_defaults();
    sward_mesh *mesh;
    assert_ok(sward_mesh_preset(&flower, "flower", &last_error));
    sward_detail_desc detail = sward_detail_defaults();
    detail.allocator = host.allocator;
    TRY(sward_mesh_create(&flower, &detail, &mesh, &last_error));
    Path path = joined(stem, ".obj");
    sward_export_desc desc = export_to(storage, path.text);
    sward_status status = sward_mesh_write(mesh, NULL, &desc, &last_error);
    sward_mesh_destroy(mesh);
    return status;
}

typedef struct Format {
    const char *ending; /* of the file to read back */
    sward_status (*write)(sward_storage *storage, const char *stem);
    sward_status (*read)(const sward_storage *storage, const char *path, uint64_t *hash);
} Format;

static const Format formats[] = {
    {".save", write_save, read_save},
    {".inputs", write_log, read_log},
    {".trace", write_trace, read_trace},
    {".npz", write_npz, read_snapshot},
    {".json", write_json, read_snapshot},
    {".plants.csv", write_csv, read_snapshot},
    {".npz", write_arrays, read_snapshot},
    {".csv", write_runs, read_runs},
    {".obj", write_obj},
    {".glb", write_glb},
    {".obj", write_textured_obj},
    {".glb", write_posed_glb},
    {".obj", write_plant},
};

/* Compares a file with the one on the disk, and removes that. */
static void take_from_disk(sward_stored_file expected) {
    FILE *file = fopen(expected.path, "rb");
    assert_non_null(file);
    char *bytes = malloc(expected.size + 1);
    assert_int_equal(fread(bytes, 1, expected.size + 1, file), expected.size);
    assert_memory_equal(bytes, expected.bytes, expected.size);
    free(bytes);
    fclose(file);
    remove(expected.path);
}

TEST(each_format_has_the_bytes_that_it_has_on_disk_and_reads_back_the_same) {
    start();
    for (const Format *format = formats; format < formats + COUNT_OF(formats); format++) {
        char folder[] = "/tmp/sward-storages-XXXXXX";
        assert_non_null(mkdtemp(folder));
        Path stem = joined(folder, "/a"), path = joined(stem.text, format->ending);
        Archive archive = {0};
        sward_storage *memory = storage_of(sward_storage_defaults());
        sward_storage *storages[] = {NULL, memory, storage_of(archive_desc(&archive))};
        uint64_t hashes[COUNT_OF(storages)];
        for (size_t i = 0; i < COUNT_OF(storages); i++) {
            assert_ok(format->write(storages[i], stem.text));
            if (format->read) {
                assert_ok(format->read(storages[i], path.text, &hashes[i]));
                assert_true(hashes[i] != 0 && hashes[i] == hashes[0]);
            }
        }

        sward_stored_file file;
        assert_ok(sward_storage_get(memory, path.text, &file, &last_error));
        assert_int_equal(archive.kept_count, file_count(memory));
        for (size_t i = 0; sward_storage_file(memory, i, &file); i++) {
            const ArchiveFile *archived = kept_file(&archive, file.path);
            assert_int_equal(archived->size, file.size);
            assert_memory_equal(archived->bytes, file.bytes, file.size);
            take_from_disk(file);
        }
        assert_int_equal(rmdir(folder), 0); /* The disk had no other file. */
        release_archive(&archive, storages[2]);
        sward_storage_destroy(memory);
    }
    end();
}

TEST(a_callback_that_fails_is_reported_and_leaves_nothing_half_written) {
    start();
    for (const Format *format = formats; format < formats + COUNT_OF(formats); format++) {
        sward_status status = SWARD_DISK_FAILURE;
        long failing = 0;
        while (status != SWARD_OK) {
            Archive archive = {.failing = ++failing};
            sward_storage *storage = storage_of(archive_desc(&archive));
            status = format->write(storage, "out/a");
            assert_int_equal(status, archive.calls < failing ? SWARD_OK : SWARD_DISK_FAILURE);
            if (status != SWARD_OK) {
                assert_string_equal(
                    last_error.message,
                    joined(archive.failed_path, ": cannot be written: the card is out").text);
                /* A file that has been put in place cannot be taken back. */
                assert_true(archive.kept_count == 0 || archive.failed_to_close);
            } else if (format->read) {
                Path path = joined("out/a", format->ending);
                assert_refused(format->read(storage, path.text, &(uint64_t){0}),
                               joined(path.text, ": cannot be read: the card is out").text);
            }
            release_archive(&archive, storage);
        }
        assert_true(failing > 3);
    }
    end();
}

TEST(a_write_that_runs_out_of_memory_leaves_the_storage_as_it_was) {
    start();
    for (const Format *format = formats; format < formats + COUNT_OF(formats); format++) {
        Path path = joined("a", format->ending);
        long failing = 0;
        for (bool has_failed = true; has_failed;) {
            sward_storage *storage = storage_of(sward_storage_defaults());
            assert_ok(sward_storage_put(storage, path.text, "old", 3, &last_error));
            fail_allocation(&counter, ++failing);
            sward_status status = format->write(storage, "a");
            has_failed = stop_failing(&counter);
            assert_int_equal(status, has_failed ? SWARD_OUT_OF_MEMORY : SWARD_OK);

            sward_stored_file file;
            assert_ok(sward_storage_get(storage, path.text, &file, &last_error));
            assert_int_equal(strcmp(file.bytes, "old") == 0, has_failed);
            assert_true(!has_failed || file_count(storage) == 1);
            sward_storage_destroy(storage);
        }
        assert_true(failing > 4);
    }
    end();
}

TEST(a_write_to_disk_that_runs_out_of_memory_leaves_no_file) {
    start();
    char folder[] = "/tmp/sward-storages-XXXXXX";
    assert_non_null(mkdtemp(folder));
    Path stem = joined(folder, "/a");
    long failing = 0;
    for (bool has_failed = true; has_failed;) {
        fail_allocation(&counter, ++failing);
        sward_status status = write_runs(NULL, stem.text);
        has_failed = stop_failing(&counter);
        assert_int_equal(status, has_failed ? SWARD_OUT_OF_MEMORY : SWARD_OK);
        assert_int_equal(remove(joined(stem.text, ".csv").text) != 0, has_failed);
    }
    assert_true(failing > 3);
    assert_int_equal(rmdir(folder), 0); /* No temporary file is left. */
    end();
}

TEST(a_read_that_runs_out_of_memory_leaks_nothing) {
    start();
    sward_storage *storage = storage_of(sward_storage_defaults());
    for (const Format *format = formats; format < formats + COUNT_OF(formats); format++) {
        if (!format->read)
            continue;
        assert_ok(format->write(storage, "a"));
        size_t bytes = counter.bytes;
        long failing = 0;
        for (bool has_failed = true; has_failed;) {
            fail_allocation(&counter, ++failing);
            sward_status status =
                format->read(storage, joined("a", format->ending).text, &(uint64_t){0});
            has_failed = stop_failing(&counter);
            assert_int_equal(status, has_failed ? SWARD_OUT_OF_MEMORY : SWARD_OK);
            assert_int_equal(counter.bytes, bytes);
        }
        assert_true(failing > 2);
    }
    sward_storage_destroy(storage);
    end();
}

static bool stop_after_first_write(void *context, uint64_t done, uint64_t total) {
    (void)done, (void)total;
    return ((const Archive *)context)->files[0].size == 0;
}

TEST(an_export_streams_in_little_memory_and_a_cancelled_one_keeps_nothing) {
    start();
    Archive archive = {0};
    sward_storage *storage = storage_of(archive_desc(&archive));
    sward_export_desc desc = export_to(storage, "out\\all.obj");
    size_t bytes = counter.peak = counter.bytes;
    assert_ok(sward_export_write(world, &desc, &last_error));
    assert_true(counter.peak - bytes < kept_file(&archive, "out/all.obj")->size / 5);
    assert_true(kept_file(&archive, "out/all.mtl")->size > 0);
    release_archive(&archive, storage);

    archive = (Archive){0};
    desc.storage = storage_of(archive_desc(&archive));
    desc.progress = stop_after_first_write;
    desc.progress_context = &archive;
    assert_int_equal(sward_export_write(world, &desc, &last_error), SWARD_CANCELLED);
    assert_true(archive.count == 2 && archive.kept_count == 0);
    release_archive(&archive, desc.storage);
    end();
}

static bool record_progress(void *context, uint64_t done, uint64_t total) {
    double *share = context;
    assert_true((double)done / (double)total >= *share && done <= total);
    *share = (double)done / (double)total;
    return true;
}

TEST(a_glb_has_the_size_that_was_measured_and_its_progress_only_rises) {
    start();
    for (int kind = 0; kind < 4; kind++) {
        sward_export_desc desc = export_to(storage_of(sward_storage_defaults()), "a.glb");
        desc.posed = kind & 1;
        desc.textures = kind & 2;
        desc.texture_size = 32;
        desc.lod = 2;
        sward_export_size size;
        assert_ok(sward_export_measure(world, &desc, &size, &last_error));
        double share = 0;
        desc.progress = record_progress;
        desc.progress_context = &share;
        assert_ok(sward_export_write(world, &desc, &last_error));
        assert_true(share > 0.9);

        sward_stored_file file;
        assert_ok(sward_storage_get(desc.storage, "a.glb", &file, &last_error));
        assert_int_equal(file.size, size.bytes);
        assert_int_equal(size.objects, 704);
        sward_storage_destroy(desc.storage);
    }
    end();
}

TEST(a_scene_in_a_storage_never_falls_back_on_the_disk) {
    sward_storage *storage;
    assert_ok(sward_storage_create(NULL, &storage, &last_error));
    sward_scene *scene;
    sward_scene_desc desc = sward_scene_defaults();
    desc.storage = storage;
    desc.path = "fixtures/garden.json";
    assert_refused(sward_scene_load(&desc, &scene, &last_error),
                   "fixtures/garden.json: cannot be read: it is not in the storage");

    const char *text = "{\"plants\": [{\"file\": \"fixtures/garden.csv\"}]}";
    assert_ok(sward_storage_put(storage, desc.path = "-", text, strlen(text), &last_error));
    assert_refused(sward_scene_load(&desc, &scene, &last_error),
                   "fixtures/garden.csv: cannot be read: it is not in the storage");
    assert_contains(last_error.message, "-:1:22: ");
    sward_storage_destroy(storage);
}

/* Plays the level while it logs and traces it, and checks a replay against the trace. */
static void record_and_replay(sward_storage *storage) {
    sward_trace_desc desc = sward_trace_defaults();
    sward_recorder *recorder;
    sward_world *played = load_level();
    assert_ok(sward_inputs_start(played, SWARD_LOG_FROM_SCENE, &last_error));
    assert_ok(sward_recorder_open_in(storage, "run.trace", &desc, played, &recorder, &last_error));
    for (int frame = 0; frame < 20; frame++) {
        assert_ok(sward_recorder_add(recorder, played, &last_error));
        sward_wind_desc wind = sward_wind_defaults();
        wind.speed = (sward_range){frame, frame};
        assert_ok(sward_wind_set(played, &wind, &last_error));
        step(played, 1);
    }
    assert_ok(sward_recorder_finish(recorder, played, &last_error));
    assert_ok(sward_inputs_write_in(played, storage, "run.inputs", &last_error));
    sward_world_destroy(played);

    sward_trace *trace;
    sward_replay *replay;
    sward_world *replayed = load_level();
    assert_ok(sward_trace_load_in(storage, "run.trace", NULL, &trace, &last_error));
    assert_ok(sward_replay_load_in(storage, "run.inputs", NULL, &replay, &last_error));
    for (int frame = 0; frame < 20; frame++) {
        char tables[64];
        assert_true(sward_trace_matches(trace, replayed, tables, sizeof tables));
        assert_ok(sward_replay_apply(replay, replayed, &last_error));
        step(replayed, 1);
    }
    sward_replay_destroy(replay);
    sward_trace_destroy(trace);
    sward_world_destroy(replayed);
}

/* This test comes last, since a failure leaves the limit in force. */
TEST(a_whole_session_runs_in_a_process_that_can_open_no_file) {
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_NOFILE, &usual), 0);
    assert_int_equal(setrlimit(RLIMIT_NOFILE, &(struct rlimit){0, usual.rlim_max}), 0);
    start();
    assert_int_equal(write_save(NULL, "/tmp/sward-unwritable"), SWARD_DISK_FAILURE);
    assert_exactly(sward_ground_at(world, (sward_vec2){10, 10}), 5);

    sward_storage *storage = storage_of(sward_storage_defaults());
    record_and_replay(storage);
    uint64_t hash;
    for (const Format *format = formats; format < formats + COUNT_OF(formats); format++) {
        assert_ok(format->write(storage, "a"));
        if (format->read)
            assert_ok(format->read(storage, joined("a", format->ending).text, &hash));
    }
    assert_ok(read_save(storage, "a.save", &hash));
    assert_true(hash == sward_world_hash(world));
    sward_storage_destroy(storage);
    end();
    assert_int_equal(setrlimit(RLIMIT_NOFILE, &usual), 0);
}
