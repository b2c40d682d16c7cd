/* A spec may pass a stride through an int16_t or an int8_t, as an argument or in a struct. A wider
 * stride is cut short there, so a case that fails with one is run again with strides that fit. */
#pragma once

#include "../state/case.h"

/* In bytes: the next narrower limit that some stride of the case exceeds, or 0. */
size_t lc_next_stride_limit(const struct lc_case *c);

/* After a pass of the reference. A stride that is cut to 0 causes no stray access, but shows in
 * that no row has changed except the first. */
bool lc_was_stride_cut_to_zero(const struct lc_case *c);
