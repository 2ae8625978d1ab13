/* Reference-counted blocks, dynamic arrays and arenas. All of the library's memory comes through
 * here from the host's allocator. None of it is thread-safe. */
#ifndef SWARD_BASE_MEMORY_H
#define SWARD_BASE_MEMORY_H

#include "base/common.h"

#include <sward/host.h>

typedef struct Memory {
    sward_allocator host;
    size_t used, peak; /* bytes, including block headers */
} Memory;

/* Wraps the host's allocator. If `allocator` or its functions are NULL, malloc and free are
 * used. */
Memory sward_memory(const sward_allocator *allocator);

/* Allocates an uninitialised block of `count` items of `size` bytes. Returns NULL on failure. */
void *sward_allocate(Memory *memory, size_t count, size_t size);
void *sward_allocate_zeroed(Memory *memory, size_t count, size_t size);

/* A new block has one reference. Retaining adds one, and releasing removes one and frees the
 * block at zero. A block must not be modified while it is shared. Both functions accept NULL. */
void *sward_retain(const void *block);
void sward_release(Memory *memory, const void *block);

/* Returns whether the block has more than one reference. */
bool sward_is_shared(const void *block);

/* Returns the size in bytes that the block was allocated with. */
size_t sward_block_size(const void *block);

/* Releases a block that itself contains the Memory that it was allocated from. */
void sward_release_owner(const Memory *memory, const void *block);

/* Copies a string into a new block. Returns NULL on failure. */
char *sward_copy_text(Memory *memory, const char *text);

/* A dynamic array. A zero-initialised one is empty. */
#define ARRAY(Item)              \
    struct {                     \
        __typeof__(Item) *items; \
        size_t count, capacity;  \
    }

/* Ensures a capacity of at least `total` items. On failure it evaluates to false and leaves the
 * array unchanged. */
#define RESERVE(memory, array, total)                                                        \
    ((total) <= (array)->capacity || sward_grow(memory, &(array)->items, &(array)->capacity, \
                                                total, sizeof(__typeof__(*(array)->items))))

/* Appends an item, and evaluates to false if out of memory. */
#define PUSH(memory, array, ...)                   \
    (RESERVE(memory, array, (array)->count + 1) && \
     ((array)->items[(array)->count++] = (__VA_ARGS__), true))

/* Reallocates an array for RESERVE. `items_pointer` is the address of its `items` member. */
bool sward_grow(Memory *memory, void *items_pointer, size_t *capacity, size_t total, size_t size);

/* A set of blocks that are all freed together. */
typedef struct Arena {
    Memory *memory;
    ARRAY(void *) blocks;
} Arena;

/* Allocates a zeroed block that lives until the arena is released. Returns NULL on failure. */
void *sward_arena_allocate(Arena *arena, size_t count, size_t size);
char *sward_arena_copy_text(Arena *arena, const char *text);
void sward_arena_release(Arena *arena);

/* Gives the arena a reference to a block, which may be shared. Returns false if out of memory. */
bool sward_arena_retain(Arena *arena, const void *block);

/* Returns a Memory that allocates from the arena, and frees nothing before the arena does. */
Memory sward_arena_memory(Arena *arena);

#endif
