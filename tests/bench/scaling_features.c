/* The scenes and the calls that `make bench PARTS=scaling` measures. Where a feature has a number
 * of things, the ground grows with them, so that each has the same work to do. */
#include "bench/scaling.h"

#include "math/random.h"

#include <stdio.h>
#include <stdlib.h>

static int size_of(const Trial *trial) {
    return trial->side * trial->side;
}

/* Returns a random point of a FIELD. */
static sward_vec2 point_in_field(const Trial *trial, int index) {
    return (sward_vec2){10 * trial->side * random_unit(1, (uint64_t)index),
                        10 * trial->side * random_unit(2, (uint64_t)index)};
}

static sward_storage *create_outputs(const Trial *trial) {
    sward_storage_desc desc = sward_storage_defaults();
    desc.allocator = trial->allocator;
    sward_storage *storage;
    sward_error error;
    exit_on_error(sward_storage_create(&desc, &storage, &error), &error);
    return storage;
}

static void look_and_cast(const Trial *trial) {
    sward_cast_hit hit = sward_cast_hit_defaults();
    sward_error error;
    for (int i = 0; i < 10 * size_of(trial); i++) {
        sward_vec2 at = point_in_field(trial, i);
        sward_segment line = {{at.x, 0.4, at.z}, {at.x + 12, 0.4, at.z + 16}};
        sward_visibility(trial->world, line);
        exit_on_error(sward_cast_sphere(trial->world, line, 0.2, NULL, &hit, &error), &error);
    }
}

static void act_in_circles(const Trial *trial, sward_act act) {
    sward_act_desc desc = sward_act_defaults();
    desc.act = act;
    sward_error error;
    for (int i = 0; i < size_of(trial); i++) {
        sward_vec2 at = point_in_field(trial, i);
        sward_area area = {SWARD_AREA_CIRCLE, .circle = {at.x, at.z, 3}};
        exit_on_error(sward_plants_act_in_area(trial->world, &desc, area, NULL, &error), &error);
    }
}

static void cut_circles(const Trial *trial) {
    act_in_circles(trial, SWARD_ACT_CUT);
}

static void wet_circles(const Trial *trial) {
    act_in_circles(trial, SWARD_ACT_WET);
}

static void remove_bodies(const Trial *trial) {
    sward_error error;
    for (uint32_t id = 0; id < (uint32_t)size_of(trial); id++)
        exit_on_error(sward_body_remove(trial->world, (sward_body_id){id}, &error), &error);
}

/* Adds a static box for each body, and then moves it. */
static void add_and_move_walls(const Trial *trial) {
    sward_body_desc desc = sward_body_defaults();
    desc.shape = SWARD_BODY_BOX;
    desc.size = (sward_vec3){1, 1, 1};
    desc.mass = 0;
    sward_error error;
    for (size_t i = 0; i < (size_t)size_of(trial); i++) {
        sward_body_id id;
        desc.position = (sward_vec3){(double)(i % 100), 0.5, -5 - (double)i / 100};
        exit_on_error(sward_body_add(trial->world, &desc, &id, &error), &error);
        desc.position.z -= 1;
        exit_on_error(sward_body_update(trial->world, id, &desc, &error), &error);
    }
}

static void act_on_all(const Trial *trial) {
    sward_act_desc desc = sward_act_defaults();
    sward_error error;
    for (desc.act = SWARD_ACT_IGNITE; desc.act <= SWARD_ACT_REGROW; desc.act++)
        exit_on_error(sward_plants_act_in_area(trial->world, &desc, (sward_area){SWARD_AREA_WORLD},
                                               NULL, &error),
                      &error);
}

static void add_move_and_remove_views(const Trial *trial) {
    sward_view_desc view = sward_view_defaults();
    view.radius = 1;
    sward_error error;
    uint32_t count = (uint32_t)size_of(trial);
    for (uint32_t i = 0; i < 2 * count; i++) {
        sward_vec2 at = point_in_field(trial, (int)i);
        view.position = (sward_vec3){10 * at.x, 0, 10 * at.z};
        exit_on_error(
            i < count ? sward_view_add(trial->world, &view, NULL, &error)
                      : sward_view_update(trial->world, (sward_view_id){i - count}, &view, &error),
            &error);
    }
    step_world(trial->world);
    for (uint32_t i = 0; i < count; i++)
        exit_on_error(sward_view_remove(trial->world, (sward_view_id){i}, &error), &error);
    step_world(trial->world);
}

static void save_and_restore(const Trial *trial) {
    sward_storage *storage = create_outputs(trial);
    sward_error error;
    exit_on_error(sward_save_file_in(trial->world, NULL, storage, "save", &error) ||
                      sward_restore_file_in(trial->world, storage, "save", NULL, &error),
                  &error);
    sward_storage_destroy(storage);
}

static void export_glb(const Trial *trial, sward_export_desc desc) {
    desc.path = "world.glb";
    desc.storage = create_outputs(trial);
    desc.lod = 2;
    sward_error error;
    exit_on_error(sward_export_write(trial->world, &desc, &error), &error);
    sward_storage_destroy(desc.storage);
}

static void export_posed(const Trial *trial) {
    sward_export_desc desc = sward_export_defaults();
    desc.posed = true;
    export_glb(trial, desc);
}

static void export_textured(const Trial *trial) {
    sward_export_desc desc = sward_export_defaults();
    desc.textures = true;
    desc.texture_size = 64;
    export_glb(trial, desc);
}

static void fill_ground_texture(const Trial *trial) {
    sward_texture_desc desc = sward_texture_defaults();
    desc.width = desc.height = 10 * trial->side;
    desc.max = (sward_vec2){desc.width, desc.height};
    desc.stride = sizeof(float);
    desc.cut = 0;
    desc.fill_distance = SWARD_NEVER;
    desc.buffer = malloc(desc.stride * (size_t)desc.width * (size_t)desc.height);
    sward_error error;
    exit_on_error(sward_texture_fill(trial->world, &desc, &error), &error);
    free(desc.buffer);
}

static void store_files(const Trial *trial) {
    sward_storage *storage = create_outputs(trial);
    sward_error error;
    for (int i = 0; i < size_of(trial); i++) {
        static const char bytes[1024];
        char path[32];
        snprintf(path, sizeof path, "%.9f", random_unit(1, (uint64_t)i));
        exit_on_error(sward_storage_put(storage, path, bytes, sizeof bytes, &error), &error);
    }
    sward_storage_destroy(storage);
}

/* Makes a tree with as many branches as the trial's size. */
static void make_tree(const Trial *trial, sward_detail_desc detail) {
    sward_mesh_desc desc = sward_mesh_defaults();
    sward_mesh *mesh;
    sward_error error;
    exit_on_error(sward_mesh_preset(&desc, "broadleaf", &error), &error);
    desc.branches = size_of(trial);
    desc.levels = 2;
    detail.allocator = trial->allocator;
    exit_on_error(sward_mesh_create(&desc, &detail, &mesh, &error), &error);
    sward_mesh_destroy(mesh);
}

static void simplify_tree(const Trial *trial) {
    sward_detail_desc detail = sward_detail_defaults();
    detail.triangles = 50 * size_of(trial);
    make_tree(trial, detail);
}

static void bake_billboard(const Trial *trial) {
    sward_detail_desc detail = sward_detail_defaults();
    detail.billboard = true;
    make_tree(trial, detail);
}

#define FIELD "'world': {'max': [$se1, $se1]}, "
#define WIDE_FIELD "'world': {'max': [$se2, $se2]}, "
#define EVERY(metres) "'repeat': {'count': [$s, 1, $s], 'step': [" #metres ", 0, " #metres "]}"
#define GRASS "'plants': [{'species': 'grass_medium', 'density': 1}], "
#define TILED_GRASS "'plants': [{'species': 'grass_medium', 'density': 1, 'tile': 16}], "
#define OAK "'species': {'oak': {'base': 'tree', 'fall_as_body': true, 'regrow_time': 0.2}}, "
#define WALL "'shape': 'box', 'size': [4, 2, 0.3], 'position': [5, 5], " EVERY(10)
#define WALLS "'bodies': [{'mass': 0, " WALL "}], "
#define ROCK "'shape': 'hull', 'points': [[0, 0, 0], [1, 0, 0], [0, 0, 1], [1, 0, 1], [$r, 1, $r]]"
#define MESH "'shape': 'mesh', 'file': 'input', 'position': [0, 1, 0]"
#define MASK "{'mask': {'file': 'input'}}"
#define GRID(cell) "ncols $s\nnrows $s\nxllcorner 0\nyllcorner 0\ncellsize 1\n<" cell " >"
#define QUAD "v $x 0 $z\nv $x 0 $Z\nv $X 0 $Z\nv $X 0 $z\nf -4 -3 -2 -1\n"

/* clang-format off */
const Feature scaling_features[] = {
    /* A child process inherits the peak memory of this one, so the commands come first. */
    {"arrival maps: the area", 100, 0,
     "'rate': 2, 'duration': $s, 'world': {'max': [$s, $s]}, 'fires': [{'position': [1, 1]}], "
     GRASS "'species': {'grass_medium': {'spread_speed': 1.5, 'spread_radius': 2}}",
     .command = "draw --show arrival --size 128 -o map.png"},
    {"batches: the rows of a table of runs", 12, 0, "'duration': 0.1", "wind.speed\n<$r\n>",
     .command = "batch --runs input --jobs 1 --map-size 0 --out out"},

    {"heightmaps: the cells", 257, 0, "'terrain': {'file': 'input'}", GRID("$h")},
    {"masks: the cells and the plants", 200, 0,
     "'world': {'max': [$s, $s]},"
     " 'plants': [{'species': 'flower', 'density': 1, 'area': " MASK "}]", GRID("$r")},
    {"masks: the cells, and the entries that exclude them", 19, 0,
     FIELD "'plants': [<{'species': 'flower', 'count': 10, 'exclude': [" MASK "]},>]", GRID("$r")},
    {"lines: the points", 31, 0,
     "'plants': [{'species': 'flower', 'density': 4,"
     " 'area': {'line': [<[$i, $h],>], 'width': 4}}]"},
    {"exclusions: the areas", 19, 0,
     FIELD "'plants': [{'species': 'flower', 'density': 0.5,"
     " 'exclude': [<{'circle': [$xe1, $ze1, 3]},>]}]"},
    {"mixes: the species and the plants", 9, 1,
     FIELD "'species': {<'s$i': {'base': 'flower'},>},"
     " 'plants': [{'mix': {<'s$i': 1,>}, 'density': 4}]"},
    {"lakes: the ground and its shores", 257, 0,
     "'terrain': {'file': 'input'}, 'lakes': [{'position': [0, 0], 'level': 2.5}],"
     " 'plants': [{'species': 'flower', 'density': 0.5}]", GRID("$h")},
    {"rivers that follow the land: their number", 2, 0,
     "'world': {'max': [400, 400]}, 'terrain': {'hills': {'height': 12, 'wavelength': 200}},"
     " 'rivers': [{'count': $n, 'crossings': 1}]"},
    {"rivers: the points of one", 31, 0,
     "'world': {'max': [$n, 14]}, 'rivers': [{'points': [<[$i, 7],>], 'width': 2}]"},

    {"hulls: the points of one", 100, 1,
     "'bodies': [{'shape': 'hull', 'file': 'input', 'position': [9, 9]}]", "<v $r $r $r\n>"},
    {"hulls: different ones, dropped and saved", 19, 30,
     "'bodies': [<{" ROCK ", 'position': [$xe1, 0.5, $ze1]},>]", .use = save_and_restore},
    {"OBJ files: the faces of a mesh, loaded and saved", 60, 1,
     "'bodies': [{" MESH "}]", "<" QUAD ">", save_and_restore},
    {"OBJ files: the corners of a face", 20, 0,
     "'bodies': [{" MESH "}]", "<v $i 0 $r\n>v $n 0 -1\nv 0 0 -1\nf <$I >-2 -1"},
    {"OBJ files: the objects, with a body each", 31, 1,
     "'bodies': [<{" MESH ", 'object': 'o$i'},>]", "<o o$i\n" QUAD ">"},
    {"meshes: the faces, and the balls on them", 19, 20,
     "'bodies': [{" MESH "},"
     " {'shape': 'sphere', 'radius': 0.3, 'position': [0.4, 1.4, 0.4], " EVERY(1) "}]",
     "<" QUAD ">"},
    {"walkers: a crowd on a mesh", 12, 30,
     "'bodies': [{" MESH "}], 'walkers': [{'position': [0.5, 1, 0.5], 'route': [[0.9, 3]], "
     EVERY(1) "}]", "<" QUAD ">"},
    {"walkers: among walls and trunks", 12, 60,
     FIELD WALLS "'plants': [{'species': 'tree', 'spacing': 4}],"
     " 'walkers': [{'position': [5, 4], 'route': [[6, 9]], " EVERY(10) "}]"},
    {"occlusion: walls, blasts, flames and rain", 6, 20,
     FIELD GRASS WALLS "'explosions': [{'position': [5, 3], 'ignite': true, " EVERY(10) "}],"
     " 'rain': [{'position': [5, 7], 'radius': 3, " EVERY(10) "}]"},
    {"occlusion: the walls under one blast", 19, 1,
     "'bodies': [{'mass': 0, 'break_shock': 0.01, " WALL "}],"
     " 'explosions': [{'position': [0, 0], 'above': $se1, 'radius': $se2}]"},
    {"fallen trees: among solid shelters, and regrowing", 31, 20,
     FIELD OAK "'shelters': [{'solid': true, " WALL "}],"
     " 'plants': [{'species': 'oak', 'positions': [<[$xe1, $ze1],>]}],"
     " 'cutters': [{'position': [0, 0], 'radius': 1e4, 'end': 0.01}]"},
    {"burning bodies: walls that burst in the rain", 12, 30,
     FIELD GRASS "'bodies': [{'mass': 0, 'fuel': {'ignition_chance': 1, 'burn_time': 0.2},"
     " 'explosion': {'radius': 1}, " WALL "}], 'fires': [{'position': [5, 4.5], " EVERY(10) "}],"
     " 'rain': [{'position': [9, 9], 'radius': 3, " EVERY(10) "}]"},
    {"bodies: calls that remove one, in one step", 19, 35,
     "'bodies': [{'shape': 'box', 'size': [1, 1, 1], 'position': [5, 5], " EVERY(10) "}]",
     .use = remove_bodies},
    {"bodies: walls added and moved, while others sleep", 19, 35,
     "'bodies': [{'shape': 'box', 'size': [1, 1, 1], 'position': [5, 5], " EVERY(10) "}]",
     .use = add_and_move_walls},
    {"scorches: flames among walls, and one fast body", 12, 3,
     FIELD "'rate': 4, 'fires': [{'position': [5, 4.5], 'interval': 1, " EVERY(10) "}],"
     " 'bodies': [{'mass': 0, " WALL "}, {'shape': 'sphere', 'radius': 1, 'kinematic': true,"
     " 'position': [0, 9, 0], 'velocity': [$se1, 0, 0]}]"},

    {"cutters: their number", 12, 30,
     FIELD GRASS "'cutters': [{'path': [[0, 0, 0], [0.5, 9, 9]], 'radius': 1, " EVERY(10) "}]"},
    {"cutters: the area of one, on tiles", 19, 3,
     FIELD TILED_GRASS "'cutters': [{'position': [0, 0], 'radius': $se1}]"},
    {"acts: the area of one", 12, 0, FIELD GRASS, .use = act_on_all},
    {"acts: calls that cut grass", 19, 0, FIELD GRASS, .use = cut_circles},
    {"acts: calls that fell trees, in one step", 12, 0,
     FIELD OAK "'plants': [{'species': 'oak', 'spacing': 5}]", .use = cut_circles},
    {"acts: calls that put out fires, in one step", 12, 1,
     FIELD GRASS "'fires': [{'position': [5, 5], 'radius': 3, " EVERY(10) "}]", .use = wet_circles},
    {"damage and user values: walkers in blasts and flames", 12, 30,
     FIELD GRASS "'walkers': [<{'position': [$xe1, $ze1], 'user': $i},>],"
     " 'explosions': [{'position': [1, 1], 'ignite': true, 'user': 7, " EVERY(10) "}]"},
    {"sight and casts: lines among walls", 19, 1, FIELD GRASS WALLS, .use = look_and_cast},
    {"fronts and embers: the fires", 12, 40,
     FIELD "'rate': 4, 'wind': {'speed': 12}, 'species': {'hay': {'base': 'grass_medium',"
     " 'spread_speed': 1, 'spread_radius': 2, 'embers': {'rate': 0.5}}},"
     " 'plants': [{'species': 'hay', 'density': 1}], 'fires': [{'count': $n}]"},

    {"tiles: those that are cut, asleep and saved", 19, 30,
     WIDE_FIELD TILED_GRASS "'rate': 10,"
     " 'cutters': [{'position': [9, 9], 'end': 0.1, " EVERY(100) "}]", .use = save_and_restore},
    {"tiles: the entries, with a fire in each", 10, 8,
     "'rate': 4, 'plants': [<{'species': 'grass_medium', 'density': 4, 'tile': 8,"
     " 'area': {'circle': [$xe2, $ze2, 30]}},>],"
     " 'fires': [{'position': [0, 0], 'radius': 4, " EVERY(100) "}]"},
    {"tiles: the entries, with sight and casts", 12, 1,
     "'plants': [<{'species': 'grass_medium', 'density': 0.2, 'tile': 16,"
     " 'area': {'circle': [$xe1, $ze1, 5]}},>]", .use = look_and_cast},
    {"views: the area of one", 12, 30,
     TILED_GRASS "'world': {'max': [16000, 16000]}, 'wind': {'speed': 6, 'gust': 0.25},"
     " 'views': [{'path': [[0, 8000, 8000], [1, 8100, 8000]], 'radius': $se1}]"},
    {"views: their number", 6, 30,
     WIDE_FIELD TILED_GRASS "'views': [<{'position': [$xe2, $ze2], 'radius': 10},>]"},
    {"views: calls that add, move and remove them", 31, 0,
     WIDE_FIELD "'plants': [{'species': 'flower', 'density': 0.05, 'tile': 16}]",
     .use = add_move_and_remove_views},
    {"rain on tiles: moving showers, over fires", 12, 60,
     FIELD TILED_GRASS "'rain': [{'path': [[0, 0, 0], [1, 9, 0]], 'radius': 3, " EVERY(10) "}],"
     " 'fires': [{'position': [3, 3], 'interval': 0.1, " EVERY(10) "}]"},

    {"GLB: posed plants, and different hulls", 6, 1,
     FIELD "'wind': {'speed': 6}, 'plants': [{'species': 'flower', 'density': 0.1}],"
     " 'bodies': [<{" ROCK ", 'position': [$xe1, $ze1]},>]", .use = export_posed},
    {"textures: the species of an export", 3, 0,
     "'species': {<'s$i': {'base': 'flower', 'mesh': {'seed': $i}},>},"
     " 'plants': [<{'species': 's$i', 'count': 1},>]", .use = export_textured},
    {"ground textures: the texels that are filled in", 31, 0,
     FIELD "'plants': [{'species': 'flower', 'count': $n}]", .use = fill_ground_texture},
    {"levels of detail: the branches of a tree", 6, .use = simplify_tree},
    {"billboards: the branches of a tree", 6, .use = bake_billboard},
    {"storages: the files in memory", 31, .use = store_files},
    {NULL},
};
/* clang-format on */
