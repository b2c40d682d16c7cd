#include "noise.h"

#include "../model/bytes.h"

uint64_t lc_in_every_lane(lc_type type, uint64_t bits)
{
    for (size_t width = lc_bytes_of(type) * 8; width < 64; width *= 2)
        bits |= bits << width;
    return bits;
}

/* Whether masking random bits gives data in range, 8 bytes at a time. It does for unbounded floats,
 * and for integers if the range has 2^k values. */
static bool is_random_bits(const struct lc_range *range)
{
    const uint64_t span = range->high - range->low;
    return range->type & LC_FLOAT ? !range->is_narrowed : (span & (span + 1)) == 0;
}

/* A quarter of the instructions that two calls of lc_mix take. */
static uint64_t next_word(uint64_t *state)
{
    *state += UINT64_C(0x9e3779b97f4a7c15);
    const uint64_t product = (*state ^ *state >> 32) * UINT64_C(0xd6e8feb86659fd93);
    return product ^ product >> 32;
}

/* How random bits become elements. */
struct word_range {
    uint64_t mask, base, signs;
};

static struct word_range word_range_of(const struct lc_range *range)
{
    const lc_type type = range->type;
    const bool is_float = type & LC_FLOAT;
    const uint64_t span = range->high - range->low;
    const bool is_rank = !is_float && span != lc_all_bits(type);
    return (struct word_range){
        .mask = lc_in_every_lane(type, is_float ? lc_ordinary_mask(type) : span),
        .base = lc_in_every_lane(type, is_float ? lc_ordinary_base(type) : range->low),
        .signs = is_rank ? lc_in_every_lane(type, lc_unrank(type, 0)) : 0};
}

static uint64_t fit_to_range(struct word_range words, uint64_t random)
{
    return ((random & words.mask) + words.base) ^ words.signs;
}

LC_HOT_LOOP static void fill_random_bits(uint8_t *to, size_t count, const struct lc_range *range,
                                         uint32_t seed)
{
    const struct word_range words = word_range_of(range);
    const size_t bytes = count * lc_bytes_of(range->type);
    uint64_t state = lc_mix64(seed, 0);
#pragma GCC unroll 4
    for (size_t at = 0; at < bytes; at += 8)
        LC_WORD_AT(to + at) = fit_to_range(words, next_word(&state));
}

LC_HOT_LOOP static void fill_ranks(uint8_t *elements, size_t count, struct lc_range range,
                                   uint32_t seed)
{
    for (uint32_t i = 0; i < count; i++)
        lc_store(range.type, elements, i, lc_nearest_to_rank(&range, lc_any_rank(&range, seed, i)));
}

/* Floats between two bounds, as whole numbers from `low` to `low + span` times a power of two. */
struct fixed_point {
    int32_t low;
    uint32_t span;
    int32_t exponent; /* biased, of a number whose bit 31 is set */
};

/* False if the bounds are too close together. The caller then picks among bit patterns. */
static bool find_fixed_point(lc_type type, double low, double high, struct fixed_point *point)
{
    enum { TOP_BIT = 29, FEWEST_STEPS = 1 << 24 };
    const double largest = -low > high ? -low : high;
    const int32_t power =
        (int32_t)(lc_bits_of(largest) >> LC_DOUBLE_FRACTION_BITS) - LC_DOUBLE_BIAS;
    if (!(largest > 0) || TOP_BIT - power > LC_DOUBLE_BIAS)
        return false;
    const double scale =
        lc_double_of((uint64_t)(TOP_BIT - power + LC_DOUBLE_BIAS) << LC_DOUBLE_FRACTION_BITS);
    point->low = (int32_t)(low * scale);
    point->span = (uint32_t)((int32_t)(high * scale) - point->low);
    point->exponent = (int32_t)(lc_one(type) >> lc_fraction_bits(type)) + power + 31 - TOP_BIT;
    return point->span >= FEWEST_STEPS;
}

LC_HOT_LOOP static void fill_between(uint8_t *elements, size_t count, struct lc_range range,
                                     struct fixed_point point, uint32_t seed)
{
    const lc_type type = range.type;
    const int fraction_bits = lc_fraction_bits(type);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t random = lc_mix(seed, i);
        const int32_t number = point.low + (int32_t)lc_below(random, point.span);
        const uint32_t magnitude = (uint32_t)(number < 0 ? -number : number) | 1;
        const int zeros = __builtin_clz(magnitude);
        const uint64_t fraction = (uint64_t)(magnitude << zeros << 1) << 32 | random;
        uint64_t bits = number < 0 ? lc_sign_bit(type) : 0;
        if (point.exponent > zeros)
            bits |= (uint64_t)(point.exponent - zeros) << fraction_bits |
                    fraction >> (64 - fraction_bits);
        lc_store(type, elements, i, lc_nearest_to_rank(&range, lc_rank(type, bits)));
    }
}

LC_HOT_LOOP static void fill_ordinary(uint8_t *elements, size_t count, struct lc_range range,
                                      uint32_t seed)
{
    for (uint32_t i = 0; i < count; i++)
        lc_store(range.type, elements, i, lc_ordinary_value(&range, seed, i));
}

LC_RARE static bool fill_floats(uint8_t *elements, size_t count, const struct lc_range *range,
                                uint32_t seed)
{
    double low, high;
    struct fixed_point point;
    if (!lc_find_bounds(range, &low, &high))
        fill_ordinary(elements, count, *range, seed);
    else if (find_fixed_point(range->type, low, high, &point))
        fill_between(elements, count, *range, point, seed);
    else
        return false;
    return true;
}

void lc_fill_random(uint8_t *elements, size_t count, const struct lc_range *range, uint32_t seed)
{
    if (is_random_bits(range))
        fill_random_bits(elements, count, range, seed);
    else if (!(range->type & LC_FLOAT) || !fill_floats(elements, count, range, seed))
        fill_ranks(elements, count, *range, seed);
}

LC_RARE void lc_fill_typical(uint8_t *elements, size_t count, const struct lc_range *range,
                             uint32_t seed)
{
    enum { INTEGER_PERIOD = 4099 };
    static const uint16_t float_periods[] = {257, 263, 269, 271, 277, 281, 283, 293};
    const lc_type type = range->type;
    const bool is_from_zero =
        range->low == 0 && (!(type & LC_SIGNED) || range->high == lc_all_bits(type));
    if (is_random_bits(range) && ((type & LC_FLOAT) || is_from_zero)) {
        const struct word_range words = word_range_of(range);
        for (uint32_t i = 0; 4 * (size_t)i < count * lc_bytes_of(type); i += 2)
            LC_WORD_AT(elements + 4 * (size_t)i) =
                fit_to_range(words, (uint64_t)lc_mix(seed, i + 1) << 32 | lc_mix(seed, i));
        return;
    }
    const uint32_t period = type & LC_FLOAT ? float_periods[seed >> 29] : INTEGER_PERIOD;
    for (uint32_t i = 0; i < count; i++)
        lc_store(type, elements, i,
                 i < period ? lc_random_value(range, seed, i)
                            : lc_load(type, elements, i - period));
}
