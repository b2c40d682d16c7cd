/* Exact arithmetic on vectors of halves, for NEON with or without instructions for it.
 *
 * Without them the lanes go through float, which is exact for one add or multiply
 * (24 >= 2 * 11 + 2 bits). AArch32 flushes float subnormals, and none arises: every value here is a
 * multiple of 2^-48.
 */
#ifndef LK_HALF_ARITHMETIC_NEON_H
#define LK_HALF_ARITHMETIC_NEON_H

#include "vector_neon.h"

LK_INLINE float32x4_t widen_low(halves v)
{
    return vcvt_f32_f16((float16x4_t)vget_low_u16((uint16x8_t)v));
}

LK_INLINE float32x4_t widen_high(halves v)
{
#ifdef __aarch64__
    return vcvt_high_f32_f16((float16x8_t)v);
#else
    return vcvt_f32_f16((float16x4_t)vget_high_u16((uint16x8_t)v));
#endif
}

#if LK_HAS_FP16

#define add vaddq_f16
#define subtract vsubq_f16
#define multiply vmulq_f16

LK_INLINE halves scale(halves x, lk_f16 k)
{
    return vmulq_f16(x, vdupq_n_f16(k));
}

LK_INLINE halves add_scaled(halves y, halves x, lk_f16 k)
{
    return vfmaq_f16(y, x, vdupq_n_f16(k));
}

#else

LK_INLINE halves narrow(float32x4_t low, float32x4_t high)
{
#ifdef __aarch64__
    return (halves)vcvt_high_f16_f32(vcvt_f16_f32(low), high);
#else
    return vcombine_u16((uint16x4_t)vcvt_f16_f32(low), (uint16x4_t)vcvt_f16_f32(high));
#endif
}

#define THROUGH_FLOAT(name, op)                                                          \
    LK_INLINE halves name(halves a, halves b)                                            \
    {                                                                                    \
        return narrow(op(widen_low(a), widen_low(b)), op(widen_high(a), widen_high(b))); \
    }
THROUGH_FLOAT(add, vaddq_f32)
THROUGH_FLOAT(subtract, vsubq_f32)
THROUGH_FLOAT(multiply, vmulq_f32)

/* Copies the bits. With a cast, GCC for AArch32 moves the factor through the stack at each use. */
LK_INLINE float32x4_t widen_factor(lk_f16 k)
{
    uint16_t bits;

    memcpy(&bits, &k, sizeof bits);
    return widen_low(vdupq_n_u16(bits));
}

LK_INLINE halves scale(halves x, lk_f16 k)
{
    const float32x4_t wide = widen_factor(k);

    return narrow(vmulq_f32(widen_low(x), wide), vmulq_f32(widen_high(x), wide));
}

/* y + k * x needs more bits than a float has, and rounding it to nearest could land on a tie
 * between two halves. So it is rounded to odd: to whichever neighbouring float has its last bit
 * set, unless it is exact. No tie is odd, so that float rounds to the right half. */

#ifdef __aarch64__

/* The sum is a double, as in the reference, and FCVTXN rounds it to odd. */
LK_INLINE float32x4_t add_scaled_to_odd(float32x4_t y, float32x4_t x, lk_f16 k)
{
    const float64x2_t factor = vdupq_n_f64(k);
    const float64x2_t low =
        vfmaq_f64(vcvt_f64_f32(vget_low_f32(y)), vcvt_f64_f32(vget_low_f32(x)), factor);
    const float64x2_t high = vfmaq_f64(vcvt_high_f64_f32(y), vcvt_high_f64_f32(x), factor);

    return vcvtx_high_f32_f64(vcvtx_f32_f64(low), high);
}

#else

/* Keeps a rounding that -ffast-math would cancel. */
LK_INLINE float32x4_t rounded(float32x4_t v)
{
    __asm__("" : "+w"(v));
    return v;
}

LK_INLINE float32x4_t minus(float32x4_t a, float32x4_t b)
{
    return rounded(vsubq_f32(a, b));
}

/* The product is exact, so only the sum rounds. Its error is small - (sum - large), for the smaller
 * and the larger term. With the terms swapped, that formula gives 0 or the same sign, so adding
 * both needs no comparison. If the sum is not finite, `loss` is NaN, which counts as exact. */
LK_INLINE float32x4_t add_scaled_to_odd(float32x4_t y, float32x4_t x, lk_f16 k)
{
    const float32x4_t product = vmulq_f32(x, widen_factor(k));
    const float32x4_t sum = rounded(vaddq_f32(y, product));
    const float32x4_t loss =
        vaddq_f32(minus(product, minus(sum, y)), minus(y, minus(sum, product)));
    const uint32x4_t is_inexact = vcagtq_f32(loss, vdupq_n_f32(0));
    const uint32x4_t signs_differ = ((uint32x4_t)loss ^ (uint32x4_t)sum) & is_inexact;
    const int32x4_t toward_zero = vsraq_n_s32((int32x4_t)sum, (int32x4_t)signs_differ, 31);

    return (float32x4_t)((uint32x4_t)toward_zero | is_inexact >> 31);
}

#endif

LK_INLINE halves add_scaled(halves y, halves x, lk_f16 k)
{
    return narrow(add_scaled_to_odd(widen_low(y), widen_low(x), k),
                  add_scaled_to_odd(widen_high(y), widen_high(x), k));
}

#endif

#endif
