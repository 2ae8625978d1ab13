/* Loads an input log and plays its calls back into a world. recording.c describes the layout. */
#include "base/text_file.h"
#include "replay/container.h"
#include "replay/save_format.h"

#include <sward/inputs.h>

/* The offset in the file of the first call of one frame. A frame with no calls has no entry. */
typedef struct FrameIndexEntry {
    int64_t frame;
    size_t offset;
} FrameIndexEntry;

struct sward_replay {
    Memory memory;
    Text file;
    char *path;
    Serializer serializer;
    sward_log_mark start, end;
    ModelSet revised_models;
    size_t save_offset, save_size; /* the embedded save; its size is 0 if there is none */
    ARRAY(FrameIndexEntry) frame_index;
};

/* Reads every call once, to check that it is well formed and in order, and to index the frames. */
static void build_frame_index(sward_replay *replay, Serializer *serializer) {
    for (int64_t last_frame = replay->start.frame;
         serializer_ok(serializer) && serializer->offset < serializer->bytes.count;) {
        _Alignas(max_align_t) char desc[MAX_DESC_SIZE];
        FrameIndexEntry entry = {.offset = serializer->offset};
        sward_serialize_call(serializer, sward_call_types, &entry.frame, &(Call){.id = 0}, desc);
        sward_arena_release(&serializer->arena);
        if (serializer_require(serializer,
                               entry.frame >= last_frame && entry.frame <= replay->end.frame) &&
            (entry.frame > last_frame || replay->frame_index.count == 0))
            serializer_check_alloc(serializer, PUSH(&replay->memory, &replay->frame_index, entry));
        last_frame = entry.frame;
    }
}

static sward_status read_log(sward_replay *replay, const sward_storage *storage, const char *path,
                             sward_error *error) {
    static const SizeLimit limit = {(uint64_t)64 << 30, .remedy = "record a shorter log"};
    Serializer *serializer = &replay->serializer;
    serializer->memory = &replay->memory;
    if (!(replay->path = sward_copy_text(&replay->memory, path)))
        return NO_MEMORY(error);
    TRY(sward_file_read(&replay->file, &replay->memory, storage, path, path, limit, error));
    HashStream checksum;
    TRY(sward_container_open(serializer, &checksum, &sward_log_format, replay->file.bytes,
                             replay->file.size, path, &replay->revised_models, error));
    uint64_t save_size;
    SERIALIZE(serializer, replay->end);
    SERIALIZE(serializer, replay->start);
    SERIALIZE(serializer, save_size);
    if (serializer_require(serializer, save_size <= serializer->bytes.count - serializer->offset &&
                                           replay->start.frame >= 0 &&
                                           replay->start.frame <= replay->end.frame)) {
        replay->save_offset = serializer->offset;
        serializer->offset += replay->save_size = (size_t)save_size;
        build_frame_index(replay, serializer);
    }
    return sward_container_close(serializer, &sward_log_format, path, error);
}

sward_status sward_replay_load_in(const sward_storage *storage, const char *path,
                                  const sward_allocator *allocator, sward_replay **replay,
                                  sward_error *error) {
    *replay = NULL;
    Memory memory = sward_memory(allocator);
    sward_replay *created = sward_allocate(&memory, 1, sizeof *created);
    if (!created)
        return NO_MEMORY(error);
    *created = (sward_replay){.memory = memory};
    sward_status status = read_log(created, storage, path ? path : "", error);
    if (status == SWARD_OK)
        *replay = created;
    else
        sward_replay_destroy(created);
    return status;
}

sward_status sward_replay_load(const char *path, const sward_allocator *allocator,
                               sward_replay **replay, sward_error *error) {
    return sward_replay_load_in(NULL, path, allocator, replay, error);
}

void sward_replay_destroy(sward_replay *replay) {
    if (!replay)
        return;
    sward_release(&replay->memory, replay->file.bytes);
    sward_release(&replay->memory, replay->path);
    sward_release(&replay->memory, replay->frame_index.items);
    sward_release_owner(&replay->memory, replay);
}

sward_log_start sward_replay_origin(const sward_replay *replay) {
    return replay->save_size > 0 ? SWARD_LOG_FROM_STATE : SWARD_LOG_FROM_SCENE;
}

sward_status sward_replay_begin(const sward_replay *replay, sward_world *world,
                                sward_error *error) {
    if (replay->save_size == 0)
        return SWARD_OK;
    return sward_restore_named(world, replay->file.bytes + replay->save_offset, replay->save_size,
                               replay->path, NULL, error);
}

/* Invokes the calls from the serializer's position, up to the first that belongs to a later
 * frame. It goes on after a call that the world refuses, and reports the first such call. */
static sward_status invoke_calls(Serializer *serializer, sward_world *world, sward_error *error) {
    sward_status outcome = SWARD_OK;
    while (serializer->offset < serializer->bytes.count) {
        _Alignas(max_align_t) char desc[MAX_DESC_SIZE];
        Call call = {.id = 0};
        int64_t frame;
        sward_serialize_call(serializer, sward_call_types, &frame, &call, desc);
        /* The log was validated when it was loaded, so only an allocation can fail here. */
        if (!serializer_ok(serializer))
            return NO_MEMORY(error);
        if (frame != world->clock.frame)
            break;
        sward_error later_error;
        sward_status status =
            sward_call_invoke(world, &call, outcome == SWARD_OK ? error : &later_error);
        if (status == SWARD_OUT_OF_MEMORY)
            return NO_MEMORY(error);
        outcome = outcome == SWARD_OK ? status : outcome;
    }
    return outcome;
}

const char *sward_replay_revised_model(const sward_replay *replay, const sward_world *world) {
    return sward_model_name(sward_models_in_use(world, replay->revised_models));
}

sward_status sward_replay_apply(const sward_replay *replay, sward_world *world,
                                sward_error *error) {
    /* A binary search finds the entry for the world's frame. */
    const FrameIndexEntry *entry = replay->frame_index.items;
    for (size_t remaining = replay->frame_index.count; remaining > 1; remaining -= remaining / 2)
        entry += entry[remaining / 2].frame <= world->clock.frame ? remaining / 2 : 0;
    if (replay->frame_index.count == 0 || entry->frame != world->clock.frame)
        return SWARD_OK;

    Serializer serializer = replay->serializer;
    serializer.memory = &world->memory;
    serializer.offset = entry->offset;
    sward_error failure;
    sward_status status = invoke_calls(&serializer, world, &failure);
    sward_arena_release(&serializer.arena);
    if (status == SWARD_OK)
        return SWARD_OK;
    return FAIL(error, status, "%s: frame %lld: %.600s%s", sward_path_tail(replay->path),
                (long long)world->clock.frame, failure.message,
                status == SWARD_BAD_INPUT && !sward_replay_revised_model(replay, world)
                    ? " (was it logged in another world?)"
                    : "");
}

sward_log_mark sward_replay_start(const sward_replay *replay) {
    return replay->start;
}

sward_log_mark sward_replay_end(const sward_replay *replay) {
    return replay->end;
}

/* A log's hash is its container's checksum, which follows the payload. */
uint64_t sward_replay_hash(const sward_replay *replay) {
    uint64_t checksum;
    memcpy(&checksum, replay->file.bytes + replay->serializer.bytes.count, sizeof checksum);
    return checksum;
}
