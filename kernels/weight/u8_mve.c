/* Weighting of 8-bit samples, for MVE.
 *
 * VQRDMLASH multiplies by a fraction, rounds and adds a scalar, so in 16-bit lanes it applies any
 * gain and offset at once. One source takes 16 samples a step, as even and odd lanes. Two sources
 * take 8, widened by the loads: their weighted sum is within +-32640.
 */
#include <arm_mve.h>

#include "../opaque.h"
#include "weight.h"

/* Leaves the results in the even bytes of `spare`. Pass a vector that is no longer needed:
 * any other, even vuninitializedq, costs GCC a copy. */
LK_INLINE uint8x16_t scale(uint16x8_t x, int16x8_t gain, int16_t offset, uint16x8_t spare)
{
    int16x8_t y = vqrdmlashq_n_s16(vreinterpretq_s16_u16(x), gain, offset);
    return vqmovunbq_s16(vreinterpretq_u8_u16(spare), y);
}

/* A row of 4 takes 32-bit lanes, whose upper halves compute nothing of use. */
LK_INLINE uint16x8_t load_widened(const uint8_t *src, int width)
{
    return width == 4 ? vreinterpretq_u16_u32(vldrbq_u32(src)) : vldrbq_u16(src);
}

LK_INLINE void store_narrowed(uint8_t *dst, uint8x16_t x, int width)
{
    if (width == 4)
        vstrbq_u32(dst, vreinterpretq_u32_u8(x));
    else
        vstrbq_u16(dst, vreinterpretq_u16_u8(x));
}

LK_INLINE uint8x16_t weigh16(uint8x16_t p, int16x8_t gain, int16_t offset)
{
    int16x8_t odd = vreinterpretq_s16_u16(vshlltq_n_u8(p, 7));
    uint8x16_t even = scale(vshllbq_n_u8(p, 7), gain, offset, vreinterpretq_u16_u8(p));
    return vqmovuntq_s16(even, vqrdmlashq_n_s16(odd, gain, offset));
}

void lk_weight_u8_mve(uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *src, ptrdiff_t src_stride,
                      int width, int height, const lk_weight *wp)
{
    int16x8_t gain = vdupq_n_s16(gain_q8(wp));
    int16_t offset = (int16_t)wp->offset;

    for (; width >= 16; width -= 16, src += 16, dst += 16) {
        const uint8_t *s = src;
        uint8_t *d = dst;
        for (int y = height; y > 0; y--, s += src_stride, d += dst_stride)
            vstrbq_u8(d, weigh16(vldrbq_u8(s), gain, offset));
    }
    if (width > 0) {
        mve_pred16_t tail = vctp8q(width);
        for (int y = height; y > 0; y--, src += src_stride, dst += dst_stride)
            vstrbq_p_u8(dst, weigh16(vldrbq_z_u8(src, tail), gain, offset), tail);
    }
}
LK_EXPORT(lk_weight_u8, mve);

LK_INLINE void weight_partition(uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *src,
                                ptrdiff_t src_stride, int width, int height, const lk_weight *wp)
{
    int16x8_t gain = vdupq_n_s16(gain_q8(wp));
    int16_t offset = (int16_t)wp->offset;

    for (int y = 0; y < height; y++, src += src_stride, dst += dst_stride) {
        if (width == 16) {
            vstrbq_u8(dst, weigh16(vldrbq_u8(src), gain, offset));
        } else {
            uint16x8_t p = load_widened(src, width);
            store_narrowed(dst, scale(vshlq_n_u16(p, 7), gain, offset, p), width);
        }
    }
}

struct bifactors {
    int16x8_t reciprocal; /* of the denominator, 2^(d + 1), with 15 fractional bits */
    int16_t weight0, weight1, offset;
};

LK_INLINE struct bifactors prepare(const lk_biweight *wp)
{
    return (struct bifactors){
        .reciprocal = vdupq_n_s16((int16_t)(16384 >> wp->log2_denom)),
        .weight0 = (int16_t)wp->weight0,
        .weight1 = (int16_t)wp->weight1,
        .offset = (int16_t)biweight_offset(wp, 8),
    };
}

/* The first product is apart, so that it can overlap the second load. */
LK_INLINE int16x8_t first_product(const struct bifactors *f, uint16x8_t a)
{
    int16x8_t product = vmulq_n_s16(vreinterpretq_s16_u16(a), f->weight0);
    IN_ORDER(product);
    return product;
}

LK_INLINE uint8x16_t biweigh(const struct bifactors *f, int16x8_t first, uint16x8_t b)
{
    int16x8_t sum = vmlaq_n_s16(first, vreinterpretq_s16_u16(b), f->weight1);
    return scale(vreinterpretq_u16_s16(sum), f->reciprocal, f->offset, b);
}

/* A column of 4 or 8 samples. */
LK_INLINE void biweight_strip(const struct bifactors *f, uint8_t *dst, ptrdiff_t dst_stride,
                              const uint8_t *src0, ptrdiff_t stride0, const uint8_t *src1,
                              ptrdiff_t stride1, int width, int height)
{
    for (int y = height; y > 0; y--, src0 += stride0, src1 += stride1, dst += dst_stride) {
        int n = width < 8 ? width : 8;
        UNROLL
        for (int x = 0; x < width; x += n) {
            int16x8_t first = first_product(f, load_widened(src0 + x, n));
            store_narrowed(dst + x, biweigh(f, first, load_widened(src1 + x, n)), n);
        }
    }
}

void lk_biweight_u8_mve(uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *src0, ptrdiff_t stride0,
                        const uint8_t *src1, ptrdiff_t stride1, int width, int height,
                        const lk_biweight *wp)
{
    struct bifactors f = prepare(wp);

    for (; width >= 8; width -= 8, src0 += 8, src1 += 8, dst += 8)
        biweight_strip(&f, dst, dst_stride, src0, stride0, src1, stride1, 8, height);
    if (width > 0) {
        mve_pred16_t tail = vctp16q(width);
        for (int y = height; y > 0; y--, src0 += stride0, src1 += stride1, dst += dst_stride) {
            int16x8_t first = first_product(&f, vldrbq_z_u16(src0, tail));
            uint8x16_t x = biweigh(&f, first, vldrbq_z_u16(src1, tail));
            vstrbq_p_u16(dst, vreinterpretq_u16_u8(x), tail);
        }
    }
}
LK_EXPORT(lk_biweight_u8, mve);

#define DEFINE_PARTITION(W, H)                                                                     \
    void lk_weight_##W##x##H##_u8_mve(uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *src,      \
                                      ptrdiff_t src_stride, const lk_weight *wp)                   \
    {                                                                                              \
        weight_partition(dst, dst_stride, src, src_stride, W, H, wp);                              \
    }                                                                                              \
    void lk_biweight_##W##x##H##_u8_mve(uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *src0,   \
                                        ptrdiff_t stride0, const uint8_t *src1, ptrdiff_t stride1, \
                                        const lk_biweight *wp)                                     \
    {                                                                                              \
        struct bifactors f = prepare(wp);                                                          \
        biweight_strip(&f, dst, dst_stride, src0, stride0, src1, stride1, W, H);                   \
    }                                                                                              \
    LK_EXPORT(lk_weight_##W##x##H##_u8, mve);                                                      \
    LK_EXPORT(lk_biweight_##W##x##H##_u8, mve);
LK_PARTITIONS(DEFINE_PARTITION)
