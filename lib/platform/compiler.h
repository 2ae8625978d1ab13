/* What the library requires of the compiler, and macros for the attributes that it uses. */
#ifndef SWARD_PLATFORM_COMPILER_H
#define SWARD_PLATFORM_COMPILER_H

#include "platform/arithmetic.h"

#include <sward/basics.h>

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "sward hashes and writes columns in place, so it needs a little-endian machine"
#endif

_Static_assert(sizeof(sward_status) == sizeof(int32_t),
               "sward hashes and saves enums as 32 bits; remove -fshort-enums");
_Static_assert(_Alignof(sward_vec3) == _Alignof(double),
               "sward needs structs that are aligned as usual; remove -fpack-struct or /Zp");

#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

/* Has the compiler check a function's arguments against its printf format, which is parameter
 * number `position`, counting from 1. On MinGW, plain `printf` would mean Microsoft's dialect. */
#if defined(__MINGW32__) && !defined(__clang__)
#define PRINTF_LIKE(position) __attribute__((format(gnu_printf, position, (position) + 1)))
#else
#define PRINTF_LIKE(position) __attribute__((format(printf, position, (position) + 1)))
#endif

#endif
