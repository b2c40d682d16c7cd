/* The FIR on NEON, in either execution state. fir.h has the algorithm. */
#include "arithmetic_neon.h"

#if LK_HAS_FP16
/* Eight sums in flight cover the latency of a multiply-add on cores that start two a cycle. */
enum { BLOCK = 8, SHORT_TAPS = 4, SHORT_BLOCK = 4 };
#else
/* Through float, two sums keep the core busy, and coefficients in registers gain little. */
enum { BLOCK = 2, SHORT_TAPS = 1, SHORT_BLOCK = 2 };
#endif

LK_INLINE void load_all(halves *v, const lk_f16 *x, size_t vectors)
{
    size_t j = 0;

#if LK_HAS_FP16 && defined __aarch64__ && defined __clang__
    /* Four at a time. GCC 12 would copy each of them to another register. */
    UNROLLED
    for (; j < vectors / 4 * 4; j += 4) {
        const float16x8x4_t four = vld1q_f16_x4((const float16_t *)x);

        UNROLLED
        for (size_t i = 0; i < 4; i++)
            v[j + i] = four.val[i];
        x += sizeof four / sizeof *x;
    }
#endif
    UNROLLED
    for (; j < vectors; j++)
        v[j] = load_next(&x);
}

LK_INLINE void store_all(lk_f16 *dst, const halves *sum, size_t vectors)
{
    UNROLLED
    for (size_t j = 0; j < vectors; j++)
        store_next(&dst, sum[j]);
}

LK_INLINE void first_tap(halves *sum, const lk_f16 *x, lk_f16 c, size_t vectors)
{
    load_all(sum, x, vectors);
    UNROLLED
    for (size_t j = 0; j < vectors; j++)
        sum[j] = scale(sum[j], c);
}

LK_INLINE void add_tap(halves *sum, const lk_f16 *x, lk_f16 c, size_t vectors)
{
    halves v[BLOCK];

    load_all(v, x, vectors);
    UNROLLED
    for (size_t j = 0; j < vectors; j++)
        sum[j] = add_scaled(sum[j], v[j], c);
}

LK_INLINE const lk_f16 *next_sample(const lk_f16 *x)
{
    return x + 1;
}

#include "fir.h"

DEFINE_SHORT_FIR(1)
#if LK_HAS_FP16
DEFINE_SHORT_FIR(2)
DEFINE_SHORT_FIR(3)
DEFINE_SHORT_FIR(4)
#define SHORT_FIRS fir_1, fir_2, fir_3, fir_4
#else
#define SHORT_FIRS fir_1
#endif

void lk_fir_f16_neon(lk_f16 *dst, const lk_f16 *src, size_t n, const lk_f16 *coeffs, size_t taps,
                     lk_f16 *state)
{
    static __typeof__(lk_fir_f16) *const by_taps[SHORT_TAPS] = {SHORT_FIRS};

    (taps <= SHORT_TAPS ? by_taps[taps - 1] : fir_long)(dst, src, n, coeffs, taps, state);
}

#if !LK_HAS_SVE2
LK_EXPORT(lk_fir_f16, neon);
#endif
