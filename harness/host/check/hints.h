/* The numbers in a variant's code, which steer the search to the sizes and values that have code of
 * their own. */
#pragma once

#include "../run/command.h"

/* For the variants with a bit in `functions`, in the order that generate/sweep.h asks for. Code
 * that is not for Arm gives none. */
hint_list hints_for(const struct build *build, const struct kernel *kernel, uint32_t functions);
