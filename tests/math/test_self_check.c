/* What a correct build says of itself. tests/cross/hostile_flags.sh makes the wrong ones. */
#include "support/test.h"

#include <fenv.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

TEST(the_self_check_passes_whatever_rounding_the_host_has_set) {
    FOR_EACH_VALUE (rounding, FE_TONEAREST, FE_UPWARD, FE_TOWARDZERO) {
        fesetround((int)rounding);
        feclearexcept(FE_ALL_EXCEPT);
        sward_status status = sward_self_check(NULL);
        int after = fegetround(), raised = fetestexcept(FE_INVALID | FE_OVERFLOW);
        fesetround(FE_TONEAREST);
        assert_int_equal(status, SWARD_OK);
        assert_int_equal(after, (int)rounding);
        assert_int_equal(raised, 0);
    }
}

TEST(the_fingerprint_is_a_hash_of_the_release_and_of_every_revision) {
    uint64_t hash = XXH3_64bits(sward_version(), strlen(sward_version()));
    sward_model model;
    for (size_t i = 0; sward_model_at(i, &model); i++) {
        uint64_t revision = model.revision;
        hash = XXH3_64bits_withSeed(model.name, strlen(model.name), hash);
        hash = XXH3_64bits_withSeed(&revision, sizeof revision, hash);
    }
    assert_int_equal(sward_fingerprint(), hash);
}
