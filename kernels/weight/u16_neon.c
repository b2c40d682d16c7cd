/* Weighting of 8- to 14-bit samples, for AArch64 and AArch32 NEON. u16.h has the arithmetic. */
#include <arm_neon.h>

#include "u16.h"

struct factors {
    int16x8_t gain0, gain1, shift;
    int32x4_t offset;
    uint16x8_t lift, drop, max;
};

#include "tiles_neon.h"

LK_INLINE struct factors broadcast(struct u16_factors f)
{
    return (struct factors){
        .gain0 = vdupq_n_s16(f.gain0),
        .gain1 = vdupq_n_s16(f.gain1),
        .shift = vdupq_n_s16((int16_t)f.shift),
        .offset = vdupq_n_s32(f.offset),
        .lift = vdupq_n_u16(f.lift),
        .drop = vdupq_n_u16(f.drop),
        .max = vdupq_n_u16(f.max),
    };
}

LK_INLINE uint16x4_t narrow(int form, const struct factors *f, int32x4_t sum)
{
    /* This never saturates, but a plain add becomes a copy and a slower multiply-add. */
    sum = vqaddq_s32(sum, f->offset);
    return form == BOTH ? vqrshrun_n_s32(sum, 8) : vqrshrun_n_s32(sum, 7);
}

LK_INLINE uint16x4_t weigh_low(int form, const struct factors *f, int16x4_t a, int16x4_t b)
{
    int32x4_t sum = vmull_s16(a, vget_low_s16(f->gain0));
    return narrow(form, f, form == BOTH ? vmlal_s16(sum, b, vget_low_s16(f->gain1)) : sum);
}

LK_INLINE uint16x4_t weigh_high(int form, const struct factors *f, int16x8_t a, int16x8_t b)
{
    int32x4_t sum = vmull_high_s16(a, f->gain0);
    return narrow(form, f, form == BOTH ? vmlal_high_s16(sum, b, f->gain1) : sum);
}

LK_INLINE uint16x8_t weigh(int form, const struct factors *f, int16x8_t a, int16x8_t b)
{
    if (form == SHORT) {
        int16x8_t x = vqrdmulhq_s16(vshlq_s16(a, f->shift), f->gain0);
        return vqsubq_u16(vqaddq_u16(vreinterpretq_u16_s16(x), f->lift), f->drop);
    }
    uint16x4_t low = weigh_low(form, f, vget_low_s16(a), vget_low_s16(b));
    return vminq_u16(vcombine_u16(low, weigh_high(form, f, a, b)), f->max);
}

LK_INLINE uint8x8_t predict8(int form, const struct factors *f, uint8x8_t a, uint8x8_t b)
{
    uint16x4_t x = weigh_low(form, f, vreinterpret_s16_u8(a), vreinterpret_s16_u8(b));
    return vreinterpret_u8_u16(vmin_u16(x, vget_low_u16(f->max)));
}

LK_INLINE uint8x16_t predict16(int form, const struct factors *f, uint8x16_t a, uint8x16_t b)
{
    uint16x8_t x = weigh(form, f, vreinterpretq_s16_u8(a), vreinterpretq_s16_u8(b));
    if (form == BOTH)
        FINISH_ROW(x);
    return vreinterpretq_u8_u16(x);
}

void lk_weight_u16_neon(uint16_t *dst, ptrdiff_t dst_stride, const uint16_t *src,
                        ptrdiff_t src_stride, int width, int height, const lk_weight *wp,
                        int bit_depth)
{
    struct planes p = ONE_SOURCE;
    if (fits_short(wp, bit_depth))
        body(SHORT, broadcast(short_factors(wp, bit_depth)), p, 2 * width, height);
    else
        body(LONG, broadcast(long_factors(wp, bit_depth)), p, 2 * width, height);
    if (width & 7)
        edge(LONG, broadcast(long_factors(wp, bit_depth)), p, 2 * width, height, 2);
}

void lk_biweight_u16_neon(uint16_t *dst, ptrdiff_t dst_stride, const uint16_t *src0,
                          ptrdiff_t stride0, const uint16_t *src1, ptrdiff_t stride1, int width,
                          int height, const lk_biweight *wp, int bit_depth)
{
    struct planes p = TWO_SOURCES;
    struct factors f = broadcast(both_factors(wp, bit_depth));
    body(BOTH, f, p, 2 * width, height);
    edge(BOTH, f, p, 2 * width, height, 2);
}

/* Adds neighbouring columns of `left` and `right` twice over, for four blocks' sums. */
LK_INLINE uint32x4_t sum_blocks(uint16x8_t left, uint16x8_t right)
{
    uint32x4_t l = vpaddlq_u16(left), r = vpaddlq_u16(right);
#ifdef __aarch64__
    return vpaddq_u32(l, r);
#else
    return vcombine_u32(vpadd_u32(vget_low_u32(l), vget_high_u32(l)),
                        vpadd_u32(vget_low_u32(r), vget_high_u32(r)));
#endif
}

LK_INLINE void weighted_sad(int form, struct factors f, uint32_t *sad, const uint16_t *cur,
                            ptrdiff_t cur_stride, const uint16_t *ref, ptrdiff_t ref_stride)
{
    for (int block = 0; block < 16; block += 4) {
        uint16x8_t columns[2]; /* four differences of 14 bits fit */
        UNROLL
        for (int y = 0; y < 4; y++, cur += cur_stride, ref += ref_stride) {
            UNROLL
            for (ptrdiff_t i = 0; i < 2; i++) {
                int16x8_t r = vreinterpretq_s16_u16(vld1q_u16(ref + 8 * i));
                uint16x8_t c = vld1q_u16(cur + 8 * i), p = weigh(form, &f, r, r);
                columns[i] = y ? vabaq_u16(columns[i], c, p) : vabdq_u16(c, p);
            }
        }
        vst1q_u32(sad + block, sum_blocks(columns[0], columns[1]));
    }
}

void lk_weighted_sad_u16_neon(uint32_t sad[16], const uint16_t *cur, ptrdiff_t cur_stride,
                              const uint16_t *ref, ptrdiff_t ref_stride, const lk_weight *wp,
                              int bit_depth)
{
    if (fits_short(wp, bit_depth))
        weighted_sad(SHORT, broadcast(short_factors(wp, bit_depth)), sad, cur, cur_stride, ref,
                     ref_stride);
    else
        weighted_sad(LONG, broadcast(long_factors(wp, bit_depth)), sad, cur, cur_stride, ref,
                     ref_stride);
}

LK_EXPORT(lk_weighted_sad_u16, neon);
#if !LK_HAS_SVE2
LK_EXPORT(lk_weight_u16, neon);
LK_EXPORT(lk_biweight_u16, neon);
#endif
