/* Input data: the patterns, within the range that a spec allows. */
#pragma once

#include "../model/pattern.h"
#include "range.h"

struct lc_data {
    struct lc_range range;
    enum lc_pattern pattern;
    uint32_t seed;
    uint64_t value; /* an element, in range or not, for a pattern that uses one */
};

static inline bool lc_pattern_uses_value(enum lc_pattern pattern)
{
    return pattern >= LC_DATA_VALUE && pattern <= LC_DATA_WITH_VALUE;
}

/* But for a pattern's one or two odd elements, an element depends on its index and not on `count`,
 * so that a shorter case keeps its data. `elements` must have room for whole 8-byte words. */
void lc_fill(uint8_t *elements, size_t count, const struct lc_data *data);

/* Gives every element the value that lc_fill would put at `index`, or the pattern's odd one.
 * `elements` must have room up to that index too. */
void lc_fill_repeating(uint8_t *elements, size_t count, const struct lc_data *data, size_t index);

/* Eight bytes for the memory around the buffer: the value, perhaps among its neighbours. */
uint64_t lc_bait(const struct lc_data *data);
