/* Data in runs, for kernels that search, parse or skip. An element depends on its index but
 * not on `count`. */
#pragma once

#include "range.h"

/* Changes runs of random `elements` to one value, to values close together, or to one sign. */
void lc_add_runs(uint8_t *elements, size_t count, const struct lc_range *range, uint32_t seed);

/* Runs of digits, letters, blanks and longer characters: UTF-8 in bytes, UTF-16 in halfwords, else
 * code points. It has a rare encoding error, and is clamped to the range. */
void lc_fill_text(uint8_t *elements, size_t count, const struct lc_range *range, uint32_t seed);
