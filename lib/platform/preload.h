/* A prefetch that works in WebAssembly too, which has no instruction for it. */
#ifndef SWARD_PLATFORM_PRELOAD_H
#define SWARD_PLATFORM_PRELOAD_H

#include "platform/compiler.h"

/* Starts loading a byte's cache line. In WebAssembly it reads the byte, which must therefore exist,
 * and must not be written by another thread. That costs more than a prefetch, and pays only for
 * data that is needed much later. */
ALWAYS_INLINE void preload(const void *byte) {
#ifdef __wasm__
    (void)*(const volatile char *)byte;
#else
    __builtin_prefetch(byte);
#endif
}

#endif
