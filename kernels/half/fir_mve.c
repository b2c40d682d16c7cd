/* The FIR on MVE, which must include floating point. fir.h has the algorithm.
 *
 * A vector load and a multiply-add take two cycles each on a Cortex-M55, and overlap if they
 * alternate. So a block of four vectors costs nine cycles a tap, one of them for the coefficient.
 */
#include "../opaque.h"
#include "vector_mve.h"

enum { BLOCK = 4, SHORT_TAPS = 8, SHORT_BLOCK = 1 };

/* Makes GCC 12 have `value` ready here, and move nothing across. It has no model of the overlap,
 * and bunches the loads together. */
#ifdef __clang__
#define PIN(constraint, value) (void)(value)
#else
#define PIN(constraint, value) __asm__ volatile("" : : constraint(value))
#endif

/* These count down, so that the access that can advance the pointer comes last. */

LK_INLINE void first_tap(float16x8_t *sum, const lk_f16 *x, lk_f16 c, size_t vectors)
{
    PIN("r", c);
    UNROLLED
    for (size_t j = vectors; j--;) {
        sum[j] = vmulq_n_f16(load(x + j * LANES), c);
        PIN("w", sum[j]);
    }
}

LK_INLINE void add_tap(float16x8_t *sum, const lk_f16 *x, lk_f16 c, size_t vectors)
{
    PIN("r", c);
    UNROLLED
    for (size_t j = vectors; j--;) {
        sum[j] = vfmaq_n_f16(sum[j], load(x + j * LANES), c);
        PIN("w", sum[j]);
    }
}

LK_INLINE void store_all(lk_f16 *dst, const float16x8_t *sum, size_t vectors)
{
    UNROLLED
    for (size_t j = vectors; j--;)
        store(dst + j * LANES, sum[j]);
}

/* Hides from GCC how the addresses are related, or it gives each a register and an addition. */
LK_INLINE const lk_f16 *next_sample(const lk_f16 *x)
{
    x++;
#ifndef __clang__
    OPAQUE(x);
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
