/* Weighting of 8- to 14-bit samples, for MVE. u16.h has the arithmetic.
 *
 * A block goes in strips one vector wide, so only the last needs a predicate.
 */
#include <arm_mve.h>

#include "../opaque.h"
#include "u16.h"

LK_INLINE uint16x8_t weigh(int form, const struct u16_factors *f, uint16x8_t p0, uint16x8_t p1)
{
    int16x8_t a = vreinterpretq_s16_u16(p0), b = vreinterpretq_s16_u16(p1);
    if (form == SHORT) {
        int16x8_t x = vqrdmulhq_n_s16(vshlq_r_s16(a, f->shift), f->gain0);
        return vqsubq_n_u16(vqaddq_n_u16(vreinterpretq_u16_s16(x), f->lift), f->drop);
    }

    int16x8_t gain0 = vdupq_n_s16(f->gain0), gain1 = vdupq_n_s16(f->gain1);
    int32x4_t even = vaddq_n_s32(vmullbq_int_s16(a, gain0), f->offset);
    IN_ORDER(even);
    int32x4_t odd = vaddq_n_s32(vmulltq_int_s16(a, gain0), f->offset);
    uint16x8_t x; /* narrowed into p0, which is now unused: any other vector costs GCC a copy */
    if (form == BOTH) {
        IN_ORDER(odd);
        even = vaddq_s32(even, vmullbq_int_s16(b, gain1));
        IN_ORDER(even);
        odd = vaddq_s32(odd, vmulltq_int_s16(b, gain1));
        x = vqrshruntq_n_s32(vqrshrunbq_n_s32(p0, even, 8), odd, 8);
    } else {
        x = vqrshruntq_n_s32(vqrshrunbq_n_s32(p0, even, 7), odd, 7);
    }
    return vminq_u16(x, vdupq_n_u16(f->max));
}

/* With one source, the callers name it twice and the second load vanishes. */
LK_INLINE void predict(int form, struct u16_factors f, uint16_t *dst, ptrdiff_t dst_stride,
                       const uint16_t *src0, ptrdiff_t stride0, const uint16_t *src1,
                       ptrdiff_t stride1, int width, int height)
{
    for (; width >= 8; width -= 8, src0 += 8, src1 += 8, dst += 8) {
        const uint16_t *s0 = src0, *s1 = src1;
        uint16_t *d = dst;
        for (int y = height; y > 0; y--, s0 += stride0, s1 += stride1, d += dst_stride)
            vstrhq_u16(d, weigh(form, &f, vldrhq_u16(s0), vldrhq_u16(s1)));
    }
    if (width > 0) {
        mve_pred16_t tail = vctp16q(width);
        for (int y = height; y > 0; y--, src0 += stride0, src1 += stride1, dst += dst_stride)
            vstrhq_p_u16(dst, weigh(form, &f, vldrhq_z_u16(src0, tail), vldrhq_z_u16(src1, tail)),
                         tail);
    }
}

void lk_weight_u16_mve(uint16_t *dst, ptrdiff_t dst_stride, const uint16_t *src,
                       ptrdiff_t src_stride, int width, int height, const lk_weight *wp,
                       int bit_depth)
{
    if (fits_short(wp, bit_depth))
        predict(SHORT, short_factors(wp, bit_depth), dst, dst_stride, src, src_stride, src,
                src_stride, width, height);
    else
        predict(LONG, long_factors(wp, bit_depth), dst, dst_stride, src, src_stride, src,
                src_stride, width, height);
}

void lk_biweight_u16_mve(uint16_t *dst, ptrdiff_t dst_stride, const uint16_t *src0,
                         ptrdiff_t stride0, const uint16_t *src1, ptrdiff_t stride1, int width,
                         int height, const lk_biweight *wp, int bit_depth)
{
    predict(BOTH, both_factors(wp, bit_depth), dst, dst_stride, src0, stride0, src1, stride1, width,
            height);
}

LK_INLINE void weighted_sad(int form, struct u16_factors f, uint32_t *sad, const uint16_t *cur,
                            ptrdiff_t cur_stride, const uint16_t *ref, ptrdiff_t ref_stride)
{
    for (int block = 0; block < 16; block += 4) {
        uint16x8_t columns[2]; /* four differences of 14 bits fit */
        UNROLL
        for (int y = 0; y < 4; y++, cur += cur_stride, ref += ref_stride) {
            UNROLL
            for (ptrdiff_t i = 0; i < 2; i++) {
                uint16x8_t r = vldrhq_u16(ref + 8 * i);
                uint16x8_t distance = vabdq_u16(vldrhq_u16(cur + 8 * i), weigh(form, &f, r, r));
                columns[i] = y ? vaddq_u16(columns[i], distance) : distance;
                IN_ORDER(columns[i]);
            }
            OPAQUE_TO_GCC(cur);
            OPAQUE_TO_GCC(ref);
        }
        UNROLL
        for (int i = 0; i < 2; i++) {
            /* GCC 12 turns the constant predicate 0x00ff into all ones. */
            uint32_t left = vaddvq_p_u16(columns[i], vctp16q(4));
            sad[block + 2 * i] = left;
            sad[block + 2 * i + 1] = vaddvq_u16(columns[i]) - left;
        }
    }
}

void lk_weighted_sad_u16_mve(uint32_t sad[16], const uint16_t *cur, ptrdiff_t cur_stride,
                             const uint16_t *ref, ptrdiff_t ref_stride, const lk_weight *wp,
                             int bit_depth)
{
    if (fits_short(wp, bit_depth))
        weighted_sad(SHORT, short_factors(wp, bit_depth), sad, cur, cur_stride, ref, ref_stride);
    else
        weighted_sad(LONG, long_factors(wp, bit_depth), sad, cur, cur_stride, ref, ref_stride);
}

LK_EXPORT(lk_weight_u16, mve);
LK_EXPORT(lk_biweight_u16, mve);
LK_EXPORT(lk_weighted_sad_u16, mve);
