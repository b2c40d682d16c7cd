/* The FIR on MVE, which must include floating point. fir.h has the algorithm.
 *
 * A vector load and a multiply-add take two cycles each on a Cortex-M55, and overlap if they
 * alternate. So a block of four vectors costs nine cycles a tap, one of them for the coefficient.
 */
#include "vector_mve.h"

enum { BLOCK = 4, SHORT_TAPS = 8, SHORT_BLOCK = 1 };

/* GCC 12 schedules with no model of that overlap, and bunches the loads together. It moves nothing
 * across an empty volatile asm. */
LK_INLINE float16x8_t in_order(float16x8_t v)
{
#ifndef __clang__
    __asm__ volatile("" : "+w"(v));
#endif
    return v;
}

LK_INLINE float16x8_t multiply(float16x8_t v, lk_f16 c)
{
    return in_order(vmulq_n_f16(v, c));
}

LK_INLINE float16x8_t multiply_add(float16x8_t sum, float16x8_t v, lk_f16 c)
{
    return in_order(vfmaq_n_f16(sum, v, c));
}

LK_INLINE const lk_f16 *next_sample(const lk_f16 *x)
{
    x++;
#ifndef __clang__
    __asm__("" : "+r"(x));
#endif
    return x;
}

#include "fir.h"

DEFINE_SHORT_FIR(1)
DEFINE_SHORT_FIR(2)
DEFINE_SHORT_FIR(3)
DEFINE_SHORT_FIR(4)
DEFINE_SHORT_FIR(5)
DEFINE_SHORT_FIR(6)
DEFINE_SHORT_FIR(7)
DEFINE_SHORT_FIR(8)

void lk_fir_f16_mve(lk_f16 *dst, const lk_f16 *src, size_t n, const lk_f16 *coeffs, size_t taps,
                    lk_f16 *state)
{
    static __typeof__(lk_fir_f16) *const by_taps[SHORT_TAPS] = {fir_1, fir_2, fir_3, fir_4,
                                                                fir_5, fir_6, fir_7, fir_8};

    (taps <= SHORT_TAPS ? by_taps[taps - 1] : fir_long)(dst, src, n, coeffs, taps, state);
}

LK_EXPORT(lk_fir_f16, mve);
