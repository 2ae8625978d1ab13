#include "replay/container.h"

const ContainerFormat sward_save_format = {.magic = "sward-save\n", .version = 2, .noun = "save"};
const ContainerFormat sward_log_format = {
    .magic = "sward-log\n", .version = 2, .noun = "input log"};

typedef struct ContainerHeader {
    char magic[12];
    uint32_t version;
    uint64_t size; /* in bytes, including this header and the checksum */
} ContainerHeader;

static uint64_t checksum(const void *bytes, size_t size) {
    return SIMD_PICK(sward_simd_fastest(), sward_hash)(0, bytes, size);
}

/* Serializes the model revisions, and returns the models whose stored ones differ from this
 * build's. A model that the file does not list was at its first revision. Version 1 lists none. */
static ModelSet serialize_revisions(Serializer *serializer) {
    uint32_t count = 0;
    if (serializer_has_version(serializer, 2)) {
        count = MODEL_COUNT;
        SERIALIZE(serializer, count);
    }
    ModelSet revised = 0;
    for (size_t i = 0; i < max_size(count, MODEL_COUNT) && serializer_ok(serializer); i++) {
        uint32_t revision =
            i < count && i < MODEL_COUNT ? sward_models[i].revision : FIRST_REVISION;
        if (i < count)
            SERIALIZE(serializer, revision);
        if (i < MODEL_COUNT && revision != sward_models[i].revision)
            revised |= (ModelSet)1 << i;
    }
    return revised;
}

void sward_container_begin(Serializer *serializer, const ContainerFormat *format) {
    ASSERT(serializer->offset == 0);
    ContainerHeader header = {.version = format->version};
    memcpy(header.magic, format->magic, sizeof header.magic);
    SERIALIZE(serializer, header);
    serialize_revisions(serializer);
}

void sward_container_end(Serializer *serializer) {
    uint64_t sum = 0, size = serializer->offset + sizeof sum;
    /* A fixed buffer may be too small, in which case the bytes are only being counted. */
    if (serializer_ok(serializer) && serializer->offset <= serializer->bytes.capacity) {
        memcpy(serializer->bytes.items + offsetof(ContainerHeader, size), &size, sizeof size);
        sum = checksum(serializer->bytes.items, serializer->offset);
    }
    SERIALIZE(serializer, sum);
}

static sward_status reject_damaged(const ContainerFormat *format, const char *name,
                                   const char *cause, sward_error *error) {
    return FAIL(error, SWARD_BAD_INPUT, "%s: the %s is damaged: %s; use another copy of it",
                sward_path_tail(name), format->noun, cause);
}

/* Finishes the checksum of a file that is being read, and compares it with the stored one. */
static sward_status check_checksum(Serializer *serializer, const ContainerFormat *format,
                                   const char *name, sward_error *error) {
    uint64_t stored;
    memcpy(&stored, serializer->bytes.items + serializer->bytes.count, sizeof stored);
    sward_serializer_update_checksum(serializer, serializer->bytes.count);
    uint64_t sum = SIMD_PICK(sward_simd_fastest(), sward_hash_stream_digest)(serializer->checksum);
    serializer->checksum = NULL;
    return sum == stored ? SWARD_OK : reject_damaged(format, name, "its checksum is wrong", error);
}

sward_status sward_container_open(Serializer *serializer, HashStream *sum,
                                  const ContainerFormat *format, const void *bytes, size_t size,
                                  const char *name, ModelSet *revised, sward_error *error) {
    ContainerHeader header = {.version = 0};
    if (bytes)
        memcpy(&header, bytes, min_size(size, sizeof header));
    if (!bytes || memcmp(header.magic, format->magic, sizeof header.magic) != 0)
        return FAIL(error, SWARD_BAD_INPUT,
                    "%s: is not a valid %s, which starts with \"%.*s\"; check which file this is",
                    sward_path_tail(name), format->noun, (int)strcspn(format->magic, "\n"),
                    format->magic);
    if (header.size > size || header.size < sizeof header + sizeof(uint64_t))
        return reject_damaged(format, name, "it is truncated", error);
    size = (size_t)header.size - sizeof(uint64_t);
    sum->size = 0;
    *serializer =
        (Serializer){.memory = serializer->memory,
                     .reading = true,
                     .has_fixed_buffer = true,
                     .version = header.version,
                     .bytes = {.items = (uint8_t *)bytes, .count = size, .capacity = size},
                     .offset = sizeof header,
                     .checksum = sum};
    if (header.version > format->version) {
        TRY(check_checksum(serializer, format, name, error));
        return FAIL(
            error, SWARD_BAD_INPUT,
            "%s: %s version %lu is newer than sward %s, which reads up to %lu; upgrade sward",
            sward_path_tail(name), format->noun, (unsigned long)header.version, SWARD_VERSION,
            (unsigned long)format->version);
    }
    *revised = serialize_revisions(serializer);
    return SWARD_OK;
}

sward_status sward_container_close(Serializer *serializer, const ContainerFormat *format,
                                   const char *name, sward_error *error) {
    serializer_require(serializer, serializer->offset == serializer->bytes.count);
    sward_arena_release(&serializer->arena);
    TRY(check_checksum(serializer, format, name, error));
    if (serializer->status == SWARD_BAD_INPUT)
        return reject_damaged(
            format, name, "it holds invalid data, or data that only a newer sward can read", error);
    return serializer_ok(serializer) ? SWARD_OK : NO_MEMORY(error);
}
