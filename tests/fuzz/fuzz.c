#include "fuzz.h"

#include "base/hash.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MEMORY_LIMIT ((size_t)6 << 20)
#define STEPS 3

/* The layout of the container around saves and input logs: see docs/formats.md. */
#define SIZE_OFFSET 16
#define MIN_FILE_SIZE 32

static size_t allocated_bytes;

static void *limited_allocate(void *context, size_t size) {
    (void)context;
    if (size > MEMORY_LIMIT - allocated_bytes)
        return NULL;
    allocated_bytes += size;
    return malloc(size);
}

static void limited_release(void *context, void *block, size_t size) {
    (void)context;
    allocated_bytes -= size;
    free(block);
}

const sward_allocator limited_allocator = {limited_allocate, limited_release, NULL};

void require(bool condition, const char *message) {
    if (!condition) {
        fprintf(stderr, "%s\n", message);
        abort();
    }
}

const char *write_input_file(const char *name, const void *data, size_t size) {
    remove(name);
    FILE *file = fopen(name, "wb");
    require(file && fwrite(data, 1, size, file) == size && fclose(file) == 0, "cannot write");
    return name;
}

uint8_t *copy_with_valid_checksum(const uint8_t *data, size_t size) {
    uint8_t *copy = memcpy(malloc(size), data, size);
    if (size >= MIN_FILE_SIZE) {
        uint64_t total_size = size;
        memcpy(copy + SIZE_OFFSET, &total_size, sizeof total_size);
        uint64_t checksum =
            SIMD_PICK(sward_simd_fastest(), sward_hash)(0, copy, size - sizeof checksum);
        memcpy(copy + size - sizeof checksum, &checksum, sizeof checksum);
    }
    return copy;
}

bool check_result(sward_status status, const sward_error *error) {
    if (status == SWARD_OK)
        return true;
    require(error->status == status && error->message[0], "a failure has no message");
    for (const char *at = error->message; *at; at++)
        require((unsigned char)*at >= ' ', "a message has a control character");
    return false;
}

static sward_host_desc limited_host(void) {
    sward_host_desc host = sward_host_defaults();
    host.allocator = limited_allocator;
    host.threads = 1;
    return host;
}

sward_world *create_empty_world(void) {
    sward_world_desc desc = sward_world_defaults();
    sward_host_desc host = limited_host();
    sward_world *world;
    require(sward_world_create(&desc, &host, &world, NULL) == SWARD_OK, "memory has leaked");
    return world;
}

void check_step_and_round_trip(sward_world *world) {
    sward_error error;
    for (int i = 0; i < STEPS; i++)
        if (!check_result(sward_world_step(world, &error), &error))
            return;
    uint64_t hash = sward_world_hash(world);
    size_t size = sward_save_size(world);
    void *save = malloc(size);
    require(sward_save(world, NULL, save, size, &error) == SWARD_OK, error.message);
    require(sward_restore(world, save, size, NULL, &error) != SWARD_BAD_INPUT, error.message);
    require(sward_world_hash(world) == hash, "a save has changed the hash");
    free(save);
}

bool fuzz_scene_text(const void *text, size_t size) {
    sward_scene_desc desc = sward_scene_defaults();
    desc.text = text;
    desc.text_size = size;
    return fuzz_scene_desc(desc);
}

bool fuzz_scene_desc(sward_scene_desc desc) {
    desc.allocator = limited_allocator;
    sward_error error;
    sward_scene *scene;
    if (!check_result(sward_scene_load(&desc, &scene, &error), &error))
        return false;
    sward_host_desc host = limited_host();
    sward_world *world;
    bool accepted = check_result(sward_scene_create_world(scene, &host, &world, &error), &error);
    if (accepted) {
        check_step_and_round_trip(world);
        sward_world_destroy(world);
    }
    sward_scene_destroy(scene);
    return accepted;
}
