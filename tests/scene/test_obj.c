/* Meshes and hulls in scenes, from OBJ files and from lists of points. */
#include "support/failing_allocator.h"
#include "support/geometries.h"
#include "support/worlds.h"
#include "world/world.h"

#define PYRAMID_VERTICES "v 0 0 0\nv 2 0 0\nv 2 0 1\nv 0 0 1\nv 1 1.5 0.5\n"
#define PYRAMID_FACES "f 1 2 3 4\nf 2 1 5\nf 3 2 5\nf 4 3 5\nf 1 4 5\n"
#define PYRAMID PYRAMID_VERTICES PYRAMID_FACES
#define PYRAMID_POINTS "'points': [[0, 0, 0], [2, 0, 0], [2, 0, 1], [0, 0, 1], [1, 1.5, 0.5]]"
#define PYRAMID_TRIANGLES \
    "'triangles': [[0, 1, 2], [0, 2, 3], [1, 0, 4], [2, 1, 4], [3, 2, 4], [0, 3, 4]]"

#define BODY(shape, keys) "{'shape': '" shape "', 'position': [0, 0, 0], " keys "}"
#define MESH(keys) BODY("mesh", "'file': 'm.obj'" keys)
#define HULL(keys) BODY("hull", "'file': 'm.obj'" keys)

/* The latest load's file, results and allocations. */
static struct {
    const char *obj;
    int read_count;
    uint64_t hash;
    sward_world *world;
    AllocationCounter counter;
} loaded;

static void read_obj(void *context, const char *path, sward_reply *reply) {
    (void)context;
    assert_string_equal(path, "m.obj");
    loaded.read_count++;
    sward_reply_file(reply, loaded.obj, strlen(loaded.obj));
}

/* Loads a list of bodies, in which ' stands for ", with `obj` as the text of m.obj. */
static sward_status load(const char *obj, const char *bodies) {
    sward_world_destroy(loaded.world);
    assert_int_equal(loaded.counter.bytes, 0);
    loaded.world = NULL;
    loaded.obj = obj;
    loaded.read_count = 0;

    char text[2048];
    sward_host_desc host = host_with(&loaded.counter);
    sward_scene_desc desc = sward_scene_defaults();
    desc.text = text;
    desc.text_size = (size_t)snprintf(text, sizeof text, "{'bodies': [%s]}", bodies);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    sward_storage_desc files = sward_storage_defaults();
    files.read = read_obj;
    sward_storage *storage;
    assert_ok(sward_storage_create(&files, &storage, &last_error));
    desc.storage = storage;
    desc.allocator = host.allocator;
    sward_scene *scene;
    sward_status status = sward_scene_load(&desc, &scene, &last_error);
    sward_storage_destroy(storage);
    TRY(status);
    loaded.hash = sward_scene_hash(scene);
    status = sward_scene_create_world(scene, &host, &loaded.world, &last_error);
    sward_scene_destroy(scene);
    return status;
}

static uint64_t hash_of(const char *obj, const char *bodies) {
    assert_ok(load(obj, bodies));
    return loaded.hash;
}

static SurfaceTotals surface_of(const char *obj, const char *bodies) {
    assert_ok(load(obj, bodies));
    return measure_surface(loaded.world, 0);
}

TEST(every_spelling_of_a_model_reads_as_its_points_and_triangles) {
    const char *const files[] = {
        PYRAMID,
        PYRAMID_VERTICES "f -5 -4 -3 -2\nf -4 -5 -1\nf +3 2 -1\nfo 4 3 5\nF 1 4 5",
        "v 0 0 0\nv 2 0 0\nv 2 0 1\nv 0 0 1\nf -4 -3 -2 -1\nv 1 1.5 0.5\nf 2 1 -1\nf 3 2 5\nf 4 3 "
        "5\nf 1 4 5\nv 9e9 9 9\n",
        PYRAMID_VERTICES "vt 0 0\nvn 0 1 0\nf 1/1 2/1 3/1 4/1\nf 2//1 1//1 5//1\n"
                         "f 3/1/1 2/-1/-1 5/1/1\nf 4/ 3// 5\nf 1 4 5\n",
        "v 0 0 0 1\nv 2 0 0 1 0.5 0\nv 2 0 1 255 0 0 255\nv -0.0 .0 1.\nv 1E0 15e-1 "
        "+0.5\n" PYRAMID_FACES,
        "v 0 0 0\nv 2,0 0 0\nv 2 0 1\nv 0 0 1\nv 1 1,5 0,5\n" PYRAMID_FACES,
        "\xef\xbb\xbfv 0 0 0\r\nv 2 0 0\r\n\r\n \tv\t2  0\xc2\xa0"
        "1 \r\n\xef\xbb\xbfv 0 0 1\rv 1 1.5 0.5\r" PYRAMID_FACES "\x1a",
        PYRAMID_VERTICES "f 1 2 \\\n3\\ \r\n 4\nf 2 1 5\nl 1 \\\n2\nf 3 2 5\nf 4 3 5\nf 1 4 5 \\",
        "# from C:\\models\\\n" PYRAMID_VERTICES "#v 7 7 7\nf 1 2 3 4 # 5\nf 2 1 5 #4\nf 3 2 5\n"
        "f 4 3 5\nf 1 4 5\n",
        "mtllib caf\xe9.mtl\no\ng\n" PYRAMID_VERTICES
        "vp 1\ns off\nusemtl v\np 1\nl 1 2\nf 1 2\nf\n"
        "curv2 1 2\nnew_thing 4\n" PYRAMID_FACES};
    uint64_t written_out = hash_of(NULL, BODY("mesh", PYRAMID_POINTS ", " PYRAMID_TRIANGLES));
    for (size_t i = 0; i < COUNT_OF(files); i++)
        if (hash_of(files[i], MESH("")) != written_out)
            fail_at(__FILE__, __LINE__, "file %zu reads differently", i);
    assert_int_equal(hash_of(PYRAMID, HULL("")), hash_of(NULL, BODY("hull", PYRAMID_POINTS)));
    assert_int_equal(hash_of(PYRAMID_VERTICES, HULL("")), hash_of(PYRAMID, HULL("")));
}

TEST(a_group_is_found_by_one_word_of_its_name_or_by_all_of_them) {
    const char *obj = "g big rock\n" PYRAMID "g other\nf 1 2 5\n";
    assert_int_equal(hash_of(obj, MESH(", 'object': 'rock'")), hash_of(PYRAMID, MESH("")));
    assert_int_equal(hash_of(obj, MESH(", 'object': 'big rock'")), hash_of(PYRAMID, MESH("")));
}

TEST(the_hash_follows_the_content) {
    const uint64_t hashes[] = {hash_of(PYRAMID, MESH("")), hash_of(PYRAMID, HULL("")),
                               hash_of(PYRAMID "f 1 2 5\n", MESH("")),
                               hash_of(PYRAMID, MESH(", 'unit': 2")),
                               hash_of(PYRAMID, MESH(", 'axes': ['x', 'z', '-y']"))};
    for (size_t i = 0; i < COUNT_OF(hashes); i++)
        for (size_t k = 0; k < i; k++)
            assert_int_not_equal(hashes[i], hashes[k]);
}

TEST(a_concave_face_keeps_its_area_and_degenerate_faces_are_dropped) {
    SurfaceTotals dart = surface_of("v 0 0 0\nv 2 0 1\nv 4 0 0\nv 2 0 4\nv 0 0 0\nv 6 0 -1\n"
                                    "f 1 2 3 4\nf 1 5 2\nf 2 2 2 2 2\nf 2 3 6\n",
                                    MESH(""));
    assert_int_equal(dart.triangles, 2);
    assert_near(dart.area, 6, 1e-9);
}

TEST(units_and_axes_convert_a_model_and_keep_it_facing_outward) {
    SurfaceTotals z_up = surface_of(PYRAMID, MESH(", 'unit': 2, 'axes': ['x', 'z', '-y']"));
    assert_near(vec3_length(vec3_sub(z_up.min, (sward_vec3){0, 0, -3})), 0, 1e-6);
    assert_near(vec3_length(vec3_sub(z_up.max, (sward_vec3){4, 2, 0})), 0, 1e-6);
    assert_near(z_up.volume, 8, 1e-6);
    assert_near(surface_of(PYRAMID, MESH(", 'axes': ['x', 'z', 'y']")).volume, 1, 1e-6);
    assert_near(surface_of(PYRAMID, MESH(", 'axes': ['-z', 'x', 'y']")).volume, 1, 1e-6);
}

#define YARD                                                                                  \
    "o Great pyramid#1 # a comment\n" PYRAMID "o Floor\nv 0 0 0\nv 9 0 0\nv 9 0 9\nv 0 0 9\n" \
    "g east stone\nf 6 7 8\ng west stone\nf 6 8 9\no Cloud\n" PYRAMID_VERTICES

TEST(an_object_or_a_group_is_picked_by_name) {
    assert_int_equal(hash_of(YARD, MESH(", 'object': 'Great pyramid#1'")),
                     hash_of(PYRAMID, MESH("")));
    assert_int_equal(hash_of(YARD, HULL(", 'object': 'Cloud'")), hash_of(PYRAMID, HULL("")));
    assert_near(surface_of(YARD, MESH(", 'object': 'Floor'")).area, 81, 1e-6);
    assert_near(surface_of(YARD, MESH(", 'object': 'stone'")).area, 81, 1e-6);
    assert_near(surface_of(YARD, MESH(", 'object': 'west'")).area, 40.5, 1e-6);
    assert_refused(load(YARD, MESH(", 'object': 'Flor'")), "\"Flor\"; did you mean \"Floor\"?");
    assert_refused(load(YARD, MESH(", 'object': 'x'")), "pyramid#1, Floor, east stone, west stone");
    assert_refused(load(PYRAMID, MESH(", 'object': 'x'")), "it names none");
    assert_refused(load(YARD, MESH(", 'object': 'Cloud'")), "that object has no faces");
}

#define SHARING_BODIES                                                                       \
    MESH(", 'object': 'Floor', 'repeat': {'count': [3, 1, 1], 'step': [9, 0, 0]}")           \
    "," HULL(", 'object': 'Cloud'") "," BODY("hull", PYRAMID_POINTS) "," MESH(", 'object': " \
                                                                              "'Floor'")

TEST(a_file_is_read_once_and_equal_geometry_is_shared) {
    assert_ok(load(YARD, SHARING_BODIES));
    assert_int_equal(loaded.read_count, 1);
    const Bodies *bodies = &loaded.world->bodies;
    assert_int_equal(bodies->geometries.list.count, 2);
    assert_ptr_equal(bodies->list.items[0].shape.mesh, bodies->list.items[5].shape.mesh);
    assert_ptr_equal(bodies->list.items[3].shape.hull, bodies->list.items[4].shape.hull);
}

TEST(a_bad_file_is_refused_with_its_line_and_the_cause) {
    static const struct {
        const char *obj, *message;
    } cases[] = {
        {"", "m.obj: has no vertices"},
        {"solid cube\nvertex 0 0 0\n", "m.obj: has no vertices"},
        {PYRAMID_VERTICES, "bodies[0].file: ./m.obj: has no faces"},
        {"v 0 0 0\r\nv 1 2\r\n", "m.obj:2:1: this vertex has too few numbers"},
        {"v 0 0 0\nv 1 nan 2\n", "m.obj:2:5: \"nan\" is not a number"},
        {"v 0 0 1.#INF\n", "m.obj:1:7: \"1.#INF\" is not a number"},
        {"v 1,2,3\n", "m.obj:1:3: \"1,2,3\" is not a number"},
        {"v 1e999 0 0\n", "m.obj:1:3: \"1e999\" is too large"},
        {PYRAMID "v 0 20000 0\nf 1 2 6\n", "m.obj:11:1: this vertex is 20000 m from the origin"},
        {PYRAMID "f 1 2 6/1\n", "m.obj:11:7: there is no vertex 6; they count from 1, and 5 come"},
        {PYRAMID "f 0 1 2\n", "m.obj:11:3: there is no vertex 0"},
        {PYRAMID "f 1 2 \\\n-6\n", "m.obj:12:1: there is no vertex -6"},
        {PYRAMID "f 1 2 4294967297\n", "there is no vertex 4294967297"},
        {PYRAMID "f 1 2 3.5\n", "m.obj:11:7: \"3.5\" is not a vertex's number"},
        {PYRAMID "f 1 2 /3\n", "\"/3\" is not a vertex's number"},
        {PYRAMID "f 1 2 3\n4\n", "m.obj:12:1: \"4\" is not an OBJ statement"},
        {"v-1 0 0\n" PYRAMID, "m.obj:1:1: \"v-1\" is not an OBJ statement"},
        {PYRAMID "surf 0 1 0 1 1 2 3 4\n", "m.obj:11:1: \"surf\" is a free-form surface"},
        {PYRAMID_VERTICES "f 1 1 2\nf 3 3 3\n",
         "m.obj: triangles: none of the triangles has any area"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(load(cases[i].obj, MESH("")), cases[i].message);
    assert_refused(load(PYRAMID_VERTICES "f 1 2 3 4\n", HULL("")), "m.obj: points: all lie in one");
}

TEST(a_face_may_have_4096_corners_and_no_more) {
    static char obj[16384] = PYRAMID "f";
    size_t length = strlen(obj);
    for (int corner = 0; corner <= 4096; corner++) {
        if (corner == 4096)
            assert_ok(load(obj, MESH("")));
        length += (size_t)sprintf(obj + length, " %d", 1 + corner % 3);
    }
    assert_refused(load(obj, MESH("")), "m.obj:11:1: this face has over 4096 corners");
}

TEST(too_many_vertices_are_refused_before_any_is_stored) {
    static const char start[] = "# v \\\nvn 0 \\\nv\n V 0 0 \\\r\n0\r", line[] = "v 0 0 0\n";
    size_t size = strlen(start) + SWARD_MAX_GEOMETRY_POINTS * strlen(line);
    char *obj = strcpy(malloc(size + 1), start);
    for (size_t at = strlen(start); at < size; at += strlen(line))
        memcpy(obj + at, line, sizeof line);
    loaded.counter.peak = 0;
    assert_refused(load(obj, MESH("")), "m.obj:12000005:1: there are over 12000000 vertices");
    free(obj);
    assert_true(loaded.counter.peak < size + 1000000);
}

TEST(keys_that_do_not_fit_are_refused_at_their_place) {
    static const struct {
        const char *body, *message;
    } cases[] = {
        {BODY("mesh", "'yaw': 1"), "bodies[0]: needs a \"file\", or \"points\" and \"triangles\""},
        {BODY("mesh", PYRAMID_POINTS), "bodies[0].triangles: has 0; give at least 1"},
        {BODY("box", "'file': 'm.obj'"), "bodies[0].file: means nothing for the shape \"box\""},
        {BODY("hull", PYRAMID_POINTS "," PYRAMID_TRIANGLES), "bodies[0].triangles: means nothing"},
        {BODY("hull", PYRAMID_POINTS ", 'unit': 2"), "bodies[0].unit: applies only to a \"file\""},
        {BODY("hull", "'points': [[0, 0, 0], [1, 0]]"), "bodies[0].points[1]: is a list of 2"},
        {BODY("hull", "'points': [[0, 0, 0]]"), "bodies[0].points: has 1; give at least 4"},
        {BODY("mesh", PYRAMID_POINTS ", 'triangles': [[0, 1, 2], [3, 4, 5]]"),
         "bodies[0].triangles[1]: there is no point 5; use 0 to 4"},
        {BODY("mesh", PYRAMID_POINTS ", 'triangles': [[0, 1, -2]]"), "triangles[0][2]: -2 is out"},
        {MESH(", " PYRAMID_POINTS), "bodies[0].points: cannot be combined with \"file\""},
        {MESH(", 'mass': 5"), "bodies[0].mass: does not apply to a mesh"},
        {MESH(", 'spin': [0, 9, 0]"), "bodies[0].kinematic: is false"},
        {MESH(", 'radius': 1"), "bodies[0].radius: means nothing"},
        {MESH(", 'geometry': 0"), "bodies[0].geometry: unknown key"},
        {BODY("mesh", "'file': ''"), "bodies[0].file: is empty"},
        {MESH(", 'object': ''"), "bodies[0].object: is empty"},
        {"{'file': 'm.obj', 'position': [0, 0]}", "bodies[0].shape: is missing"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(load(PYRAMID, cases[i].body), cases[i].message);
}

static void fail_each_allocation(const char *obj, const char *bodies) {
    for (long failing = 1;; failing++) {
        fail_allocation(&loaded.counter, failing);
        sward_status status = load(obj, bodies);
        if (!stop_failing(&loaded.counter))
            break;
        assert_int_equal(status, SWARD_OUT_OF_MEMORY);
    }
    assert_non_null(loaded.world);
}

TEST(a_load_that_runs_out_of_memory_says_so_and_leaks_nothing) {
    fail_each_allocation(YARD, SHARING_BODIES);
    char large_face[1024] = PYRAMID "f";
    for (int i = 0; i < 100; i++)
        strcat(large_face, " 1 2 3");
    fail_each_allocation(large_face, MESH(""));
}
