#include "state/serializer.h"

#include "base/hash_stream.h"
#include "math/elementary.h"
#include "math/range_check.h"

#include <stdlib.h>

/* A long array is loaded in pieces of this many bytes. The checksum takes each piece while it is
 * still in the cache, so a save comes from memory only once. */
#define PIECE_SIZE 512

/* Releases the retained blocks from index `first` onwards. */
static void release_from(RetainedBlocks *retained, Memory *memory, size_t first) {
    while (retained->blocks.count > first)
        sward_release(memory, retained->blocks.items[--retained->blocks.count]);
}

void sward_serializer_rewind(Serializer *serializer, bool reading) {
    serializer->reading = reading;
    serializer->status = SWARD_OK;
    serializer->offset = serializer->shared.next = serializer->table_copies.next = 0;
}

void sward_serializer_end(Serializer *serializer) {
    serializer->bytes.count = serializer->offset;
    release_from(&serializer->shared, serializer->memory, serializer->shared.next);
    release_from(&serializer->table_copies, serializer->memory, serializer->table_copies.next);
}

void sward_serializer_release(Serializer *serializer) {
    sward_serializer_rewind(serializer, false);
    sward_serializer_end(serializer);
    sward_release(serializer->memory, serializer->shared.blocks.items);
    sward_release(serializer->memory, serializer->table_copies.blocks.items);
    sward_release(serializer->memory,
                  serializer->has_fixed_buffer ? NULL : serializer->bytes.items);
    sward_arena_release(&serializer->arena);
}

void sward_serializer_update_checksum(Serializer *serializer, size_t end) {
    HashStream *sum = serializer->checksum;
    HashStreamAdd *add = SIMD_PICK(sward_simd_fastest(), sward_hash_stream_add);
    if (sum && end > sum->size)
        add(sum, serializer->bytes.items + sum->size, end - sum->size);
}

/* Reads bytes that are known to be there. Unless `limit` is NULL they are floats, whose magnitudes
 * must not exceed it. */
static void load_in_pieces(Serializer *serializer, uint8_t *to, size_t size, const float *limit) {
    const uint8_t *from = serializer->bytes.items + serializer->offset;
    bool in_range = true;
    for (size_t done = 0; done < size; done += PIECE_SIZE) {
        size_t piece = min_size(PIECE_SIZE, size - done);
        if (limit)
            in_range &= sward_copy_floats_in_range((float *)(to + done), from + done,
                                                   piece / sizeof(float), -*limit, *limit);
        else
            memcpy(to + done, from + done, piece);
        if (piece == PIECE_SIZE)
            sward_serializer_update_checksum(serializer, serializer->offset + done + piece);
    }
    serializer->offset += size;
    serializer_require(serializer, in_range);
}

static bool can_load(const Serializer *serializer, size_t size) {
    return serializer_is_loading(serializer) &&
           size <= serializer->bytes.count - serializer->offset;
}

void sward_serialize_bytes(Serializer *serializer, void *bytes, size_t size) {
    if (size == 0)
        return;
    if (size > PIECE_SIZE && can_load(serializer, size)) {
        load_in_pieces(serializer, bytes, size, NULL);
        return;
    }
    if (serializer->reading) {
        if (serializer_require(serializer, size <= serializer->bytes.count - serializer->offset))
            memcpy(bytes, serializer->bytes.items + serializer->offset, size);
        else
            memset(bytes, 0, size);
    } else if (serializer->has_fixed_buffer
                   ? serializer->offset + size <= serializer->bytes.capacity
                   : serializer_check_alloc(serializer,
                                            RESERVE(serializer->memory, &serializer->bytes,
                                                    serializer->offset + size))) {
        memcpy(serializer->bytes.items + serializer->offset, bytes, size);
    }
    serializer->offset += serializer_ok(serializer) ? size : 0;
}

/* Returns the largest finite float that is at most `limit`, which must not be negative. */
static float float_limit(double limit) {
    float nearest = (float)mind(limit, FLT_MAX);
    return nearest <= limit ? nearest : nearest * (1 - FLT_EPSILON / 2);
}

void sward_serializer_check_floats(Serializer *serializer, const float *floats, size_t count,
                                   double limit) {
    float high = float_limit(limit);
    if (serializer_is_loading(serializer))
        serializer_require(serializer, sward_floats_in_range(floats, count, -high, high));
}

void sward_serializer_check_doubles(Serializer *serializer, const double *doubles, size_t count,
                                    double limit) {
    bool in_range = true;
    for (size_t i = 0, end = serializer_is_loading(serializer) ? count : 0; i < end; i++)
        in_range &= absd(doubles[i]) <= limit;
    serializer_require(serializer, in_range);
}

void sward_serialize_floats(Serializer *serializer, void *floats, size_t size, double limit) {
    if (can_load(serializer, size))
        load_in_pieces(serializer, floats, size, &(float){float_limit(limit)});
    else
        sward_serialize_bytes(serializer, floats, size);
}

void sward_serialize_doubles(Serializer *serializer, void *doubles, size_t size, double limit) {
    sward_serialize_bytes(serializer, doubles, size);
    sward_serializer_check_doubles(serializer, doubles, size / sizeof(double), limit);
}

void sward_serialize_bool(Serializer *serializer, bool *flag) {
    uint8_t byte = !serializer->reading && *flag;
    SERIALIZE(serializer, byte);
    if (serializer->reading)
        *flag = serializer_require(serializer, byte <= 1) && byte;
}

void sward_serialize_time(Serializer *serializer, double *time) {
    SERIALIZE(serializer, *time);
    serializer_require(serializer, is_stored_time(*time));
}

void sward_serialize_size(Serializer *serializer, size_t *size, size_t limit) {
    uint32_t number = serializer->reading ? 0 : (uint32_t)*size;
    SERIALIZE(serializer, number);
    if (serializer->reading)
        *size = serializer_require(serializer, number <= limit) ? number : 0;
}

void sward_serialize_count(Serializer *serializer, size_t *count, size_t limit) {
    sward_serialize_size(serializer, count,
                         min_size(limit, serializer->bytes.count - serializer->offset));
}

void sward_serialize_text(Serializer *serializer, const char **text) {
    if (!serializer->reading) {
        sward_serialize_bytes(serializer, (char *)*text, strlen(*text) + 1);
        return;
    }
    const char *start = (const char *)serializer->bytes.items + serializer->offset,
               *end = memchr(start, 0, serializer->bytes.count - serializer->offset);
    *text = serializer_require(serializer, end) ? start : "";
    serializer->offset += serializer_ok(serializer) ? strlen(*text) + 1 : 0;
}

void *sward_serializer_allocate(Serializer *serializer, size_t count, size_t size) {
    serializer->arena.memory = serializer->memory;
    void *block =
        serializer_ok(serializer) ? sward_arena_allocate(&serializer->arena, count, size) : NULL;
    serializer_check_alloc(serializer, block);
    return block;
}

void sward_serialize_pointee(Serializer *serializer, void *pointer, size_t count, size_t size) {
    void *items = NULL;
    if (!serializer->reading) {
        memcpy(&items, pointer, sizeof items);
    } else if (serializer_require(serializer,
                                  count <= (serializer->bytes.count - serializer->offset) / size)) {
        items = sward_serializer_allocate(serializer, count, size);
        memcpy(pointer, &items, sizeof items);
    }
    if (items)
        sward_serialize_bytes(serializer, items, count * size);
}

void sward_serialize_array(Serializer *serializer, void *items_pointer, size_t *count,
                           size_t *capacity, size_t limit, size_t size,
                           ItemSerializer *serialize_item, void *context) {
    size_t total = *count;
    sward_serialize_count(serializer, &total, limit);
    for (size_t done = 0, step = serializer->is_checkpoint ? total : 1;
         done < total && serializer_ok(serializer); done += step) {
        /* The array grows as items are read, so a corrupt count cannot cause a huge allocation. */
        if (done + step > *capacity &&
            !serializer_check_alloc(serializer, sward_grow(serializer->memory, items_pointer,
                                                           capacity, done + step, size)))
            return;
        char *item;
        memcpy(&item, items_pointer, sizeof item);
        item += done * size;
        if (serializer->is_checkpoint) {
            sward_serialize_bytes(serializer, item, total * size);
            continue;
        }
        if (serializer->reading) {
            memset(item, 0, size);
            *count = done + 1;
        }
        serialize_item(serializer, item, context);
    }
    if (serializer_is_restoring(serializer))
        *count = total;
}

void sward_serializer_release_block(Serializer *serializer, const void *block) {
    if (serializer->is_checkpoint && serializer->reading)
        sward_release(serializer->memory, block);
}

void sward_serializer_retain_block(Serializer *serializer, const void *block) {
    RetainedBlocks *shared = &serializer->shared;
    if (!serializer->is_checkpoint ||
        (shared->next == shared->blocks.count && !serializer->reading &&
         !serializer_check_alloc(serializer, PUSH(serializer->memory, &shared->blocks, NULL))))
        return;
    /* When reading, the new reference is the world's. When writing it is the checkpoint's, and
     * replaces the one from the last time that this checkpoint was taken. */
    sward_retain(block);
    if (serializer->reading)
        return;
    sward_release(serializer->memory, shared->blocks.items[shared->next]);
    shared->blocks.items[shared->next++] = (void *)block;
}

static int compare_map_keys(const void *a, const void *b) {
    return memcmp(a, b, sizeof(uint64_t));
}

void sward_serialize_map(Serializer *serializer, HashMap *map) {
    size_t count = map->count;
    sward_serialize_count(serializer, &count, SIZE_MAX);
    size_t start = serializer->offset;
    if (serializer->reading && map->count > 0) {
        memset(map->slots, 0, map->capacity * sizeof *map->slots);
        map->count = 0;
    }
    for (size_t slot = 0; count > 0 && serializer_ok(serializer); slot++) {
        HashMapSlot entry =
            serializer->reading ? (HashMapSlot){.occupied = true} : map->slots[slot];
        if (!entry.occupied)
            continue;
        count--;
        SERIALIZE(serializer, entry.key);
        SERIALIZE(serializer, entry.value);
        if (serializer->reading &&
            serializer_require(serializer, !sward_map_find(map, entry.key)) &&
            serializer_check_alloc(serializer, sward_map_reserve(map, serializer->memory)))
            sward_map_insert(map, entry.key, entry.value);
    }

    /* The order of the slots depends on the map's capacity, which must not show in a save. */
    if (!serializer->reading && !serializer->is_checkpoint && map->count > 1 &&
        serializer_ok(serializer) && serializer->offset <= serializer->bytes.capacity)
        qsort(serializer->bytes.items + start, map->count,
              (serializer->offset - start) / map->count, compare_map_keys);
}
