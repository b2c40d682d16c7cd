/* Takes the variants of one kernel to their verdicts. */
#pragma once

#include "checker.h"

/* Leaves them in the checker. `variants` has a bit for each, and `warnings` for each kind to look
 * for. Returns why there are none, or NULL.
 *
 * `swept` gathers what has run in a whole sweep, at any vector length. After the target's first
 * length a brief sweep will do, unless it gets to other instructions than those. */
const char *check_kernel(struct checker *checker, const struct kernel *kernel, uint32_t variants,
                         lc_kind_set warnings, struct reach *swept);

/* Makes it the checker's kernel, so that sweep_of gives the same cases as check_kernel runs. */
void select_kernel(struct checker *checker, const struct kernel *kernel, uint32_t variants);
