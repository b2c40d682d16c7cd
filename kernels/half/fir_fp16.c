/* The FIR on NEON with half arithmetic, in either execution state. fir.h has the algorithm.
 *
 * Eight sums in flight cover the latency of a multiply-add on cores that start two a cycle.
 */
#include "vector_neon.h"

enum { BLOCK = 8, SHORT_TAPS = 4, SHORT_BLOCK = 4 };

LK_INLINE float16x8_t multiply(float16x8_t v, lk_f16 c)
{
    return vmulq_f16(v, vdupq_n_f16(c));
}

LK_INLINE float16x8_t multiply_add(float16x8_t sum, float16x8_t v, lk_f16 c)
{
    return vfmaq_f16(sum, v, vdupq_n_f16(c));
}

LK_INLINE const lk_f16 *next_sample(const lk_f16 *x)
{
    return x + 1;
}

#include "fir.h"

DEFINE_SHORT_FIR(1)
DEFINE_SHORT_FIR(2)
DEFINE_SHORT_FIR(3)
DEFINE_SHORT_FIR(4)

void lk_fir_f16_neon(lk_f16 *dst, const lk_f16 *src, size_t n, const lk_f16 *coeffs, size_t taps,
                     lk_f16 *state)
{
    static __typeof__(lk_fir_f16) *const by_taps[SHORT_TAPS] = {fir_1, fir_2, fir_3, fir_4};

    (taps <= SHORT_TAPS ? by_taps[taps - 1] : fir_long)(dst, src, n, coeffs, taps, state);
}

#if !LK_HAS_SVE2
LK_EXPORT(lk_fir_f16, neon);
#endif
