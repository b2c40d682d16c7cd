/* Takes the variants of one kernel to their verdicts. */
#pragma once

#include "checker.h"

/* Leaves them in the checker. `variants` has a bit for each, and `warnings` for each kind to look
 * for. Returns why there are none, or NULL. */
const char *check_kernel(struct checker *checker, const struct kernel *kernel, uint32_t variants,
                         lc_kind_set warnings);

/* Whether the variant is the reference itself, under any name. */
bool is_reference_again(const struct kernel *kernel, const struct function *variant);

/* What to do about one that is. */
const char *vacuity_advice(const struct function *variant);
