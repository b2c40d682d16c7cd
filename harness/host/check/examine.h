/* Takes the variants of one kernel to their verdicts. */
#pragma once

#include "examination.h"

/* Returns why there are none, or NULL. */
const char *examine(struct examination *examination);

/* Whether the variant is the reference itself, under any name. */
bool is_reference_again(const struct kernel *kernel, const struct function *variant);

/* What to do about one that is. */
const char *vacuity_advice(const struct function *variant);
