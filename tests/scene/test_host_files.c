/* Scenes whose files come from the host's reader and decoder, and the terrain's georeference. */
#include "support/failing_allocator.h"
#include "support/worlds.h"

static const char *const archive[][2] = {
    {"pak/level.json", "\xef\xbb\xbf{\"terrain\": {\"file\": \"maps\\\\land.asc\"},"
                       " \"plants\": [{\"species\": \"tree\", \"file\": \"trees.csv\"}]}"},
    {"pak/maps/land.asc", "ncols 3 nrows 2 xllcorner 1000 yllcorner 2000 cellsize 10\n"
                          "1 2 -9999\n4 5 6\n"},
    {"pak/trees.csv", "x,z\n1,2\n3,4\n"},
    {"pak/image.json", "{\"terrain\": {\"file\": \"land.tga\", \"height\": 1023}}"},
    {"pak/land.tga", "pixels"},
};

static void read_from_archive(void *context, const char *path, sward_reply *reply) {
    (void)context;
    for (size_t i = 0; i < COUNT_OF(archive); i++)
        if (strcmp(path, archive[i][0]) == 0) {
            sward_reply_file(reply, archive[i][1], strlen(archive[i][1]));
            return;
        }
    sward_reply_error(reply, "it is not in the archive");
}

/* Answers with the image in `context`, or not at all. */
static void decode_to_context(void *context, const void *bytes, size_t size, sward_reply *reply) {
    assert_int_equal(size, strlen("pixels"));
    assert_memory_equal(bytes, "pixels", size);
    if (context)
        sward_reply_image(reply, context);
}

static const sward_storage *archive_storage(void) {
    static sward_storage *storage;
    sward_storage_desc desc = sward_storage_defaults();
    desc.read = read_from_archive;
    if (!storage)
        assert_ok(sward_storage_create(&desc, &storage, &last_error));
    return storage;
}

static const char *const fill_nearest = "terrain.no_data=nearest";
static const uint16_t ten_bits[] = {0, 300, 600, 1023};

static sward_scene_desc archived_scene(const char *path, sward_image *image) {
    sward_scene_desc desc = sward_scene_defaults();
    desc.path = path;
    desc.overrides = &fill_nearest;
    desc.override_count = 1;
    desc.storage = archive_storage();
    desc.decode_image = decode_to_context;
    desc.decode_context = image;
    return desc;
}

static sward_world *world_of(sward_scene_desc desc) {
    sward_scene *scene;
    sward_world *world;
    assert_ok(sward_scene_load(&desc, &scene, &last_error));
    assert_ok(sward_scene_create_world(scene, NULL, &world, &last_error));
    sward_scene_destroy(scene);
    return world;
}

TEST(the_hosts_reader_gives_the_scene_and_its_files) {
    sward_world *world = world_of(archived_scene("pak/level.json", NULL));
    assert_true(sward_ground_at(world, (sward_vec2){10, 10}) == 5);
    assert_true(cell_value(world, "plants.x", 0) + cell_value(world, "plants.x", 1) == 4);
    sward_world_destroy(world);

    sward_scene *scene;
    sward_scene_desc desc = archived_scene("pak/none.json", NULL);
    assert_refused(sward_scene_load(&desc, &scene, &last_error),
                   "pak/none.json: cannot be read: it is not in the archive");
}

TEST(the_hosts_decoder_gives_the_heights) {
    sward_image image = {sizeof image, 2, 2, .channels = 1, .bits = 10, .samples = ten_bits};
    sward_world *world = world_of(archived_scene("pak/image.json", &image));
    assert_true(sward_ground_at(world, (sward_vec2){100, 0}) == 300);
    sward_world_destroy(world);
}

TEST(a_missing_or_faulty_decoder_is_reported) {
    sward_scene *scene;
    sward_scene_desc desc = archived_scene("pak/image.json", NULL);
    assert_refused(sward_scene_load(&desc, &scene, &last_error), "did not answer with an image");
    desc.decode_context =
        &(sward_image){sizeof(sward_image), 2, 2, .bits = 10, .samples = ten_bits};
    assert_refused(sward_scene_load(&desc, &scene, &last_error), "an invalid sward_image");
    desc.decode_image = NULL;
    assert_refused(sward_scene_load(&desc, &scene, &last_error),
                   "pak/land.tga: cannot be decoded: this program gave sward no image decoder");
}

TEST(a_load_that_runs_out_of_memory_leaks_nothing) {
    sward_image image = {sizeof image, 2, 2, .channels = 1, .bits = 10, .samples = ten_bits};
    sward_scene_desc descs[] = {archived_scene("pak/level.json", NULL),
                                archived_scene("pak/image.json", &image)};
    for (size_t i = 0; i < COUNT_OF(descs); i++) {
        sward_status status = SWARD_OUT_OF_MEMORY;
        long failing = 0;
        while (status == SWARD_OUT_OF_MEMORY) {
            AllocationCounter counter = {.failing = ++failing};
            descs[i].allocator = host_with(&counter).allocator;
            sward_scene *scene;
            status = sward_scene_load(&descs[i], &scene, NULL);
            sward_scene_destroy(scene);
            assert_int_equal(counter.bytes, 0);
        }
        assert_int_equal(status, SWARD_OK);
        assert_true(failing > 5);
    }
}

/* Loads a scene whose heightmap is a sparse file on the disk, of zeros after `start`. */
static sward_status load_large_heightmap(const char *start, long size, AllocationCounter *counter) {
    char path[] = "/tmp/sward-heights-XXXXXX", text[128];
    FILE *file = fdopen(mkstemp(path), "wb");
    assert_true(file && fputs(start, file) >= 0 && fseek(file, size - 1, SEEK_SET) == 0);
    assert_true(fputc(0, file) == 0 && fclose(file) == 0);
    sward_scene_desc desc = sward_scene_defaults();
    desc.text = text;
    desc.text_size = (size_t)sprintf(text, "{\"terrain\": {\"file\": \"%s\"}}", path);
    desc.allocator = host_with(counter).allocator;
    sward_scene *scene;
    sward_status status = sward_scene_load(&desc, &scene, &last_error);
    remove(path);
    return status;
}

TEST(a_raw_heightmap_that_is_too_large_is_refused_before_it_is_read) {
    AllocationCounter counter = {0};
    assert_refused(load_large_heightmap("", 2L * 16000 * 16000, &counter),
                   "has 256000000 heights, which is more than 4097 x 4097; scale it down");
    assert_true(counter.peak < 1000000);
    assert_refused(load_large_heightmap("", 2L * (4097 * 4097 + 1), &counter), "16785410 heights");
    assert_refused(load_large_heightmap("", 2L * 4097 * 4097, &counter), "needs \"height\"");
    /* A file of another kind may be larger, whatever its name. */
    assert_refused(load_large_heightmap("ncols x\n", 2L * 4098 * 4098, &counter), "ncols is");
}

TEST(a_save_holds_the_georeference) {
    sward_world *mapped = world_of(archived_scene("pak/level.json", NULL)), *other;
    sward_world_desc plain = sward_world_defaults();
    assert_ok(sward_world_create(&plain, NULL, &other, &last_error));
    double edges[4];
    assert_false(sward_terrain_georeference(other, edges));

    size_t size = sward_save_size(mapped);
    void *save = malloc(size);
    assert_ok(sward_save(mapped, NULL, save, size, &last_error));
    assert_ok(sward_restore(other, save, size, NULL, &last_error));
    assert_true(sward_terrain_georeference(other, edges));
    assert_memory_equal(edges, ((double[]){1005, 2005, 1025, 2015}), sizeof edges);
    free(save);
    sward_world_destroy(other);
    sward_world_destroy(mapped);
}
