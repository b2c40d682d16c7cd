/* The range that a spec allows an element, and values in it. Values are passed as raw bits. */
#pragma once

#include <lanecheck.h>

#include "../model/element.h"
#include "odds.h"

enum { LC_DOUBLE_FRACTION_BITS = 52, LC_DOUBLE_BIAS = 1023 };

struct lc_range {
    lc_type type;
    uint64_t low, high; /* as lc_rank gives them */
    bool is_narrowed;   /* by .min or .max */
    bool has_nan, lacks_subnormals;
};

/* False if the options leave no value. */
bool lc_make_range(struct lc_range *range, lc_type type, const struct lc_options *options);
bool lc_in_range(const struct lc_range *range, uint64_t bits);

/* For floats. False if the range has no bounds, or they are 2^100 or more apart. */
bool lc_find_bounds(const struct lc_range *range, double *low, double *high);

uint64_t lc_nearest(const struct lc_range *range, uint64_t bits);
uint64_t lc_nearest_to_rank(const struct lc_range *range, uint64_t rank);

/* The lowest or highest finite value. A buffer of infinities would make most results NaN. */
uint64_t lc_finite_end(const struct lc_range *range, bool upper);

/* `value`, kept in range. Integers count from the value nearest 0: in 10..20, 3 gives 13. */
uint64_t lc_whole_number(const struct lc_range *range, int32_t value);

uint64_t lc_edge_value(const struct lc_range *range, uint32_t random);

/* Uniform over the representations, which for floats is uniform over the exponents. */
uint64_t lc_any_rank(const struct lc_range *range, uint32_t seed, uint32_t index);

/* Uniform between the bounds, or else ordinary. Benchmarks use it: it must never change. */
uint64_t lc_random_value(const struct lc_range *range, uint32_t seed, uint32_t index);

/* An ordinary float is between 1/64 and 4 in magnitude, where sums and products neither overflow
 * nor vanish. It is random bits under this mask, plus this base. */
static inline uint64_t lc_ordinary_mask(lc_type type)
{
    return lc_sign_bit(type) | (8 * lc_smallest_normal(type) - 1);
}

static inline uint64_t lc_ordinary_base(lc_type type)
{
    return lc_one(type) - 6 * lc_smallest_normal(type);
}

/* An ordinary float of either sign, if that is in range; otherwise any value in range. */
uint64_t lc_ordinary_value(const struct lc_range *range, uint32_t seed, uint32_t index);

/* Converts a number from a variant's code to `type`, ignoring the range. As a float, 100 gives
 * 100.0 and 0x3f800000 gives 1.0: the number's length tells an integer from a float's bits. */
uint64_t lc_constant_as(lc_type type, uint64_t constant);
