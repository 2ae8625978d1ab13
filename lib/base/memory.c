#include "base/memory.h"

#include "platform/huge_pages.h"

#include <stdlib.h>
#include <string.h>

/* This header precedes each block. The size is kept because the host's `release` is told it. */
typedef struct BlockHeader {
    _Alignas(max_align_t) size_t size; /* bytes, including this header */
    size_t ref_count;
} BlockHeader;

static void *allocate_with_malloc(void *context, size_t size) {
    (void)context;
    return sward_malloc_with_huge_pages(size);
}

static void release_with_free(void *context, void *block, size_t size) {
    (void)context;
    (void)size;
    free(block);
}

Memory sward_memory(const sward_allocator *allocator) {
    if (allocator && allocator->allocate && allocator->release)
        return (Memory){.host = *allocator};
    return (Memory){.host = {allocate_with_malloc, release_with_free, NULL}};
}

void *sward_allocate(Memory *memory, size_t count, size_t size) {
    if (size != 0 && count > (PTRDIFF_MAX - sizeof(BlockHeader)) / size)
        return NULL;
    size_t total = sizeof(BlockHeader) + count * size;
    BlockHeader *header = memory->host.allocate(memory->host.context, total);
    if (!header)
        return NULL;
    *header = (BlockHeader){total, 1};
    memory->used += total;
    memory->peak = max_size(memory->peak, memory->used);
    return header + 1;
}

void *sward_allocate_zeroed(Memory *memory, size_t count, size_t size) {
    void *block = sward_allocate(memory, count, size);
    return block ? memset(block, 0, count * size) : NULL;
}

void sward_release(Memory *memory, const void *block) {
    if (!block)
        return;
    BlockHeader *header = (BlockHeader *)block - 1;
    if (--header->ref_count > 0)
        return;
    memory->used -= header->size;
    memory->host.release(memory->host.context, header, header->size);
}

void *sward_retain(const void *block) {
    if (block)
        ((BlockHeader *)block - 1)->ref_count++;
    return (void *)block;
}

bool sward_is_shared(const void *block) {
    return ((const BlockHeader *)block - 1)->ref_count > 1;
}

size_t sward_block_size(const void *block) {
    return ((const BlockHeader *)block - 1)->size - sizeof(BlockHeader);
}

void sward_release_owner(const Memory *memory, const void *block) {
    /* Work on a copy, because `memory` is freed with the block. */
    Memory copy = *memory;
    sward_release(&copy, block);
}

char *sward_copy_text(Memory *memory, const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = sward_allocate(memory, size, 1);
    return copy ? memcpy(copy, text, size) : NULL;
}

bool sward_grow(Memory *memory, void *items_pointer, size_t *capacity, size_t total, size_t size) {
    size_t larger = max_size(total, *capacity + *capacity / 2 + 4);
    void *grown = sward_allocate(memory, larger, size);
    if (!grown)
        return false;

    void *items;
    memcpy(&items, items_pointer, sizeof items);
    if (items)
        memcpy(grown, items, *capacity * size);
    sward_release(memory, items);
    memcpy(items_pointer, &grown, sizeof grown);
    *capacity = larger;
    return true;
}

void *sward_arena_allocate(Arena *arena, size_t count, size_t size) {
    if (!RESERVE(arena->memory, &arena->blocks, arena->blocks.count + 1))
        return NULL;
    void *block = sward_allocate_zeroed(arena->memory, count, size);
    arena->blocks.items[arena->blocks.count++] = block;
    return block;
}

char *sward_arena_copy_text(Arena *arena, const char *text) {
    char *copy = sward_arena_allocate(arena, strlen(text) + 1, 1);
    return copy ? memcpy(copy, text, strlen(text) + 1) : NULL;
}

void sward_arena_release(Arena *arena) {
    for (size_t i = 0; i < arena->blocks.count; i++)
        sward_release(arena->memory, arena->blocks.items[i]);
    sward_release(arena->memory, arena->blocks.items);
    *arena = (Arena){.memory = arena->memory};
}

bool sward_arena_retain(Arena *arena, const void *block) {
    return PUSH(arena->memory, &arena->blocks, sward_retain(block));
}

static void *allocate_in_arena(void *arena, size_t size) {
    return sward_arena_allocate(arena, 1, size);
}

static void leave_in_arena(void *arena, void *block, size_t size) {
    (void)arena;
    (void)block;
    (void)size;
}

Memory sward_arena_memory(Arena *arena) {
    return (Memory){.host = {allocate_in_arena, leave_in_arena, arena}};
}
