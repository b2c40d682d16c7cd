/* Element-wise loops and the dot product on NEON, in either execution state.
 *
 * Without half arithmetic the lanes go through float, which is exact for one add or multiply
 * (24 >= 2 * 11 + 2 bits) but not for a fused pair. AArch32 flushes float subnormals, and none
 * arises: every value here is a multiple of 2^-48.
 *
 * Each loop takes several vectors at a time, then single ones, then the lanes that are left.
 */
#include "vector_neon.h"

/* Where a vector takes one instruction, those of the loop itself are a large share. */
#if LK_HAS_FP16 && defined __aarch64__
enum { UNROLL = 8, STEP = UNROLL * LANES };
#else
enum { UNROLL = 4, STEP = UNROLL * LANES };
#endif

/* For a loop of a few turns, which Clang would unroll for more. */
#define ROLLED _Pragma("GCC unroll 1")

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

LK_INLINE halves apply(enum half_op op, halves a, halves b, lk_f16 k)
{
    return op == ADD     ? vaddq_f16(a, b)
           : op == SUB   ? vsubq_f16(a, b)
           : op == MUL   ? vmulq_f16(a, b)
           : op == SCALE ? vmulq_n_f16(a, k)
                         : vfmaq_f16(a, b, vdupq_n_f16(k));
}

#else

LK_INLINE float32x4_t apply_wide(enum half_op op, float32x4_t a, float32x4_t b, float k)
{
    return op == ADD   ? vaddq_f32(a, b)
           : op == SUB ? vsubq_f32(a, b)
           : op == MUL ? vmulq_f32(a, b)
                       : vmulq_n_f32(a, k);
}

LK_INLINE halves apply(enum half_op op, halves a, halves b, lk_f16 k)
{
    float16x4_t low = vcvt_f16_f32(apply_wide(op, widen_low(a), widen_low(b), k));
    float32x4_t high = apply_wide(op, widen_high(a), widen_high(b), k);

#ifdef __aarch64__
    return (halves)vcvt_high_f16_f32(low, high);
#else
    return vcombine_u16((uint16x4_t)low, (uint16x4_t)vcvt_f16_f32(high));
#endif
}

#endif

LK_INLINE halves apply_next(enum half_op op, const lk_f16 **a, const lk_f16 **b, lk_f16 k)
{
    const halves x = load_next(a);

    return apply(op, x, op == SCALE ? x : load_next(b), k);
}

LK_INLINE void map(enum half_op op, lk_f16 *dst, const lk_f16 *a, const lk_f16 *b, size_t n,
                   lk_f16 k)
{
    for (size_t steps = n / STEP; steps > 0; steps--) {
        halves v[UNROLL];

        /* Loads come first, because the compiler cannot move one past a store. */
        UNROLLED
        for (size_t j = 0; j < UNROLL; j++)
            v[j] = apply_next(op, &a, &b, k);
        UNROLLED
        for (size_t j = 0; j < UNROLL; j++)
            store_next(&dst, v[j]);
    }
    ROLLED
    for (n %= STEP; n >= LANES; n -= LANES)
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

#if LK_HAS_FP16
void lk_axpy_f16_neon(lk_f16 *y, const lk_f16 *x, size_t n, lk_f16 k)
{
    map(AXPY, y, y, x, n, k);
}
#endif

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
LK_HALF_UNFUSED(LK_EXPORT, neon);
#if LK_HAS_FP16
LK_EXPORT(lk_axpy_f16, neon);
#endif
#endif
