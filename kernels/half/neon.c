/* Element-wise loops and the dot product on NEON, in either execution state.
 *
 * Each loop takes several vectors at a time, then single ones, then the lanes that are left.
 */
#include "arithmetic_neon.h"

/* Where a vector needs only one arithmetic instruction, loop overhead matters more. */
#if LK_HAS_FP16 && defined __aarch64__
enum { UNROLL = 8, STEP = UNROLL * LANES };
#else
enum { UNROLL = 4, STEP = UNROLL * LANES };
#endif

/* Armv7 has the registers for two fused sums at a time. */
#if LK_HAS_FP16 || defined __aarch64__
enum { AXPY_UNROLL = UNROLL };
#else
enum { AXPY_UNROLL = 2 };
#endif

/* Stops Clang from unrolling a loop that runs only a few times. */
#define ROLLED _Pragma("GCC unroll 1")

LK_INLINE halves apply(enum half_op op, halves a, halves b, lk_f16 k)
{
    return op == ADD     ? add(a, b)
           : op == SUB   ? subtract(a, b)
           : op == MUL   ? multiply(a, b)
           : op == SCALE ? scale(a, k)
                         : add_scaled(a, b, k);
}

LK_INLINE halves apply_next(enum half_op op, const lk_f16 **a, const lk_f16 **b, lk_f16 k)
{
    const halves x = load_next(a);

    return apply(op, x, op == SCALE ? x : load_next(b), k);
}

LK_INLINE void map(enum half_op op, lk_f16 *dst, const lk_f16 *a, const lk_f16 *b, size_t n,
                   lk_f16 k)
{
    const size_t vectors = op == AXPY ? AXPY_UNROLL : UNROLL, step = vectors * LANES;

    for (size_t steps = n / step; steps > 0; steps--) {
        halves v[UNROLL];

        /* Loads come first, because the compiler cannot move one past a store. */
        UNROLLED
        for (size_t j = 0; j < vectors; j++)
            v[j] = apply_next(op, &a, &b, k);
        UNROLLED
        for (size_t j = 0; j < vectors; j++)
            store_next(&dst, v[j]);
    }
    ROLLED
    for (n %= step; n >= LANES; n -= LANES)
        store_next(&dst, apply_next(op, &a, &b, k));
    if (n) {
        const halves x = load_part(a, n);

        store_part(dst, apply(op, x, op == SCALE ? x : load_part(b, n), k), n);
    }
}

void lk_add_f16_neon(lk_f16 *dst, const lk_f16 *a, const lk_f16 *b, size_t n)
{
    map(ADD, dst, a, b, n, 0);
}

void lk_sub_f16_neon(lk_f16 *dst, const lk_f16 *a, const lk_f16 *b, size_t n)
{
    map(SUB, dst, a, b, n, 0);
}

void lk_mul_f16_neon(lk_f16 *dst, const lk_f16 *a, const lk_f16 *b, size_t n)
{
    map(MUL, dst, a, b, n, 0);
}

void lk_scale_f16_neon(lk_f16 *dst, const lk_f16 *src, size_t n, lk_f16 k)
{
    map(SCALE, dst, src, NULL, n, k);
}

void lk_axpy_f16_neon(lk_f16 *y, const lk_f16 *x, size_t n, lk_f16 k)
{
    map(AXPY, y, y, x, n, k);
}

LK_INLINE void accumulate(float32x4_t sum[2], halves a, halves b)
{
    sum[0] = vfmaq_f32(sum[0], widen_low(a), widen_low(b));
    sum[1] = vfmaq_f32(sum[1], widen_high(a), widen_high(b));
}

/* A product of halves is exact in float, so only the n - 1 additions of nonzero terms round, and
 * in any order the error is at most (n - 1) * 2^-24 * (sum of |a[i] * b[i]|). */
float lk_dot_f16_neon(const lk_f16 *a, const lk_f16 *b, size_t n)
{
    float32x4_t even[2] = {vdupq_n_f32(0), vdupq_n_f32(0)};
    float32x4_t odd[2] = {vdupq_n_f32(0), vdupq_n_f32(0)};

    for (; n >= STEP; n -= STEP) {
        UNROLLED
        for (size_t j = 0; j < UNROLL; j++)
            accumulate(j % 2 ? odd : even, load_next(&a), load_next(&b));
    }
    ROLLED
    for (; n >= LANES; n -= LANES)
        accumulate(even, load_next(&a), load_next(&b));
    if (n)
        accumulate(odd, load_part(a, n), load_part(b, n));

    float32x4_t four = vaddq_f32(vaddq_f32(even[0], even[1]), vaddq_f32(odd[0], odd[1]));
    float32x2_t two = vadd_f32(vget_low_f32(four), vget_high_f32(four));

    return vget_lane_f32(vpadd_f32(two, two), 0);
}

#if !LK_HAS_SVE2
LK_HALF_LOOPS(LK_EXPORT, neon);
#endif
