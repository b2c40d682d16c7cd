/* The three ways to weight 8- to 14-bit samples, and their constants, for every instruction set. */
#ifndef LK_WEIGHT_U16_H
#define LK_WEIGHT_U16_H

#include "weight.h"

enum u16_form {
    /* One source and a gain from 0 to below 2^(15 - bit_depth), in 16-bit lanes: shift left, then
     * multiply high (see gain_q8). A saturating add of `lift` applies the offset and leaves the
     * largest sample at 65535. A saturating subtraction of `drop` brings it back and clips at 0. */
    SHORT,
    /* One source and any gain, in 32-bit lanes: multiply, add the offset, narrow with a rounding
     * shift by 7 that clips at 0, and clip at `max`. */
    LONG,
    /* Two sources, likewise with a shift by 8. Samples and gains are within 2^14, so the sums are
     * within 2^30. */
    BOTH,
};

struct u16_factors {
    int16_t gain0, gain1;
    int shift, offset;
    uint16_t lift, drop, max;
};

LK_INLINE bool fits_short(const lk_weight *wp, int bit_depth)
{
    return (unsigned)fixed_gain(wp->weight, wp->log2_denom, bit_depth) <= INT16_MAX;
}

LK_INLINE struct u16_factors short_factors(const lk_weight *wp, int bit_depth)
{
    int drop = UINT16_MAX - max_sample(bit_depth);
    return (struct u16_factors){
        .shift = 15 - bit_depth,
        .gain0 = (int16_t)fixed_gain(wp->weight, wp->log2_denom, bit_depth),
        .lift = (uint16_t)(drop + weight_offset(wp, bit_depth)),
        .drop = (uint16_t)drop,
    };
}

LK_INLINE struct u16_factors long_factors(const lk_weight *wp, int bit_depth)
{
    return (struct u16_factors){
        .gain0 = (int16_t)fixed_gain(wp->weight, wp->log2_denom, 7),
        .offset = shift_left(weight_offset(wp, bit_depth), 7),
        .max = (uint16_t)max_sample(bit_depth),
    };
}

LK_INLINE struct u16_factors both_factors(const lk_biweight *wp, int bit_depth)
{
    return (struct u16_factors){
        .gain0 = (int16_t)fixed_gain(wp->weight0, wp->log2_denom, 7),
        .gain1 = (int16_t)fixed_gain(wp->weight1, wp->log2_denom, 7),
        .offset = shift_left(biweight_offset(wp, bit_depth), 8),
        .max = (uint16_t)max_sample(bit_depth),
    };
}

#endif
