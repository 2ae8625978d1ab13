/* The TEST macro, which declares a cmocka test, and assertions for floating-point values. Unlike
 * cmocka's own, these assertions fail on NaN. */
#ifndef SWARD_TEST_H
#define SWARD_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sward/sward.h>

#include "base/common.h"

void register_test(const char *name, CMUnitTestFunction run);

#ifdef __SANITIZE_ADDRESS__
#define IS_SANITIZED true
#else
#define IS_SANITIZED false
#endif

/* Defines a test and registers it with main(). The program's first argument, if any, is a wildcard
 * pattern that selects tests by name. */
#define TEST(name) TEST_IF(true, name)

/* A test that takes long to gather statistics, on code that shorter tests run too. The sanitizers
 * would find nothing more in it, so they leave it out. */
#define STATISTICAL_TEST(name) TEST_IF(!IS_SANITIZED, name)

#define TEST_IF(is_wanted, name)                                     \
    static void name(void);                                          \
    static void run_##name(void **state) {                           \
        (void)state;                                                 \
        name();                                                      \
    }                                                                \
    __attribute__((constructor)) static void register_##name(void) { \
        if (is_wanted)                                               \
            register_test(#name, run_##name);                        \
    }                                                                \
    static void name(void)

/* Runs the next statement once for each listed number, with `item` set to it as a double. The inner
 * loop runs only once; it is there to declare the variable. */
#define FOR_EACH_VALUE(item, ...)                                                            \
    for (size_t item##_at = 0; item##_at < COUNT_OF(((double[]){__VA_ARGS__})); item##_at++) \
        for (double item = ((double[]){__VA_ARGS__})[item##_at], *item##_once = &(item);     \
             item##_once; item##_once = NULL)

/* A number of trials, reduced to a quarter under the sanitizers, which are several times slower. */
#define TRIALS(count) (IS_SANITIZED ? (int)((count)*0.25) : (count))

_Noreturn void fail_at(const char *file, int line, const char *format, ...) PRINTF_LIKE(3);
void check_between(double value, double low, double high, const char *text, const char *file,
                   int line);
void check_near(double value, double expected, double tolerance, const char *text, const char *file,
                int line);
void check_contains(const char *text, const char *part, const char *file, int line);
double check_finite(double value, const char *text, const char *file, int line);

/* Each numeric assertion fails if its value is NaN, or if a bound or tolerance is not finite. */
#define assert_between(value, low, high) check_between(value, low, high, #value, __FILE__, __LINE__)
#define assert_near(value, expected, tolerance) \
    check_near(value, expected, tolerance, #value, __FILE__, __LINE__)
#define assert_exactly(value, expected) assert_near(value, expected, 0)
#define assert_within_percent(value, expected, percent) \
    assert_near(value, expected, fabs((double)(expected)) * (percent) / 100)
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)

/* Returns `value`, or fails if it is NaN or infinite. Use it on the arguments of fmin and fmax,
 * which ignore a NaN. */
#define require_finite(value) check_finite(value, #value, __FILE__, __LINE__)

/* Pass `&last_error` to the calls that assert_ok and assert_refused check. */
extern sward_error last_error;

#define assert_ok(call) \
    ((call) == SWARD_OK ? (void)0 : fail_at(__FILE__, __LINE__, "%s", last_error.message))

/* Asserts that `call` returns SWARD_BAD_INPUT with a message that contains `part`. The message is
 * cleared first, so that an earlier refusal cannot satisfy the check. */
#define assert_refused(call, part)                             \
    ((last_error.message[0] = '\0', (call)) == SWARD_BAD_INPUT \
         ? assert_contains(last_error.message, part)           \
         : fail_at(__FILE__, __LINE__, "%s was not refused", #call))

#endif
