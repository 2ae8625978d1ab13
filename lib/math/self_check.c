#include "math/self_check.h"

#include "base/error.h"
#include "base/hash.h"
#include "math/elementary.h"
#include "platform/float_env.h"

#include <sward/build.h>

/* What `hash_of_known_answers` returns in every correct build. */
#define KNOWN_ANSWERS 0xd276f34216927ac5u

/* A compiler may take a liberty only in code that is more complex than the single expressions of
 * the back ends' checks, so this runs some of the library's own. */
static uint64_t hash_of_known_answers(void) {
    volatile double step = 0.37;
    double answers[16][4];
    for (size_t i = 0; i < COUNT_OF(answers); i++) {
        double x = step * (double)(i + 1);
        SinCos turn = sward_sin_cos(60 * x);
        answers[i][0] = turn.sin;
        answers[i][1] = sward_yaw_from_direction((sward_vec2){turn.cos, x});
        answers[i][2] = sward_power(x, turn.cos);
        answers[i][3] = square_root(x) / 3 + x * x;
    }
    return hash_bytes(0, answers, sizeof answers);
}

static const char *find_fault(void) {
    for (sward_simd simd = SWARD_SIMD_SCALAR; sward_simd_name(simd); simd++) {
        const char *fault =
            sward_simd_available(simd) ? SIMD_PICK(simd, sward_find_arithmetic_fault)() : NULL;
        if (fault)
            return fault;
    }
    return hash_of_known_answers() == KNOWN_ANSWERS ? NULL : "changes floating-point results";
}

sward_status sward_self_check(sward_error *error) {
    DEFAULT_FLOAT_ENV;
    const char *fault = find_fault();
    if (!fault)
        return SWARD_OK;
    return FAIL(error, SWARD_BAD_BUILD,
                "this build of sward would give other results than every other, because the "
                "compiler %s; compile it with -fno-fast-math -ffp-contract=off after your other "
                "flags",
                fault);
}
