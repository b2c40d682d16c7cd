/* lanekernels: exact SIMD kernels for NEON, MVE and SVE2.
 *
 * Every kernel takes any element-aligned address and any length from 0. Strides are in elements
 * and may be negative. No kernel allocates, keeps global state or touches a byte outside its
 * buffers. An element-wise kernel may run in place, if its output is as wide as its inputs.
 */
#ifndef LANEKERNELS_H
#define LANEKERNELS_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* X(width, height) for each H.264 partition. */
#define LK_PARTITIONS(X) X(16, 16) X(16, 8) X(8, 16) X(8, 8) X(8, 4) X(4, 8) X(4, 4)

/* X(suffix, element, unsigned element, unsigned element of twice the width). */
#define LK_INTEGER_TYPES(X)              \
    X(s8, int8_t, uint8_t, uint16_t)     \
    X(u8, uint8_t, uint8_t, uint16_t)    \
    X(s16, int16_t, uint16_t, uint32_t)  \
    X(u16, uint16_t, uint16_t, uint32_t) \
    X(s32, int32_t, uint32_t, uint64_t)  \
    X(u32, uint32_t, uint32_t, uint64_t)

/* H.264 weighted luma prediction. Exact for log2_denom 0..7, weights -128..128, offsets -128..127,
 * -128 <= weight0 + weight1 <= (log2_denom == 7 ? 127 : 128), and bit_depth 8..14. */

typedef struct {
    int log2_denom, weight, offset;
} lk_weight;

typedef struct {
    int log2_denom, weight0, weight1, offset0, offset1;
} lk_biweight;

void lk_weight_u8(uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *src, ptrdiff_t src_stride,
                  int width, int height, const lk_weight *wp);
void lk_weight_u16(uint16_t *dst, ptrdiff_t dst_stride, const uint16_t *src, ptrdiff_t src_stride,
                   int width, int height, const lk_weight *wp, int bit_depth);
void lk_biweight_u8(uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *src0, ptrdiff_t stride0,
                    const uint8_t *src1, ptrdiff_t stride1, int width, int height,
                    const lk_biweight *wp);
void lk_biweight_u16(uint16_t *dst, ptrdiff_t dst_stride, const uint16_t *src0, ptrdiff_t stride0,
                     const uint16_t *src1, ptrdiff_t stride1, int width, int height,
                     const lk_biweight *wp, int bit_depth);

/* lk_weight_16x16_u8, lk_biweight_16x16_u8 and so on. */
#define LK_DECLARE(W, H)                                                                       \
    void lk_weight_##W##x##H##_u8(uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *src,      \
                                  ptrdiff_t src_stride, const lk_weight *wp);                  \
    void lk_biweight_##W##x##H##_u8(uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *src0,   \
                                    ptrdiff_t stride0, const uint8_t *src1, ptrdiff_t stride1, \
                                    const lk_biweight *wp);
LK_PARTITIONS(LK_DECLARE)
#undef LK_DECLARE

/* Weights 16x16 samples of `ref`, and sums their distances from `cur` per 4x4 block, in raster
 * order. */
void lk_weighted_sad_u16(uint32_t sad[16], const uint16_t *cur, ptrdiff_t cur_stride,
                         const uint16_t *ref, ptrdiff_t ref_stride, const lk_weight *wp,
                         int bit_depth);

/* Half-float sample loops. Rounding is to nearest even, with subnormals. They are declared, and
 * LK_HAS_F16 is 1, where the compiler has an IEEE half type: for 32-bit Arm, GCC may need
 * -mfp16-format=ieee. */

#if defined __ARM_FP16_FORMAT_IEEE && defined __cplusplus && !defined __clang__
#define LK_HAS_F16 1
typedef __fp16 lk_f16; /* for G++, which may lack _Float16: the same bits and calling convention */
#elif defined __FLT16_MAX__
#define LK_HAS_F16 1
__extension__ typedef _Float16 lk_f16;
#else
#define LK_HAS_F16 0
#endif

#if LK_HAS_F16

/* The elements of `state`, which the caller zeroes to start a signal. */
#define LK_FIR_STATE_LEN(taps) (2 * (taps) + 80)

/* dst[i] = sum of coeffs[k] * x[i - k], where x is the whole signal, over all calls. It starts with
 * the last coefficient's product, then does a fused multiply-add for each of the others, all
 * rounded to half. Needs taps >= 1, the same for the whole signal. `dst` must not overlap `src`. */
void lk_fir_f16(lk_f16 *dst, const lk_f16 *src, size_t n, const lk_f16 *coeffs, size_t taps,
                lk_f16 *state);

void lk_add_f16(lk_f16 *dst, const lk_f16 *a, const lk_f16 *b, size_t n);
void lk_sub_f16(lk_f16 *dst, const lk_f16 *a, const lk_f16 *b, size_t n);
void lk_mul_f16(lk_f16 *dst, const lk_f16 *a, const lk_f16 *b, size_t n);
void lk_scale_f16(lk_f16 *dst, const lk_f16 *src, size_t n, lk_f16 k);
void lk_axpy_f16(lk_f16 *y, const lk_f16 *x, size_t n, lk_f16 k); /* y += k * x, fused */

/* Adds the exact products in float, in an order that depends on the target. For finite input the
 * error is at most (n - 1) * 2^-24 * (sum of |a[i] * b[i]|). */
float lk_dot_f16(const lk_f16 *a, const lk_f16 *b, size_t n);

#endif

/* Absolute differences: abd stores |a - b|, aba adds it and wraps, and the `l` forms widen.
 * lk_abd_s8, lk_abal_u32 and so on. */
#define LK_DECLARE(suffix, T, U, UU)                                  \
    void lk_abd_##suffix(U *dst, const T *a, const T *b, size_t n);   \
    void lk_abdl_##suffix(UU *dst, const T *a, const T *b, size_t n); \
    void lk_aba_##suffix(U *acc, const T *a, const T *b, size_t n);   \
    void lk_abal_##suffix(UU *acc, const T *a, const T *b, size_t n);
LK_INTEGER_TYPES(LK_DECLARE)
#undef LK_DECLARE

/* Sums of absolute differences, exact at any size. */
uint64_t lk_sad_u8(const uint8_t *a, ptrdiff_t a_stride, const uint8_t *b, ptrdiff_t b_stride,
                   int width, int height);
uint64_t lk_sad_u16(const uint16_t *a, ptrdiff_t a_stride, const uint16_t *b, ptrdiff_t b_stride,
                    int width, int height);

/* lk_sad_16x16_u8, lk_sad_x4_16x16_u8 and so on. */
#define LK_DECLARE(W, H)                                                                     \
    uint32_t lk_sad_##W##x##H##_u8(const uint8_t *a, ptrdiff_t a_stride, const uint8_t *b,   \
                                   ptrdiff_t b_stride);                                      \
    void lk_sad_x4_##W##x##H##_u8(uint32_t sad[4], const uint8_t *cur, ptrdiff_t cur_stride, \
                                  const uint8_t *const refs[4], ptrdiff_t ref_stride);
LK_PARTITIONS(LK_DECLARE)
#undef LK_DECLARE

/* Element-wise loops. The add wraps. lk_min_s8, lk_max_u32 and so on. */
void lk_add_u8(uint8_t *dst, const uint8_t *a, const uint8_t *b, size_t n);
#define LK_DECLARE(suffix, T, U, UU)                                \
    void lk_min_##suffix(T *dst, const T *a, const T *b, size_t n); \
    void lk_max_##suffix(T *dst, const T *a, const T *b, size_t n);
LK_INTEGER_TYPES(LK_DECLARE)
#undef LK_DECLARE

#ifdef __cplusplus
}
#endif

#endif
