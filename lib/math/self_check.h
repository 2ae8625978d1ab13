/* Tests at run time that the compiler has left the arithmetic as it was written. It catches the
 * flags that no pragma undoes and no macro reveals, such as clang's -ffp-contract=fast. */
#ifndef SWARD_MATH_SELF_CHECK_H
#define SWARD_MATH_SELF_CHECK_H

#include "base/common.h"
#include "platform/cpu.h"

/* Returns what the compiler did wrong in one back end, such as "reorders sums", or NULL. */
typedef const char *FindArithmeticFault(void);
SIMD_DECLARE(FindArithmeticFault, sward_find_arithmetic_fault);

#endif
