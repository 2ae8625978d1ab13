#include "fuzz.h"

#include "base/hash.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BUDGET ((size_t)6 << 20)
#define STEPS 3

/* Of the envelope: see docs/formats.md. */
#define SIZE_AT 16
#define SMALLEST 32

static size_t taken;

static void *allocate(void *context, size_t size) {
    (void)context;
    if (size > BUDGET - taken)
        return NULL;
    taken += size;
    return malloc(size);
}

static void release(void *context, void *block, size_t size) {
    (void)context;
    taken -= size;
    free(block);
}

const sward_allocator tight_allocator = {allocate, release, NULL};

static void require(bool holds, const char *what) {
    if (!holds) {
        fprintf(stderr, "%s\n", what);
        abort();
    }
}

const char *as_file(const char *name, const void *data, size_t size) {
    remove(name);
    FILE *file = fopen(name, "wb");
    require(file && fwrite(data, 1, size, file) == size && fclose(file) == 0, "cannot write");
    return name;
}

uint8_t *resealed(const uint8_t *data, size_t size) {
    uint8_t *copy = memcpy(malloc(size), data, size);
    if (size >= SMALLEST) {
        uint64_t whole = size;
        memcpy(copy + SIZE_AT, &whole, sizeof whole);
        uint64_t sum = SIMD_PICK(sward_simd_fastest(), sward_hash)(0, copy, size - sizeof sum);
        memcpy(copy + size - sizeof sum, &sum, sizeof sum);
    }
    return copy;
}

bool succeeds(sward_status status, const sward_error *error) {
    if (status == SWARD_OK)
        return true;
    require(error->status == status && error->message[0], "a failure has no message");
    for (const char *at = error->message; *at; at++)
        require((unsigned char)*at >= ' ', "a message has a control character");
    return false;
}

static sward_host_desc tight_host(void) {
    sward_host_desc host = sward_host_defaults();
    host.allocator = tight_allocator;
    host.threads = 1;
    return host;
}

sward_world *empty_world(void) {
    sward_world_desc desc = sward_world_defaults();
    sward_host_desc host = tight_host();
    sward_world *world;
    require(sward_world_create(&desc, &host, &world, NULL) == SWARD_OK, "memory has leaked");
    return world;
}

void exercise(sward_world *world) {
    sward_error error;
    for (int i = 0; i < STEPS; i++)
        if (!succeeds(sward_world_step(world, &error), &error))
            return;
    uint64_t hash = sward_world_hash(world);
    size_t size = sward_save_size(world);
    void *save = malloc(size);
    require(sward_save(world, NULL, save, size, &error) == SWARD_OK, error.message);
    require(sward_restore(world, save, size, NULL, &error) != SWARD_BAD_INPUT, error.message);
    require(sward_world_hash(world) == hash, "a save has changed the hash");
    free(save);
}

void try_scene_text(const void *text, size_t size) {
    sward_scene_desc desc = sward_scene_defaults();
    desc.text = text;
    desc.text_size = size;
    desc.allocator = tight_allocator;
    sward_error error;
    sward_scene *scene;
    if (!succeeds(sward_scene_load(&desc, &scene, &error), &error))
        return;
    sward_host_desc host = tight_host();
    sward_world *world;
    if (succeeds(sward_scene_create_world(scene, &host, &world, &error), &error)) {
        exercise(world);
        sward_world_destroy(world);
    }
    sward_scene_destroy(scene);
}
