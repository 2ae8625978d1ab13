/* A level with every kind of file has each allocation fail in turn, as it is stored, loaded, built
 * and exported. Each failure is reported, and leaks nothing. */
#include "base/error.h"
#include "plants/tiles/poisson_torus.h"
#include "support/failing_allocator.h"
#include "support/worlds.h"

static const char *const files[][2] = {
    {"level.json",
     "{'version': 2, 'rate': 10, 'world': {'max': [24, 24]}, 'wind': {'speed': 3},"
     " 'terrain': {'file': 'land.raw', 'format': 'u8', 'height': 25.5},"
     " 'lakes': [{'position': [0, 0], 'level': 5.2}],"
     " 'rivers': [{'points': [[20, 0], [19, 12], [22, 24]], 'width': 2, 'crossings': 1},"
     "            {'count': 1, 'width': 2, 'follow_land': true}],"
     " 'forests': [{'polygon': [[2, 16], [8, 16], [5, 23]], 'species': 'herb'}],"
     " 'species': {'herb': {'base': 'flower', 'ignition_chance': 1,"
     "                       'mesh': {'petals': 3, 'leaves': 1}}},"
     " 'shelters': [{'shape': 'box', 'size': [1, 1, 1], 'position': [9, 9], 'solid': true}],"
     " 'bodies': [{'shape': 'hull', 'file': 'rock.obj', 'position': [12, 12]},"
     "            {'shape': 'mesh', 'file': 'rock.obj', 'position': [14, 4]}],"
     " 'plants': [{'species': 'herb', 'file': 'herbs.csv'},"
     "            {'species': 'herb', 'count': 4, 'area': {'mask': {'file': 'cover.png'}}},"
     "            {'mix': {'herb': 1}, 'grid': 6, 'tile': 12,"
     "             'area': {'mask': {'file': 'cover.asc', 'values': [2]}}},"
     "            {'species': 'herb', 'spacing': 3, 'tile': 6, 'area': 'forests'}],"
     " 'cutters': [{'position': [4, 12], 'species': ['herb']}],"
     " 'views': [{'position': [12, 12], 'radius': 3}], 'walkers': [{'position': [9, 12]}],"
     " 'fires': [{'position': [15, 20]}]}"},
    {"land.raw", "0:D:DHDHL"},
    {"cover.asc", "ncols 2 nrows 2 xllcorner 0 yllcorner 0 cellsize 24\n1 2\n2 2\n"},
    {"cover.png", "pixels"},
    {"herbs.csv", "x,z\n4,12\n15,20\n"},
    {"rock.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"}};

static AllocationCounter counter;

/* Each attempt frees all that it makes. These are what it starts from. */
static sward_storage *storage;
static sward_scene *scene;
static sward_world *world;

/* Returns how many allocations the attempt makes. */
static long fail_each_allocation(sward_status attempt(void)) {
    size_t bytes = counter.bytes;
    for (long failing = 1;; failing++) {
        fail_allocation(&counter, failing);
        sward_status status = attempt();
        bool has_failed = stop_failing(&counter);
        assert_int_equal(counter.bytes, bytes);
        if (!has_failed) {
            assert_ok(status);
            return failing - 1;
        }
        assert_int_equal(status, SWARD_OUT_OF_MEMORY);
        assert_contains(last_error.message, "out of memory");
    }
}

static sward_status store_level(sward_storage **made) {
    sward_storage_desc desc = sward_storage_defaults();
    desc.allocator = host_with(&counter).allocator;
    TRY(sward_storage_create(&desc, made, &last_error));
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        char text[2048];
        size_t size = (size_t)snprintf(text, sizeof text, "%s", files[i][1]);
        for (char *quote = text; (quote = strchr(quote, '\''));)
            *quote = '"';
        TRY(sward_storage_put(*made, files[i][0], text, size, &last_error));
    }
    return SWARD_OK;
}

static void decode_image(void *context, const void *bytes, size_t size, sward_reply *reply) {
    (void)context, (void)bytes, (void)size;
    static const uint16_t samples[] = {0, 300, 600, 1023};
    sward_image image = sward_image_defaults();
    image.columns = image.rows = 2;
    image.channels = 1;
    image.bits = 10;
    image.samples = samples;
    sward_reply_image(reply, &image);
}

static sward_status load_level(sward_scene **made) {
    sward_scene_desc desc = sward_scene_defaults();
    desc.path = "level.json";
    desc.storage = storage;
    desc.decode_image = decode_image;
    desc.allocator = host_with(&counter).allocator;
    return sward_scene_load(&desc, made, &last_error);
}

static sward_status build_level(sward_world **made) {
    sward_host_desc host = host_with(&counter);
    return sward_scene_create_world(scene, &host, made, &last_error);
}

static void start(void) {
    assert_ok(store_level(&storage));
    assert_ok(load_level(&scene));
    assert_ok(build_level(&world));
    step(world, 2);
    assert_true(metric(world, "burning") > 0);
    assert_true(metric(world, "cut") > 0);
}

static void end(void) {
    sward_world_destroy(world);
    sward_scene_destroy(scene);
    sward_storage_destroy(storage);
    assert_int_equal(counter.bytes, 0);
}

static sward_status attempt_to_store(void) {
    sward_storage *made;
    sward_status status = store_level(&made);
    sward_storage_destroy(made);
    return status;
}

static sward_status attempt_to_load(void) {
    sward_scene *made;
    sward_status status = load_level(&made);
    sward_scene_destroy(made);
    return status;
}

static sward_status attempt_to_build(void) {
    sward_world *made;
    sward_status status = build_level(&made);
    sward_world_destroy(made);
    return status;
}

TEST(storing_loading_and_building) {
    start();
    assert_true(fail_each_allocation(attempt_to_store) > 10);
    assert_true(fail_each_allocation(attempt_to_load) > 30);
    assert_true(fail_each_allocation(attempt_to_build) > 100);
    end();
}

/* A large tiled entry with a `spacing` needs this. It is too slow to make in every attempt above.
 */
static sward_status attempt_torus(void) {
    sward_allocator allocator = host_with(&counter).allocator;
    Memory memory = sward_memory(&allocator);
    Arena arena = {.memory = &memory};
    bool ok = sward_poisson_torus_init(&(PoissonTorus){0}, &arena, 0.2, 1);
    sward_arena_release(&arena);
    return ok ? SWARD_OK : NO_MEMORY(&last_error);
}

TEST(making_a_poisson_torus) {
    assert_true(fail_each_allocation(attempt_torus) > 2);
}

static sward_status attempt_export(const char *path) {
    sward_export_desc desc = sward_export_defaults();
    desc.path = path;
    desc.lod = 0; /* which is the quickest to build */
    desc.double_sided = desc.posed = true;
    TRY(sward_storage_create(NULL, &desc.storage, &last_error));
    sward_status status = sward_export_write(world, &desc, &last_error);
    assert_int_equal(sward_storage_file(desc.storage, 0, &(sward_stored_file){0}),
                     status == SWARD_OK);
    sward_storage_destroy(desc.storage);
    return status;
}

static sward_status attempt_glb(void) {
    return attempt_export("level.glb");
}

static sward_status attempt_obj(void) {
    return attempt_export("level.obj");
}

TEST(exporting_land_water_bodies_and_damaged_plants) {
    start();
    assert_true(fail_each_allocation(attempt_glb) > 50);
    assert_true(fail_each_allocation(attempt_obj) > 50);
    end();
}

/* Finds a flower's levels of detail, and makes the coarsest with textures. */
static sward_status attempt_coarsest_level(void) {
    sward_mesh_desc desc = sward_mesh_defaults();
    assert_ok(sward_mesh_preset(&desc, "flower", &last_error));
    sward_detail_desc detail = sward_detail_defaults();
    detail.allocator = host_with(&counter).allocator;
    detail.textures = detail.double_sided = true;
    detail.texture_size = 32;
    sward_lod_chain chain = sward_lod_chain_defaults();
    TRY(sward_mesh_lod_chain(&desc, &detail, &chain, &last_error));
    detail.triangles = chain.triangles[chain.count - 1];
    sward_mesh *mesh;
    sward_status status = sward_mesh_create(&desc, &detail, &mesh, &last_error);
    sward_mesh_destroy(mesh);
    return status;
}

TEST(making_levels_of_detail_with_textures) {
    assert_true(fail_each_allocation(attempt_coarsest_level) > 20);
}
