/* Elements of any type, held as their bits in a uint64_t. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "../include/lanecheck/types.h"

static inline size_t lc_bytes_of(lc_type type)
{
    return type & LC_SIZE_MASK;
}

static inline uint64_t lc_sign_bit(lc_type type)
{
    return UINT64_C(1) << ((lc_bytes_of(type) * 8 - 1) & 63);
}

static inline uint64_t lc_all_bits(lc_type type)
{
    return lc_sign_bit(type) * 2 - 1;
}

static inline int lc_fraction_bits(lc_type type)
{
    if (type & LC_BRAIN)
        return 7;
    return lc_bytes_of(type) == 2 ? 10 : lc_bytes_of(type) == 4 ? 23 : 52;
}

static inline uint64_t lc_smallest_normal(lc_type type)
{
    return UINT64_C(1) << lc_fraction_bits(type);
}

static inline uint64_t lc_infinity(lc_type type)
{
    return lc_sign_bit(type) - lc_smallest_normal(type);
}

/* The bits of 1.0. */
static inline uint64_t lc_one(lc_type type)
{
    return lc_sign_bit(type) / 2 - lc_smallest_normal(type);
}

/* Of a float: its bits without the sign. */
static inline uint64_t lc_magnitude(lc_type type, uint64_t bits)
{
    return bits & (lc_sign_bit(type) - 1);
}

static inline bool lc_is_finite(lc_type type, uint64_t bits)
{
    return !(type & LC_FLOAT) || lc_magnitude(type, bits) < lc_infinity(type);
}

static inline bool lc_is_nan(lc_type type, uint64_t bits)
{
    return (type & LC_FLOAT) && lc_magnitude(type, bits) > lc_infinity(type);
}

static inline int64_t lc_sign_extend(lc_type type, uint64_t bits)
{
    return (int64_t)((bits ^ lc_sign_bit(type)) - lc_sign_bit(type));
}

union lc_double {
    double value;
    uint64_t bits;
};

static inline uint64_t lc_bits_of(double value)
{
    return (union lc_double){.value = value}.bits;
}

static inline double lc_double_of(uint64_t bits)
{
    return (union lc_double){.bits = bits}.value;
}

/* An element's rank is unsigned, and orders as its value does. Neighbours differ by one. */
uint64_t lc_rank(lc_type type, uint64_t bits);
uint64_t lc_unrank(lc_type type, uint64_t rank);

uint64_t lc_load(lc_type type, const void *elements, size_t index);
void lc_store(lc_type type, void *elements, size_t index, uint64_t bits);

double lc_to_double(lc_type type, uint64_t bits);

/* Rounds toward zero and saturates. `value` is not NaN. */
uint64_t lc_from_double(lc_type type, double value);
