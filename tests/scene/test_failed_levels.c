/* A level with every kind of file has each allocation fail in turn, as it is stored, loaded, built
 * and exported. Each failure is reported, and leaks nothing. */
#include "base/error.h"
#include "plants/tiles/poisson_torus.h"
#include "support/failing_allocator.h"
#include "support/worlds.h"

#include <cjson/cJSON.h>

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
    {"empty.json", "{'version': 2, 'seed': 3, 'world': {'max': [32, 8]}}"},
    {"land.raw", "0:D:DHDHL"},
    {"cover.asc", "ncols 2 nrows 2 xllcorner 0 yllcorner 0 cellsize 24\n1 2\n2 2\n"},
    {"codes.asc", "ncols 4 nrows 2 xllcorner 0 yllcorner 0 cellsize 8\n1 2 3 4\n5 6 7 8\n"},
    {"cover.png", "pixels"},
    {"rock.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"}};

static const uint_least16_t herbs[] = u"\ufeffx,z\n4,12\n15,20\n";

static AllocationCounter counter;

/* Each attempt frees all that it makes. These are what it starts from. */
static sward_storage *storage;
static sward_scene *scene;
static sward_world *world;

/* If this is set, the scene is an empty one with this override, in place of the level. */
static const char *override;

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
    return sward_storage_put(*made, "herbs.csv", herbs, sizeof herbs - sizeof *herbs, &last_error);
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
    desc.path = override ? "empty.json" : "level.json";
    desc.overrides = &override;
    desc.override_count = override != NULL;
    desc.storage = storage;
    desc.decode_image = decode_image;
    desc.allocator = host_with(&counter).allocator;
    return sward_scene_load(&desc, made, &last_error);
}

static sward_status build_level(sward_world **made) {
    sward_host_desc host = host_with(&counter);
    return sward_scene_create_world(scene, &host, made, &last_error);
}

static void start_with(const char *assignment) {
    override = assignment;
    assert_ok(store_level(&storage));
    assert_ok(load_level(&scene));
    assert_ok(build_level(&world));
}

static void start(void) {
    start_with(NULL);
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

/* cJSON does not say how large a freed block is, so each counts as one byte. */
static void *allocate_for_cjson(size_t size) {
    if (++counter.allocations == counter.failing)
        return NULL;
    counter.bytes++;
    return malloc(size);
}

static void release_for_cjson(void *block) {
    counter.bytes -= block != NULL;
    free(block);
}

static sward_status attempt_to_override_mesh(void) {
    sward_mesh_desc desc = sward_mesh_defaults();
    return sward_mesh_override(&desc, (const char *[]){"leaf.color=[0, 1, 0]"}, 1, &last_error);
}

TEST(parsing_and_overriding_json) {
    start_with("terrain.heights=[[0, 1], [2, 3]]");
    cJSON_InitHooks(&(cJSON_Hooks){allocate_for_cjson, release_for_cjson});
    assert_true(fail_each_allocation(attempt_to_load) > 20);
    assert_true(fail_each_allocation(attempt_to_override_mesh) > 5);
    cJSON_InitHooks(NULL);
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
    desc.textures = override != NULL; /* The level's would take too long. */
    desc.texture_size = 32;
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

#define ONE(species) "{\"species\": \"" species "\", \"count\": 1}"
#define MASK(value) "{\"mask\": {\"file\": \"codes.asc\", \"values\": [" #value "]}}"
#define MASKS MASK(1) "," MASK(2) "," MASK(3) "," MASK(4) "," MASK(5) "," MASK(6) "," MASK(7)

/* An array allocates only when it is full, at 4, 10 or 19 items. In these scenes, that happens as
 * the fire's materials, the OBJ file's writer, a river's mouth or a mask is added. */
TEST(scenes_that_fill_an_array_exactly) {
    static const char *const assignments[] = {
        "plants=[" ONE("vine") "]",
        "plants=[" ONE("vine") ", " ONE("grass_small") "]",
        "rivers=[{\"points\": [[0, 5], [32, 5]], \"segments\": 19}]",
        "rivers=[{\"count\": 1, \"follow_land\": true}]",
        "plants=[{\"species\": \"grass_small\", \"grid\": 8, \"tile\": 32, \"exclude\": [" MASKS
        "]}]",
    };
    for (size_t i = 0; i < COUNT_OF(assignments); i++) {
        start_with(assignments[i]);
        assert_true(fail_each_allocation(attempt_to_load) > 10);
        assert_true(fail_each_allocation(attempt_to_build) > 10);
        assert_true(fail_each_allocation(attempt_obj) > 10);
        end();
    }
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

static bool is_double_sided;

/* Twisted leaves have more of their vertices split than a mesh reserves room for. */
static sward_status attempt_twisted_leaves(void) {
    sward_mesh_desc desc = sward_mesh_defaults();
    assert_ok(sward_mesh_preset(&desc, "vine", &last_error));
    desc.leaf_curl = 180;
    desc.leaf_fold = 80;
    sward_detail_desc detail = sward_detail_defaults();
    detail.allocator = host_with(&counter).allocator;
    detail.double_sided = is_double_sided;
    sward_mesh *mesh;
    sward_status status = sward_mesh_create(&desc, &detail, &mesh, &last_error);
    sward_mesh_destroy(mesh);
    return status;
}

TEST(making_a_mesh_that_outgrows_its_buffers) {
    for (int sides = 1; sides <= 2; sides++) {
        is_double_sided = sides == 2;
        assert_true(fail_each_allocation(attempt_twisted_leaves) > 5);
    }
}
