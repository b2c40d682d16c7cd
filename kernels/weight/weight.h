/* The variants of the weight family, and the arithmetic that they share. Not public. */
#ifndef LK_WEIGHT_H
#define LK_WEIGHT_H

#include <stdbool.h>

#include "../variant.h"

#define DECLARE_FREE_SIZE(variant)       \
    LK_VARIANT(lk_weight_u8, variant);   \
    LK_VARIANT(lk_weight_u16, variant);  \
    LK_VARIANT(lk_biweight_u8, variant); \
    LK_VARIANT(lk_biweight_u16, variant)
DECLARE_FREE_SIZE(ref);
DECLARE_FREE_SIZE(neon);
DECLARE_FREE_SIZE(mve);
DECLARE_FREE_SIZE(sve2);
#undef DECLARE_FREE_SIZE

#define DECLARE_FIXED_SIZE(name) \
    LK_VARIANT(name, ref);       \
    LK_VARIANT(name, neon);      \
    LK_VARIANT(name, mve);
#define DECLARE_PARTITION(W, H)                  \
    DECLARE_FIXED_SIZE(lk_weight_##W##x##H##_u8) \
    DECLARE_FIXED_SIZE(lk_biweight_##W##x##H##_u8)
LK_PARTITIONS(DECLARE_PARTITION)
DECLARE_FIXED_SIZE(lk_weighted_sad_u16)
#undef DECLARE_PARTITION
#undef DECLARE_FIXED_SIZE

#define UNROLL _Pragma("GCC unroll 16")

/* x * 2^n, which unlike x << n is defined for negative x. */
LK_INLINE int shift_left(int x, int n)
{
    return (int)((unsigned)x << n);
}

LK_INLINE int max_sample(int bit_depth)
{
    return (1 << bit_depth) - 1;
}

/* The offset in the units of a sample. */
LK_INLINE int weight_offset(const lk_weight *wp, int bit_depth)
{
    return shift_left(wp->offset, bit_depth - 8);
}

LK_INLINE int biweight_offset(const lk_biweight *wp, int bit_depth)
{
    return (shift_left(wp->offset0 + wp->offset1, bit_depth - 8) + 1) >> 1;
}

/* The gain, weight / 2^log2_denom, with `bits` >= log2_denom fractional bits. Scaling a weight and
 * its denominator alike changes no result, and turns a shift by a register into an immediate. */
LK_INLINE int fixed_gain(int weight, int log2_denom, int bits)
{
    return shift_left(weight, bits - log2_denom);
}

/* A rounding doubling multiply-high is (a * b + 2^14) >> 15. So with a = p << (15 - bit_depth)
 * and b = fixed_gain(..., bit_depth) it multiplies, rounds and shifts in 16-bit lanes.
 *
 * This returns b for 8-bit samples. A gain of 128 needs 32768, which does not fit, and gets 32767.
 * That gives the same product up to p = 128, and from p = 3 the result is clipped anyway. */
LK_INLINE int16_t gain_q8(const lk_weight *wp)
{
    int gain = fixed_gain(wp->weight, wp->log2_denom, 8);
    return (int16_t)(gain - (gain == 32768));
}

/* Two 8-bit sources. The bounds on the weights keep p0 * w0 + p1 * w1 within +-32640, so it is
 * exact in 16 bits. This bias is the offset plus the rounding term. Adding it needs 17 bits, so the
 * kernels use a halving add, and then shift right by log2_denom. */
LK_INLINE int16_t biweight_bias(const lk_biweight *wp)
{
    return (int16_t)shift_left((wp->offset0 + wp->offset1 + 1) | 1, wp->log2_denom);
}

/* A weight for an unsigned widening multiply: p * w = (p ^ mask) * magnitude + excess. */
struct mirror {
    uint8_t mask, magnitude;
    int excess;
};

LK_INLINE struct mirror mirror(int weight)
{
    int sign = weight >> 31;
    return (struct mirror){(uint8_t)sign, (uint8_t)((weight ^ sign) - sign), 255 * (weight & sign)};
}

#endif
