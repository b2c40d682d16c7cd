/* Records the reference's outputs and results, and compares later passes with them. */
#pragma once

#include "../state/case.h"

void lc_observe_number(struct lc_case *c, const char *name, lc_type own_type, uint64_t bits,
                       const struct lc_options *options);
/* Before a further call, which may overwrite what the last one wrote. */
void lc_observe_between_calls(struct lc_case *c);
void lc_observe_end_of_pass(struct lc_case *c);
