/* Element-wise loops and the dot product on MVE, which must include floating point.
 *
 * Each is a loop of whole vectors and one predicated tail: GCC 12 makes no tail-predicated loops,
 * and this shape costs Clang next to nothing. MVE flushes float subnormals, and none arises: every
 * value in the dot product is a multiple of 2^-48.
 */
#include "vector_mve.h"

LK_INLINE float16x8_t apply(enum half_op op, float16x8_t a, float16x8_t b, lk_f16 k)
{
    return op == ADD     ? vaddq_f16(a, b)
           : op == SUB   ? vsubq_f16(a, b)
           : op == MUL   ? vmulq_f16(a, b)
           : op == SCALE ? vmulq_n_f16(a, k)
                         : vfmaq_n_f16(a, b, k);
}

LK_INLINE void map(enum half_op op, lk_f16 *dst, const lk_f16 *a, const lk_f16 *b, size_t n,
                   lk_f16 k)
{
    for (size_t i = n / LANES; i; i--, dst += LANES, a += LANES, b += LANES)
        store(dst, apply(op, load(a), load(b), k));
    n %= LANES;
    if (n)
        store_part(dst, apply(op, load_part(a, n), load_part(b, n), k), n);
}

void lk_add_f16_mve(lk_f16 *dst, const lk_f16 *a, const lk_f16 *b, size_t n)
{
    map(ADD, dst, a, b, n, 0);
}

void lk_sub_f16_mve(lk_f16 *dst, const lk_f16 *a, const lk_f16 *b, size_t n)
{
    map(SUB, dst, a, b, n, 0);
}

void lk_mul_f16_mve(lk_f16 *dst, const lk_f16 *a, const lk_f16 *b, size_t n)
{
    map(MUL, dst, a, b, n, 0);
}

void lk_scale_f16_mve(lk_f16 *dst, const lk_f16 *src, size_t n, lk_f16 k)
{
    map(SCALE, dst, src, src, n, k);
}

void lk_axpy_f16_mve(lk_f16 *y, const lk_f16 *x, size_t n, lk_f16 k)
{
    map(AXPY, y, y, x, n, k);
}

#ifdef __clang__
#define widen_even vcvtbq_f32_f16
#define widen_odd vcvttq_f32_f16
#else

/* GNU as 2.40 doubles both register numbers of VCVTB and VCVTT, so they are encoded here. The
 * symbols .Lnumber_q0 to .Lnumber_q7 turn a register's name into its number. */
#define VCVT(opcode)                                                     \
    ".irp n, 0, 1, 2, 3, 4, 5, 6, 7; .set .Lnumber_q\\n, \\n; .endr\n\t" \
    ".inst.w " #opcode " | .Lnumber_%q0 << 13 | .Lnumber_%q1 << 1"

LK_INLINE float32x4_t widen_even(float16x8_t v)
{
    float32x4_t wide;

    __asm__(VCVT(0xfe3f0e01) : "=w"(wide) : "w"(v)); /* vcvtb.f32.f16 */
    return wide;
}

LK_INLINE float32x4_t widen_odd(float16x8_t v)
{
    float32x4_t wide;

    __asm__(VCVT(0xfe3f1e01) : "=w"(wide) : "w"(v)); /* vcvtt.f32.f16 */
    return wide;
}

#endif

LK_INLINE float32x4_t accumulate(float32x4_t sum, float16x8_t a, float16x8_t b)
{
    sum = vfmaq_f32(sum, widen_even(a), widen_even(b));
    return vfmaq_f32(sum, widen_odd(a), widen_odd(b));
}

/* A product of halves is exact in float, so only the n - 1 additions of nonzero terms round, and
 * in any order the error is at most (n - 1) * 2^-24 * (sum of |a[i] * b[i]|). */
float lk_dot_f16_mve(const lk_f16 *a, const lk_f16 *b, size_t n)
{
    float32x4_t sum = vdupq_n_f32(0);

    for (size_t i = n / LANES; i; i--, a += LANES, b += LANES)
        sum = accumulate(sum, load(a), load(b));
    n %= LANES;
    if (n)
        sum = accumulate(sum, load_part(a, n), load_part(b, n));
    return (vgetq_lane_f32(sum, 0) + vgetq_lane_f32(sum, 1)) +
           (vgetq_lane_f32(sum, 2) + vgetq_lane_f32(sum, 3));
}

LK_HALF_LOOPS(LK_EXPORT, mve);
