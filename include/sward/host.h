/* The services that a world takes from the host program: memory, threads and the choice of SIMD
 * instructions. None of these settings changes a simulation's results. */
#ifndef SWARD_HOST_H
#define SWARD_HOST_H

#include "basics.h"

/* A custom allocator. Leave both functions NULL to use malloc and free. sward calls them only on
 * the thread that called sward, and never from a worker thread. */
typedef struct sward_allocator {
    /* Returns `size` bytes that are aligned as malloc's are, or NULL if there is no memory. */
    void *(*allocate)(void *context, size_t size);
    /* Frees a block. `size` is the size that it was allocated with. */
    void (*release)(void *context, void *block, size_t size);
    void *context; /* Passed to both functions. */
} sward_allocator;

/* One job of a parallel loop. sward supplies it, and the host's sward_parallel_for calls it. */
typedef void sward_task(void *data, uint32_t index);

/* A parallel loop on the host's job system. It must call task(data, i) once for each i from 0 to
 * count - 1, in any order and on any threads, and return when all of them have finished. A task
 * needs up to 64 KiB of stack. */
typedef void sward_parallel_for(void *context, uint32_t count, sward_task *task, void *data);

/* The instruction set, or back end, that the vectorized code runs on. */
typedef enum sward_simd {
    SWARD_SIMD_AUTO = 0,   /* The best back end that this CPU supports. */
    SWARD_SIMD_SCALAR = 1, /* Plain C, which is available everywhere. */
    SWARD_SIMD_SSE2 = 2,
    SWARD_SIMD_AVX2 = 3,
    SWARD_SIMD_NEON = 4,
    SWARD_SIMD_WASM = 5 /* WebAssembly's SIMD, in a build with -msimd128. */
} sward_simd;

/* The host's services for one world. The callbacks and their contexts must outlive the world. */
typedef struct sward_host_desc {
    size_t struct_size;
    sward_allocator allocator;
    sward_parallel_for *parallel_for; /* If NULL, the world starts threads of its own. */
    void *parallel_context;           /* Passed to `parallel_for`. */
    /* How many threads the world uses if `parallel_for` is NULL, counting the calling thread. 0
     * means one for each core. */
    int32_t threads;
    sward_simd simd;
} sward_host_desc;

/* Both give the default description. C and C++ use `_defaults`, and bindings use `_init`. */
SWARD_API void sward_host_init(sward_host_desc *desc, size_t struct_size);
static inline sward_host_desc sward_host_defaults(void) {
    sward_host_desc desc;
    sward_host_init(&desc, sizeof desc);
    return desc;
}

/* Returns how many CPU cores this process may use: those in its affinity mask, but on Linux no more
 * than the CPU quota of its container or cgroup, rounded up. */
SWARD_API int32_t sward_core_count(void);

/* Returns whether this build includes the back end and this CPU can run it. */
SWARD_API bool sward_simd_available(sward_simd simd);

/* Returns a back end's name as a static string: "auto", "scalar", "sse2", "avx2", "neon" or "wasm".
 * Returns NULL for a value past the last back end. */
SWARD_API const char *sward_simd_name(sward_simd simd);

#endif
