/* A heap cannot cheaply remove an entry, so cancelling one raises its plant's generation instead.
 * An entry's `kind` has its cause in the low bits, and above them the generation that it was made
 * in. An entry from an older generation is ignored.
 *
 * An entry's `index` is its plant's row. A tiled plant may have none, so its entry has its id. */
#include "plants/regrowth.h"

#include "plants/tiles/tiles.h"
#include "plants/trunk_changes.h"
#include "state/serializer.h"

#define CAUSE_BITS 8
#define CAUSE_MASK ((1u << CAUSE_BITS) - 1)

/* This bit of the cause marks a tiled plant. */
#define IS_TILED 0x80u

/* Cancelled entries are swept out when the queue has this many entries for each plant. No plant
 * has more than two that are not cancelled. */
#define MAX_ENTRIES_PER_PLANT 4

static uint32_t entry_kind(const Plants *plants, size_t row, uint32_t cause) {
    return (plants->rows.generation ? plants->rows.generation[row] << CAUSE_BITS : 0) | cause;
}

static bool is_cancelled(const Plants *plants, TimedEvent regrowth, size_t row) {
    return regrowth.kind != entry_kind(plants, row, regrowth.kind & CAUSE_MASK);
}

static uint32_t entry_id(const Plants *plants, TimedEvent regrowth) {
    return regrowth.kind & IS_TILED ? regrowth.index : plants->rows.id[regrowth.index];
}

static uint64_t entry_hash(const Plants *plants, TimedEvent regrowth) {
    uint64_t hash = hash_start((uint64_t)regrowth.kind << 32 | entry_id(plants, regrowth));
    return mix64(HASH_FOLD(hash, regrowth.time));
}

uint64_t sward_regrowth_hash(Plants *plants) {
    if (!plants->regrowth_hash.is_current) {
        plants->regrowth_hash = cached_hash(0);
        for (size_t i = 0; i < plants->regrowth.count; i++)
            plants->regrowth_hash.value += entry_hash(plants, plants->regrowth.items[i]);
    }
    return plants->regrowth_hash.value;
}

/* The entries of tiled plants stay until they are due, since their tiles may be asleep. */
static void remove_cancelled(Plants *plants) {
    EventQueue *queue = &plants->regrowth;
    size_t kept = 0;
    for (size_t i = 0; i < queue->count; i++)
        if (queue->items[i].kind & IS_TILED ||
            !is_cancelled(plants, queue->items[i], queue->items[i].index))
            queue->items[kept++] = queue->items[i];
    queue->count = kept;
    sward_event_queue_heapify(queue);
    plants->regrowth_hash.is_current = false;
}

bool sward_plant_cancel_regrowth(Plants *plants, Memory *memory, PlantRef plant) {
    PlantColumns *rows = &plants->rows;
    if (plants->regrowth.count == 0)
        return true;
    if (!sward_table_enable_column(&rows->table, memory, &rows->generation))
        return false;
    plant_will_change(plants, plant_chunk(plants, plant), plant.row);
    rows->generation[plant.row]++;
    sward_table_mark_dirty(&rows->table, &rows->generation, plant.row, 1);
    if (plant.row < plants->untiled.rows &&
        plants->regrowth.count - plants->tiled_regrowth_count >
            (size_t)MAX_ENTRIES_PER_PLANT * plants->untiled.rows)
        remove_cancelled(plants);
    return true;
}

bool sward_plant_schedule_regrowth(Plants *plants, Memory *memory, PlantRef plant, uint32_t cause,
                                   double time) {
    ASSERT(cause == SWARD_BROKEN || cause == SWARD_CUT || cause == SWARD_BURNT);
    double delay = plant_species(plants, plant)->desc->regrow_time;
    if (delay == 0)
        return true;
    bool is_tiled = plant.row >= plants->untiled.rows;
    TimedEvent regrowth = {time + delay,
                           entry_kind(plants, plant.row, is_tiled ? cause | IS_TILED : cause),
                           is_tiled ? plants->rows.id[plant.row] : plant.row};
    if (!sward_event_queue_push(&plants->regrowth, memory, regrowth))
        return false;
    plants->tiled_regrowth_count += is_tiled;
    HASH_SUM_ADD(&plants->regrowth_hash, entry_hash(plants, regrowth));
    return true;
}

static void reset_burnt(Plants *plants, Chunk *chunk, size_t row) {
    size_t block = (row - chunk->first) / BLOCK_ROWS;
    plants->blocks.unburnt[chunk->first_block + block] |= (RowMask)1
                                                          << (row - chunk->first) % BLOCK_ROWS;
    chunk->unburnt |= (BlockMask)1 << block;
    plants->rows.fire[row] = SWARD_UNBURNT;
    plants->rows.dissolve[row] = 0;
    chunk->fire_dirty = true;
}

/* The chunk is woken if it may break, so that what breaks is seen to fall. */
static void test_promptly(Plants *plants, Chunk *chunk) {
    chunk_request_wind_test(plants, chunk);
    if (chunk->needs_wind_test) {
        chunk->at_rest = false;
        plants->any_moving = true;
    }
}

void sward_plants_set_prompt_breaks(Plants *plants, bool prompt_breaks) {
    plants->prompt_breaks = prompt_breaks;
    for (size_t i = 0; prompt_breaks && i < plants->chunks.count; i++) {
        Chunk *chunk = &plants->chunks.items[i];
        if (chunk->wind_test_deferred)
            test_promptly(plants, chunk);
        chunk->wind_test_deferred = false;
    }
}

bool sward_plant_regrow(Plants *plants, PlantRef plant, double time, EntityRef cause,
                        StepContext *step) {
    size_t row = plant.row;
    ASSERT(plants->rows.fire[row] != SWARD_BURNING);
    bool is_burnt = plants->rows.fire[row] == SWARD_BURNT,
         is_cut = plants->rows.state[row] == SWARD_CUT;
    Chunk *chunk = plant_chunk(plants, plant);
    plant_will_change(plants, chunk, row);
    if (!plant_is_standing(plants, row))
        sward_plant_set_state(plants, plant, SWARD_IDLE);
    if (is_burnt)
        reset_burnt(plants, chunk, row);
    /* The wind may be strong enough to break the new plant, so it must be tested again. */
    if (chunk->at_rest && !plants->prompt_breaks && !has_index(chunk->tile))
        chunk->wind_test_deferred = true; /* see sward_break_deferred */
    else
        test_promptly(plants, chunk);
    note_trunk_change(plants, plant, TRUNK_GONE, (sward_vec2){0, 0}, step);
    Event event = plant_event(plants, SWARD_EVENT_REGROW, row, time);
    event.other = cause;
    step_emit(step, &event);
    return is_burnt || is_cut;
}

/* Accounts for an entry that has left the queue. */
static void forget_entry(Plants *plants, TimedEvent regrowth) {
    HASH_SUM_REMOVE(&plants->regrowth_hash, entry_hash(plants, regrowth));
    plants->tiled_regrowth_count -= (regrowth.kind & IS_TILED) != 0;
}

Regrown sward_plants_regrow_next(Plants *plants, StepContext *step) {
    ASSERT(plants->regrowth.count > 0);
    TimedEvent regrowth = sward_event_queue_pop(&plants->regrowth);
    forget_entry(plants, regrowth);
    PlantRef plant;
    if (!(regrowth.kind & IS_TILED))
        plant = sward_plant_at_row(plants, regrowth.index);
    else if (!step_check_alloc(step,
                               sward_tiles_wake_plant(plants, step->memory, regrowth.index)) ||
             !sward_tiles_find_plant(plants, regrowth.index, &plant))
        return (Regrown){.is_found = false};
    uint32_t cause = regrowth.kind & CAUSE_MASK & ~IS_TILED;
    uint8_t state = plants->rows.state[plant.row], fire = plants->rows.fire[plant.row];

    /* A plant that caught fire after breaking regrows by the entry from its burnout instead. */
    bool applies =
        cause == SWARD_BURNT ? fire == SWARD_BURNT : state == cause && fire == SWARD_UNBURNT;
    return (Regrown){plant, true,
                     applies && !is_cancelled(plants, regrowth, plant.row) &&
                         sward_plant_regrow(plants, plant, regrowth.time,
                                            (EntityRef){.list = SWARD_LIST_NONE}, step)};
}

void sward_regrowth_on_patch_removed(Plants *plants, const Patch *patch) {
    EventQueue *queue = &plants->regrowth;
    size_t kept = 0;
    for (size_t i = 0; i < queue->count; i++) {
        TimedEvent regrowth = queue->items[i];
        if (entry_id(plants, regrowth) - patch->first_id < patch->count) {
            forget_entry(plants, regrowth);
            continue;
        }
        if (!patch->recipe && !(regrowth.kind & IS_TILED))
            remap_after_removal(&regrowth.index, (IndexRange){patch->first_row, patch->count});
        queue->items[kept++] = regrowth;
    }
    queue->count = kept;
    sward_event_queue_heapify(queue);
}

static void serialize_entry(Serializer *serializer, void *item, void *context) {
    Plants *plants = context;
    TimedEvent *regrowth = item;
    sward_serialize_time(serializer, &regrowth->time);
    SERIALIZE(serializer, regrowth->kind);
    SERIALIZE(serializer, regrowth->index);
    if (!serializer->reading)
        return;
    bool is_tiled = regrowth->kind & IS_TILED;
    plants->tiled_regrowth_count += is_tiled;
    serializer_require(serializer, is_tiled || regrowth->index < plants->untiled.rows);
}

void sward_regrowth_serialize(Plants *plants, Serializer *serializer) {
    SERIALIZE_ARRAY(serializer, &plants->regrowth, SIZE_MAX, serialize_entry, plants);
    SERIALIZE_CACHED(serializer, plants->regrowth_hash);
    SERIALIZE_CACHED(serializer, plants->tiled_regrowth_count);
    if (serializer_is_loading(serializer))
        sward_event_queue_heapify(&plants->regrowth);
}
