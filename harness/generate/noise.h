/* Random elements in bulk. They never repeat, and each depends on its index but not on `count`.
 * `elements` must have room for a whole number of 8-byte words. */
#pragma once

#include "range.h"

/* Distributed like lc_random_value, but without its floating-point arithmetic. */
void lc_fill_random(uint8_t *elements, size_t count, const struct lc_range *range, uint32_t seed);

/* The data of benchmarks. It must never change, or users' baselines would. It may repeat. */
void lc_fill_typical(uint8_t *elements, size_t count, const struct lc_range *range, uint32_t seed);

uint64_t lc_in_every_lane(lc_type type, uint64_t bits);
