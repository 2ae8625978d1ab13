#include "plants/cutters.h"

#include "math/ray_sphere.h"
#include "plants/blocks.h"
#include "plants/felling.h"
#include "plants/patch.h"
#include "plants/plant_index.h"
#include "plants/tiles/reach.h"
#include "plants/trunks.h"

/* A cutter reaches this much further than its radius, in metres. Round numbers often put a plant
 * exactly on the edge of a swath, where rounding would otherwise decide. */
#define REACH_TOLERANCE 1e-6

#define DESC sward_cutter_desc
static const Field cutter_fields[] = {
    NAME_FIELD,
    POSITION_FIELDS,
    PATH_FIELD,
    PERIOD_FIELDS,
    {FIELD(radius, REAL), .default_value = {0.5}, LENGTH_RANGE,
     .help = "It cuts the plants whose stem or trunk is this near."},
    {FIELD(species, NAMES), .help = "The species that it cuts. By default, it cuts all."},
    REPEAT_FIELD,
    USER_FIELD,
};
const FieldTable sward_cutter_fields = {FIELD_TABLE("cutters", cutter_fields)};
#undef DESC

void sward_cutters_release(Cutters *cutters, Memory *memory) {
    sward_entities_release(&cutters->entities, memory);
    sward_release(memory, cutters->sweeps.items);
    sward_bvh_release(&cutters->bvh, memory);
    sward_release(memory, cutters->cuts.items);
}

uint64_t sward_cutters_hash(const Cutters *cutters, Clock now) {
    uint64_t sum = 0;
    Clock next = {now.frame + 1, now.rate};
    EACH_ENTITY (cutter, &cutters->entities) {
        if (!entity_was_moved(cutter, next))
            continue;
        uint64_t hash = hash_start(cutter->id);
        HASH_FOLD(hash, cutter->previous.point);
        HASH_FOLD(hash, cutter->previous.on_ground);
        sum += mix64(hash);
    }
    return hash_part("moved cutters", sum);
}

sward_status sward_cutter_check_species(const sward_cutter_desc *desc, const Plants *plants,
                                        sward_error *error) {
    uint32_t index;
    for (size_t i = 0; i < desc->species_count; i++)
        TRY(sward_species_table_find(&plants->species_table, desc->species[i], &index,
                                     "cutters.species", error));
    return SWARD_OK;
}

static bool cuts_species(const sward_cutter_desc *desc, const Plants *plants,
                         const Species *species) {
    for (size_t i = 0; i < desc->species_count; i++) {
        uint32_t index;
        if (sward_species_table_find(&plants->species_table, desc->species[i], &index, NULL,
                                     NULL) == SWARD_OK &&
            index == species_index_of(&plants->species_table, species))
            return true;
    }
    return desc->species_count == 0;
}

/* Returns the first fraction of a sweep, from `begin` on, at which it touches a plant, or more than
 * 1 if it does not. This is a ray cast against the trunk's capsule, whose radius may be 0. */
static double first_contact(const CutterSweep *sweep, const Plants *plants, const Land *land,
                            PlantRef plant, double begin) {
    const Species *species = plant_species(plants, plant);
    Trunk trunk = sward_trunk_of(plants, species, plant.row);
    double reach = sweep->desc->radius + trunk.radius + REACH_TOLERANCE;
    sward_vec3 delta = sweep->delta;
    sward_vec3 from = vec3_sub(vec3_mul_add(sweep->from, delta, begin), trunk.centre);

    double side =
        ray_vs_sphere((sward_vec3){from.x, 0, from.z}, (sward_vec3){delta.x, 0, delta.z}, reach);
    if (begin + side > 1)
        return NO_HIT;
    from.y += sweep->on_ground ? land_height(land, trunk.centre.x, trunk.centre.z) : 0;
    if (absd(from.y + side * delta.y) <= trunk.half_length)
        return begin + side;
    return begin +
           mind(ray_vs_sphere(vec3_mul_add(from, VEC3_UP, trunk.half_length), delta, reach),
                ray_vs_sphere(vec3_mul_add(from, VEC3_UP, -trunk.half_length), delta, reach));
}

/* What queueing a cut needs. */
typedef struct CutFinder {
    Cutters *cutters;
    const Plants *plants;
    const Land *land;
    StepContext *step;
} CutFinder;

/* Queues a cut if a sweep touches the plant at `since` or later. */
static void queue_cut(const CutFinder *finder, size_t sweep_index, FoundPlant plant, double since) {
    const CutterSweep *sweep = &finder->cutters->sweeps.items[sweep_index];
    if (since > sweep->end_time || !plant_can_be_felled(plant.plants, plant.ref.row, SWARD_CUT))
        return;
    double duration = sweep->end_time - sweep->start_time;
    double fraction = first_contact(sweep, plant.plants, finder->land, plant.ref,
                                    maxd(since - sweep->start_time, 0) / duration);
    if (fraction > 1)
        return;
    TimedEvent cut = {clamp(sweep->start_time + fraction * duration, since, sweep->end_time),
                      (uint32_t)sweep_index, plant.plants->rows.id[plant.ref.row]};
    step_check_alloc(finder->step,
                     sward_event_queue_push(&finder->cutters->cuts, finder->step->memory, cut));
}

/* A trunk reaches under its stem by up to its diameter, so the region reaches that much higher. */
static SlabSegment swept_region(const CutterSweep *sweep, const Plants *plants) {
    SlabSegment region = slab_segment(sweep->from, vec3_add(sweep->from, sweep->delta),
                                      sweep->desc->radius + REACH_TOLERANCE);
    region.start.max[AXIS_Y] += 2 * plants->max_trunk_radius;
    if (sweep->on_ground) {
        region.start.min[AXIS_Y] = -UNBOUNDED;
        region.start.max[AXIS_Y] = UNBOUNDED;
    }
    return region;
}

typedef struct Blade {
    const sward_cutter_desc *desc;
    const Plants *plants;
} Blade;

static float blade_reach(const Species *species, const void *context) {
    const Blade *blade = context;
    return cuts_species(blade->desc, blade->plants, species) ? species->trunk_radius : UNWANTED;
}

static void queue_cuts(const CutFinder *finder, size_t sweep_index) {
    const CutterSweep *sweep = &finder->cutters->sweeps.items[sweep_index];
    const Plants *plants = finder->plants;
    SearchScope scope = {blade_reach, &(Blade){sweep->desc, plants},
                         .only = ONLY_UPRIGHT | SWARD_ONLY_BROKEN};
    ChunkSearch search;
    EACH_WANTED_CHUNK (search, plants, swept_region(sweep, plants), &scope) {
        const Chunk *chunk = search.chunk;
        /* Many blades together may reach more tiled plants than could ever be awake. */
        if (has_tiles(plants) &&
            (finder->step->out_of_memory ||
             !step_check_alloc(finder->step, finder->cutters->cuts.count <= SWARD_MAX_PLANTS)))
            return;
        if (!cuts_species(sweep->desc, plants, chunk_species(plants, chunk)))
            continue;
        float trunk_radius = chunk_species(plants, chunk)->trunk_radius * chunk->max_scale;
        EACH_BIT (block, sward_chunk_search_blocks(&search, trunk_radius)) {
            size_t first = chunk->first + block * BLOCK_ROWS;
            EACH_BIT (offset, block_row_mask(chunk, block) &
                                  ~search.plants->blocks.cut[chunk->first_block + block])
                queue_cut(
                    finder, sweep_index,
                    (FoundPlant){search.plants, {search.chunk_index, (uint32_t)(first + offset)}},
                    sweep->start_time);
        }
    }
}

/* Returns at least the number of ids in the tiles that a sweep could wake. */
static uint64_t ids_in_reach(const Plants *plants, const CutterSweep *sweep) {
    uint64_t count = 0;
    sward_vec2 from = vec3_xz(sweep->from), to = vec3_xz(vec3_add(sweep->from, sweep->delta));
    EACH_PATCH_NEAR (patch, plants, swath_bounds(from, to, sweep->desc->radius)) {
        bool is_cut = false;
        for (size_t i = 0; !is_cut && i < patch->recipe->species_count; i++)
            is_cut = cuts_species(sweep->desc, plants, recipe_species(plants, patch->recipe, i));
        if (is_cut)
            count += sward_ids_along(patch, from, to, sweep->desc->radius);
    }
    return count;
}

static void add_sweep(const CutFinder *finder, const CutterSweep *sweep) {
    if (ids_in_reach(finder->plants, sweep) > max_ids_in_reach(finder->plants)) {
        sward_refuse_reach(finder->step, "cutter", vec3_xz(sweep->from), sweep->desc->radius);
        return;
    }
    Cutters *cutters = finder->cutters;
    Memory *memory = finder->step->memory;
    if (!step_check_alloc(finder->step,
                          sward_bvh_reserve(&cutters->bvh, memory, cutters->sweeps.count + 1) &&
                              PUSH(memory, &cutters->sweeps, *sweep)))
        return;
    double reach = sweep->desc->radius + finder->plants->max_trunk_radius + REACH_TOLERANCE;
    bvh_add(&cutters->bvh,
            aabb_union(aabb_around_xz(vec3_xz(sweep->from), reach),
                       aabb_around_xz(vec3_xz(vec3_add(sweep->from, sweep->delta)), reach)));
    queue_cuts(finder, cutters->sweeps.count - 1);
}

/* Adds one sweep for each path segment that the cutter follows in this step. */
static void sweep_cutter(const CutFinder *finder, const Entity *cutter) {
    const sward_cutter_desc *desc = entity_desc(cutter);
    Clock now = finder->step->clock;
    double time = maxd(clock_time(previous_frame(now)), cutter->start);
    double end = mind(clock_time(now), cutter->end);
    Placement from = entity_sweep_start(cutter, now, time);
    while (time < end) {
        double segment_end = mind(sward_entity_next_waypoint_time(cutter, time), end);
        Placement to = sward_entity_placement(cutter, segment_end);
        /* An update may have moved it onto the ground, or off it. */
        bool on_ground = from.on_ground && to.on_ground;
        sward_vec3 a = on_ground ? from.point : land_resolve_placement(finder->land, from),
                   b = on_ground ? to.point : land_resolve_placement(finder->land, to);
        add_sweep(finder, &(CutterSweep){desc, cutter->id, a, vec3_sub(b, a), on_ground, time,
                                         segment_end});
        from = to;
        time = segment_end;
    }
}

void sward_cutters_sweep(Cutters *cutters, const Plants *plants, const Land *land,
                         StepContext *step) {
    ASSERT(cutters->cuts.count == 0);
    cutters->sweeps.count = 0;
    bvh_clear(&cutters->bvh);
    EACH_ACTIVE (cutter, &cutters->entities)
        if (entity_active_in_step(cutter, step->clock))
            sweep_cutter(&(CutFinder){cutters, plants, land, step}, cutter);
    sward_bvh_build(&cutters->bvh);
}

void sward_cutters_on_regrowth(Cutters *cutters, const Plants *plants, const Land *land,
                               PlantRef plant, double time, StepContext *step) {
    Aabb root = aabb_around_xz(vec3_xz(plant_root(plants, plant.row)), 0);
    BvhQuery query;
    EACH_OVERLAP (query, &cutters->bvh, &root)
        if (cuts_species(cutters->sweeps.items[query.found].desc, plants,
                         plant_species(plants, plant)))
            queue_cut(&(CutFinder){cutters, plants, land, step}, query.found,
                      (FoundPlant){plants, plant}, time);
}

void sward_cutters_cut_next(Cutters *cutters, Plants *plants, StepContext *step) {
    TimedEvent cut = sward_event_queue_pop(&cutters->cuts);
    PlantRef plant;
    /* Once memory has run out, each of the millions of cuts that may be left would fail slowly. */
    if (has_tiles(plants) && step->out_of_memory) {
        cutters->cuts.count = 0;
        return;
    }
    if (!step_check_alloc(step, sward_tiles_wake_plant(plants, step->memory, cut.index)) ||
        !sward_plant_find(plants, cut.index, &plant) ||
        !plant_can_be_felled(plants, plant.row, SWARD_CUT))
        return;
    const CutterSweep *sweep = &cutters->sweeps.items[cut.kind];
    sward_vec3 blade =
        vec3_mul_add(sweep->from, sweep->delta,
                     (cut.time - sweep->start_time) / (sweep->end_time - sweep->start_time));
    Felling felling = {SWARD_CUT,
                       sward_fall_away_from(plants, plant, vec3_xz(blade)),
                       {SWARD_LIST_CUTTERS, sweep->id},
                       cut.time};
    sward_plant_fell(plants, plant, &felling, step);
}
