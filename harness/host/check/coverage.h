/* Which of a variant's instructions ran, and the lines of those that did not. */
#pragma once

#include "../result/verdict.h"
#include "../run/reach.h"

/* Of the variant and the user's functions that it reaches, apart from the kernel's reference. NULL
 * if it has no instructions. */
const struct coverage *measure_coverage(const struct reach *reach, const struct verdict *verdict);
