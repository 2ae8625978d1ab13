/* What a world borrows from the program around it. None of it changes a result. */
#ifndef SWARD_HOST_H
#define SWARD_HOST_H

#include "basics.h"

/* Like malloc and free; both NULL selects those. Called only on the thread that called sward. */
typedef struct sward_allocator {
    void *(*allocate)(void *context, size_t size);
    void (*release)(void *context, void *block, size_t size);
    void *context;
} sward_allocator;

typedef void sward_task(void *data, uint32_t index);

/* Calls task(data, i) once for each i below count, in any order and on any threads, and returns
 * when all have finished. A task needs up to 64 KiB of stack. */
typedef void sward_parallel_for(void *context, uint32_t count, sward_task *task, void *data);

typedef enum sward_simd {
    SWARD_SIMD_AUTO = 0,
    SWARD_SIMD_SCALAR = 1,
    SWARD_SIMD_SSE2 = 2,
    SWARD_SIMD_AVX2 = 3,
    SWARD_SIMD_NEON = 4
} sward_simd;

typedef struct sward_host_desc {
    size_t struct_size;
    sward_allocator allocator;
    sward_parallel_for *parallel_for; /* NULL: the world's own threads */
    void *parallel_context;
    int32_t threads; /* how many of those, the caller's included; 0 is one a core */
    sward_simd simd;
} sward_host_desc;

SWARD_DEFAULTS(host)

/* How many cores this process may use. */
SWARD_API int32_t sward_core_count(void);

/* Whether this build has the back end and this CPU can run it. */
SWARD_API bool sward_simd_available(sward_simd simd);

/* "auto", "scalar", "sse2", "avx2" or "neon"; NULL past the last. */
SWARD_API const char *sward_simd_name(sward_simd simd);

#endif
