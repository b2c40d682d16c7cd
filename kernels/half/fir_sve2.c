/* The FIR on SVE2, at any vector length.
 *
 * Each lane is one output, so a tap is an unaligned load and a multiply-add, in the reference's
 * order. `state` holds the last taps - 1 samples. The first outputs need those, so their input is
 * copied in behind them; the others are filtered straight from `src`.
 *
 * Throughout, `x` points to the oldest sample that the first output needs.
 */
#include "vector_sve2.h"

/* The copied input is rounded up to a granule: one 128-bit vector, or a block of eight. */
enum { SHORT_TAPS = 4, SHORT_GRANULE = 8, LONG_GRANULE = 64 };

_Static_assert(LK_FIR_STATE_LEN(1) >= LONG_GRANULE - 1, "the state holds history and head");

/* The two may overlap if `to` is below `from`. */
LK_INLINE void copy(lk_f16 *to, const lk_f16 *from, size_t n)
{
    for (size_t i = 0; i < n; i += svcnth()) {
        svbool_t active = svwhilelt_b16_u64(i, n);

        store(active, to + i, 0, load(active, from + i, 0));
    }
}

/* SVE vectors cannot be array elements, so X(j) stands in for a loop over them. */
#define FOUR(X) X(0) X(1) X(2) X(3)
#define EIGHT(X) FOUR(X) X(4) X(5) X(6) X(7)

#define ALL_LANES(j) const svbool_t active##j = svptrue_b16();
#define LANES_LEFT(j) const svbool_t active##j = svwhilelt_b16_u64((j) * svcnth(), n);
#define START(j) svfloat16_t sum##j = svmul_f16_x(svptrue_b16(), load(active##j, x, j), c);
#define ADD_TAP(j) sum##j = svmla_f16_x(svptrue_b16(), sum##j, load(active##j, x, j), c);
#define FINISH(j) store(active##j, dst, j, sum##j);

/* Eight whole vectors of output. */
LK_INLINE void block(lk_f16 *dst, const lk_f16 *x, const lk_f16 *coeffs, size_t past)
{
    svfloat16_t c = svdup_f16(coeffs[past]);

    EIGHT(ALL_LANES)
    EIGHT(START)
    while (past--) {
        c = svdup_f16(coeffs[past]);
        x++;
        EIGHT(ADD_TAP)
    }
    EIGHT(FINISH)
}

/* Four vectors of output, or as much of them as lies below `n`. */
LK_INLINE void part_block(lk_f16 *dst, const lk_f16 *x, size_t n, const lk_f16 *coeffs, size_t past)
{
    svfloat16_t c = svdup_f16(coeffs[past]);

    FOUR(LANES_LEFT)
    FOUR(START)
    while (past--) {
        c = svdup_f16(coeffs[past]);
        x++;
        FOUR(ADD_TAP)
    }
    FOUR(FINISH)
}

static void filter_long(lk_f16 *dst, const lk_f16 *x, size_t n, const lk_f16 *coeffs, size_t past)
{
    const size_t step = 8 * svcnth();

    for (; n >= step; n -= step, dst += step, x += step)
        block(dst, x, coeffs, past);
    for (size_t i = 0; i < n; i += step / 2)
        part_block(dst + i, x + i, n - i, coeffs, past);
}

LK_INLINE svfloat16_t short_vector(svbool_t active, const lk_f16 *x, int vector, const lk_f16 *c,
                                   size_t past)
{
    svfloat16_t sum = svmul_n_f16_x(active, load(active, x, vector), c[past]);

    UNROLLED
    for (size_t t = 1; t <= past; t++)
        sum = svmla_n_f16_x(active, sum, load(active, x + t, vector), c[past - t]);
    return sum;
}

LK_INLINE void filter_short(lk_f16 *dst, const lk_f16 *x, size_t n, const lk_f16 *c, size_t past)
{
    const svbool_t all = svptrue_b16();
    const size_t step = 4 * svcnth();

    for (; n >= step; n -= step, dst += step, x += step) {
        UNROLLED
        for (int j = 0; j < 4; j++)
            store(all, dst, j, short_vector(all, x, j, c, past));
    }
    for (size_t i = 0; i < n; i += svcnth()) {
        svbool_t active = svwhilelt_b16_u64(i, n);

        store(active, dst + i, 0, short_vector(active, x + i, 0, c, past));
    }
}

LK_INLINE void filter(lk_f16 *dst, const lk_f16 *x, size_t n, const lk_f16 *coeffs, size_t past)
{
    if (past < SHORT_TAPS)
        filter_short(dst, x, n, coeffs, past);
    else
        filter_long(dst, x, n, coeffs, past);
}

LK_INLINE void fir(lk_f16 *dst, const lk_f16 *src, size_t n, const lk_f16 *coeffs, size_t past,
                   lk_f16 *state)
{
    const size_t granule = past < SHORT_TAPS ? SHORT_GRANULE : LONG_GRANULE;
    const size_t enough = (past + granule - 1) / granule * granule;
    const size_t head = n < enough ? n : enough;

    copy(state + past, src, head);
    filter(dst, state, head, coeffs, past);
    if (head < n)
        filter(dst + head, src + head - past, n - head, coeffs, past);
    copy(state, head < n ? src + n - past : state + n, past);
}

/* With a constant `taps`, a copy of the coefficients stays in registers. */
LK_INLINE void fir_short(lk_f16 *dst, const lk_f16 *src, size_t n, const lk_f16 *coeffs,
                         size_t taps, lk_f16 *state)
{
    lk_f16 c[SHORT_TAPS];

    UNROLLED
    for (size_t k = 0; k < taps; k++)
        c[k] = coeffs[k];
    fir(dst, src, n, c, taps - 1, state);
}

void lk_fir_f16_sve2(lk_f16 *dst, const lk_f16 *src, size_t n, const lk_f16 *coeffs, size_t taps,
                     lk_f16 *state)
{
    const size_t past = taps - 1;

    if (past >= SHORT_TAPS)
        fir(dst, src, n, coeffs, past, state);
    else if (taps == 4)
        fir_short(dst, src, n, coeffs, 4, state);
    else if (taps == 3)
        fir_short(dst, src, n, coeffs, 3, state);
    else if (taps == 2)
        fir_short(dst, src, n, coeffs, 2, state);
    else
        fir_short(dst, src, n, coeffs, 1, state);
}

LK_EXPORT(lk_fir_f16, sve2);
