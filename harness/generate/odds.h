/* Ways to turn random bits into a choice. */
#pragma once

#include <stdbool.h>

#include "../model/hash.h"

/* A sequence of independent random numbers. */
struct lc_dice {
    uint32_t seed, rolls;
};

static inline uint32_t lc_roll(struct lc_dice *dice)
{
    return lc_mix(dice->seed, dice->rolls++);
}

static inline uint32_t lc_roll_below(struct lc_dice *dice, uint32_t count)
{
    return lc_below(lc_roll(dice), count);
}

static inline bool lc_one_in(struct lc_dice *dice, uint32_t odds)
{
    return lc_roll_below(dice, odds) == 0;
}

/* Uniform in [0, span]. */
static inline uint64_t lc_roll_up_to(struct lc_dice *dice, uint64_t span)
{
    if (span < UINT32_MAX)
        return lc_roll_below(dice, (uint32_t)span + 1);
    const uint64_t random = lc_mix64(dice->seed, dice->rolls++);
    return span == UINT64_MAX ? random : random % (span + 1);
}

/* `value` is not 0. */
static inline uint32_t lc_bit_length(uint64_t value)
{
    return 64 - (uint32_t)__builtin_clzll(value);
}

/* In [1, span], with every bit length equally likely; 0 if `span` is 0. */
static inline uint64_t lc_roll_magnitude(struct lc_dice *dice, uint64_t span)
{
    const uint64_t top = span >> lc_roll_below(dice, lc_bit_length(span | 1));
    return top - lc_roll_up_to(dice, top / 2);
}

#define LC_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define LC_ANY_OF(dice, array) ((array)[lc_roll_below(dice, LC_COUNT_OF(array))])
