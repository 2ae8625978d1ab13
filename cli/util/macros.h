/* General-purpose macros. */
#ifndef SWARD_CLI_UTIL_MACROS_H
#define SWARD_CLI_UTIL_MACROS_H

#include <stdio.h>

/* Has the compiler check a printf-style function's arguments. Positions count from 1. */
#if defined(__MINGW32__) && !defined(__clang__)
#define PRINTF_LIKE(format_index, first_arg_index) \
    __attribute__((format(gnu_printf, format_index, first_arg_index)))
#else
#define PRINTF_LIKE(format_index, first_arg_index) \
    __attribute__((format(printf, format_index, first_arg_index)))
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#endif
