/* Input data: the patterns, within the range that a spec allows. */
#pragma once

#include "../model/pattern.h"
#include "range.h"

struct lc_data {
    struct lc_range range;
    enum lc_pattern pattern;
    uint32_t seed;
    uint64_t value; /* for the patterns that are made from a value; it may be out of range */
};

static inline bool lc_pattern_uses_value(enum lc_pattern pattern)
{
    return pattern >= LC_DATA_VALUE && pattern <= LC_DATA_WITH_VALUE;
}

/* A smaller `count` gives the same first elements, so a shrunk case keeps its data. Only the one or
 * two outliers of a pattern move. `elements` must have room for whole 8-byte words. */
void lc_fill(uint8_t *elements, size_t count, const struct lc_data *data);

/* Gives every element the value that lc_fill would put at `index`, or for LC_DATA_SPIKE the spike.
 * `elements` must have room up to that index too. */
void lc_fill_repeating(uint8_t *elements, size_t count, const struct lc_data *data, size_t index);

/* Eight bytes of the value or its neighbours, for a search that reads past the buffer to find. */
uint64_t lc_bait(const struct lc_data *data);
