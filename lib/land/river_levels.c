/* Solves the rivers' widths and water levels by flow accumulation. Squared widths add at a
 * confluence, and the level never rises downstream. Solving alternates with carving until the
 * banks hold the water. */
#include "land/rivers.h"

#include <string.h>

/* The water's surface is this fraction of the river's depth below its lowest bank. */
#define FREEBOARD 0.2

/* One valley can cut away the bank of a higher river, which must then be lowered and carved
 * again. This limits the number of such passes. */
#define MAX_CARVE_PASSES 4

/* A river that rises at a spring starts at this fraction of its width, but no narrower than the
 * terrain can show, and has its full width after this many widths. */
#define SPRING_WIDTH_RATIO 0.3
#define MIN_SPRING_CELLS 1.5
#define SPRING_TAPER_WIDTHS 15

/* A river that follows the land falls at most this much more steeply than the ground does. */
#define MAX_EXTRA_GRADIENT 0.08

static RiverNode *mouth_node(const RiverPath *path) {
    return &path->nodes.items[path->nodes.count - 1];
}

/* Returns the trunk's node at which a tributary ends. */
static RiverNode *confluence_node(const RiverNetwork *network, const RiverPath *path) {
    RiverNode *node = network->rivers.items[path->trunk].nodes.items;
    while (!vec2_equal(node->position, mouth_node(path)->position))
        node++;
    ASSERT(node <= mouth_node(&network->rivers.items[path->trunk]));
    return node;
}

/* Returns the highest level that the ground at a point allows a river. */
static double max_level_at(const Terrain *terrain, const Lakes *lakes, const RiverPath *path,
                           sward_vec2 point) {
    return maxd(terrain_sample(terrain, point).height - FREEBOARD * path->depth,
                lake_level_at(lakes, terrain, point));
}

/* Returns the highest level that the ground allows along the centre line and both shores of the
 * segment that starts at `node`. */
static double max_segment_level(const Terrain *terrain, const Lakes *lakes, const RiverPath *path,
                                const RiverNode *node) {
    sward_vec2 direction = vec2_direction(node->position, node[1].position),
               normal = {-direction.z, direction.x};
    double half_width = node->width / 2, length = vec2_distance(node->position, node[1].position);
    int64_t steps = 1 + floor_to_int((length + 2 * half_width) /
                                     mind(terrain->cell_size.x, terrain->cell_size.z));
    double level = SWARD_NEVER;
    for (int64_t step = 0; step <= steps; step++) {
        sward_vec2 centre =
            vec2_mul_add(node->position, direction,
                         lerp(-half_width, length + half_width, (double)step / (double)steps));
        for (int side = -1; side <= 1; side++)
            level = mind(level, max_level_at(terrain, lakes, path,
                                             vec2_mul_add(centre, normal, side * half_width)));
    }
    return level;
}

/* Returns the width of a river that no other has joined, `distance` metres from its spring. */
static double width_below_spring(const Terrain *terrain, const RiverPath *path, double distance) {
    double taper =
        mind(lerp(SPRING_WIDTH_RATIO, 1, distance / (SPRING_TAPER_WIDTHS * path->width)), 1);
    return maxd(taper * path->width,
                MIN_SPRING_CELLS * maxd(terrain->cell_size.x, terrain->cell_size.z));
}

/* Sets the widths and levels of one river from source to mouth. On entry, each node holds the
 * sum of its tributaries' squared widths, and an upper limit on its level. */
static void propagate_downstream(RiverPath *path, const Terrain *terrain, const Lakes *lakes) {
    double width = path->width, level = SWARD_NEVER, distance = 0;
    bool is_tapered = path->has_spring;
    for (RiverNode *node = path->nodes.items; node <= mouth_node(path); node++) {
        is_tapered &= node->width == 0;
        width = square_root(width * width + node->width);
        node->width = is_tapered ? width_below_spring(terrain, path, distance) : width;
        level = mind(level, node->level);
        if (node < mouth_node(path)) {
            level = mind(level, max_segment_level(terrain, lakes, path, node));
            distance += vec2_distance(node->position, node[1].position);
        }
        node->level = level;
    }
}

/* Lowers a river upstream of each sudden drop, such as one into a deeper valley, so that it has
 * rapids there and not a step. A lake holds it up. */
static void grade_drops(RiverPath *path, const Terrain *terrain, const Lakes *lakes) {
    for (RiverNode *below = mouth_node(path); below > path->nodes.items; below--) {
        RiverNode *node = below - 1;
        double fall = terrain_sample(terrain, node->position).height -
                      terrain_sample(terrain, below->position).height;
        if (!is_in_lake(lakes, terrain, node->position))
            node->level = mind(node->level, below->level + maxd(fall, 0) +
                                                MAX_EXTRA_GRADIENT *
                                                    vec2_distance(node->position, below->position));
    }
}

/* Raises a river to the level of each lake that it enters, and to that of its own mouth, all the
 * way upstream. One that is more than its depth below a lake stays there, or it would stand above
 * its banks. */
static void raise_backwater(RiverPath *path, const Terrain *terrain, const Lakes *lakes) {
    double level = NO_LAKE;
    for (size_t i = path->nodes.count; i-- > 0;) {
        RiverNode *node = &path->nodes.items[i];
        double lake_level = lake_level_at(lakes, terrain, node->position);
        if (node->level >= lake_level - path->depth)
            level = maxd(level, lake_level);
        node->level = level = maxd(node->level, level);
    }
}

/* Sets the widths and levels of all rivers. A river flows only into an earlier one, so reverse
 * order visits each tributary before its trunk. */
static void accumulate_flow(RiverNetwork *network, const Terrain *terrain) {
    RiverPath *first = network->rivers.items, *end = first + network->rivers.count;
    for (RiverPath *path = first; path < end; path++)
        for (RiverNode *node = path->nodes.items; node <= mouth_node(path); node++)
            *node = (RiverNode){node->position, 0, node->max_level, node->max_level};
    for (size_t i = network->rivers.count; i-- > 0;) {
        propagate_downstream(&first[i], terrain, network->lakes);
        if (first[i].trunk < 0)
            continue;
        ASSERT((size_t)first[i].trunk < i);
        RiverNode *confluence = confluence_node(network, &first[i]), *mouth = mouth_node(&first[i]);
        confluence->width += mouth->width * mouth->width;
        confluence->level = mind(confluence->level, mouth->level);
    }
    for (RiverPath *path = first; path < end; path++) {
        if (path->trunk >= 0)
            mouth_node(path)->level = confluence_node(network, path)->level;
        if (path->follows_land)
            grade_drops(path, terrain, network->lakes);
        raise_backwater(path, terrain, network->lakes);
    }
}

static void append_segment(Rivers *rivers, const RiverNetwork *network, uint32_t river,
                           const RiverNode *node) {
    const RiverPath *path = &network->rivers.items[river];
    size_t row = sward_table_append(&rivers->table, 1);
    rivers->river[row] = river;
    rivers->ax[row] = (float)node->position.x;
    rivers->az[row] = (float)node->position.z;
    rivers->bx[row] = (float)node[1].position.x;
    rivers->bz[row] = (float)node[1].position.z;
    rivers->width[row] = (float)node->width;
    rivers->level[row] = to_float(node->level);
    rivers->joins[row] = node + 1 == mouth_node(path) ? path->trunk : -1;
    rivers->end_level[row] = to_float(node[1].level);
    rivers->depth[row] = (float)path->depth;
    rivers->flow[row] = to_float(path->flow_speed);
}

static void fill_table(Rivers *rivers, const RiverNetwork *network) {
    rivers->table.count = 0;
    for (uint32_t river = 0; river < network->rivers.count; river++) {
        const RiverPath *path = &network->rivers.items[river];
        for (const RiverNode *node = path->nodes.items; node < mouth_node(path); node++)
            append_segment(rivers, network, river, node);
    }
    sward_rivers_build_bvh(rivers);
}

/* Lowers the node's `max_level` to any dry ground beside its segment that is well below the
 * water. Returns whether it was lowered. */
static bool limit_level_to_banks(const Rivers *rivers, const Lakes *lakes, const Terrain *terrain,
                                 const RiverPath *path, RiverNode *node) {
    sward_vec2 direction = vec2_direction(node->position, node[1].position),
               normal = {-direction.z, direction.x};
    double cell_size = maxd(terrain->cell_size.x, terrain->cell_size.z),
           old_max_level = node->max_level;
    int64_t steps = 1 + floor_to_int(vec2_distance(node->position, node[1].position) / cell_size);
    /* Test both banks at each station along the segment, a cell and a half beyond the shore. */
    for (int64_t step = 0; step < 2 * (steps + 1); step++) {
        int64_t station = step / 2;
        double t = (double)station / (double)steps, bank_offset = node->width / 2 + 1.5 * cell_size;
        sward_vec2 bank = vec2_mul_add(vec2_lerp(node->position, node[1].position, t), normal,
                                       step % 2 ? bank_offset : -bank_offset);
        double ground = terrain_sample(terrain, bank).height;
        bool in_bounds = rects_overlap((Rect){bank, bank}, terrain->bounds, -cell_size);
        if (in_bounds && ground < lerp(node->level, node[1].level, t) - FREEBOARD * path->depth &&
            !sward_is_near_river(rivers, bank, cell_size) && !is_in_lake(lakes, terrain, bank))
            node->max_level = mind(node->max_level, ground);
    }
    return node->max_level < old_max_level;
}

/* Alternates solving and carving. `base_heights` is scratch space for a copy of the uncarved
 * terrain. Returns false if out of memory. */
static bool solve_water_levels(Rivers *rivers, RiverNetwork *network, Terrain *terrain,
                               float *base_heights) {
    Terrain base_terrain = *terrain;
    base_terrain.heights = memcpy(base_heights, terrain->heights,
                                  terrain->columns * terrain->rows * sizeof *base_heights);
    RiverPath *first = network->rivers.items, *end = first + network->rivers.count;
    for (RiverPath *path = first; path < end; path++)
        for (RiverNode *node = path->nodes.items; node <= mouth_node(path); node++)
            node->max_level = SWARD_NEVER;

    bool level_dropped = true;
    for (int pass = 0; pass < MAX_CARVE_PASSES && level_dropped; pass++) {
        accumulate_flow(network, &base_terrain);
        fill_table(rivers, network);
        sward_rivers_carve_channels(rivers, network, terrain, base_heights);
        level_dropped = false;
        for (RiverPath *path = first; path < end; path++)
            for (RiverNode *node = path->nodes.items; node < mouth_node(path); node++)
                level_dropped |= limit_level_to_banks(rivers, network->lakes, terrain, path, node);
    }
    if (!sward_rivers_smooth_banks(rivers, network, terrain, base_heights))
        return false;
    sward_rivers_raise_banks(rivers, network->lakes, terrain);
    return true;
}

bool sward_rivers_build(Rivers *rivers, RiverNetwork *network, Terrain *terrain) {
    size_t rows = 0;
    for (size_t i = 0; i < network->rivers.count; i++)
        rows += network->rivers.items[i].nodes.count - 1;
    if (rows == 0)
        return true;
    float *base_heights =
        sward_allocate(network->memory, terrain->columns * terrain->rows, sizeof *base_heights);
    bool ok = base_heights && sward_table_reserve(&rivers->table, network->memory, rows) &&
              sward_bvh_reserve(&rivers->bvh, network->memory, rows) &&
              solve_water_levels(rivers, network, terrain, base_heights);
    sward_release(network->memory, base_heights);
    return ok;
}
