/* H.264 weighted sample prediction (section 8.4.2.3), a sample at a time. */
#include <stdlib.h>

#include "weight.h"

static inline int clip(int x, int bit_depth)
{
    int max = (1 << bit_depth) - 1;
    return x < 0 ? 0 : x > max ? max : x;
}

static inline int weigh(int p, lk_weight w, int bit_depth)
{
    int d = w.log2_denom;
    int round = d ? 1 << (d - 1) : 0;
    int offset = w.offset * (1 << (bit_depth - 8));
    return clip(((p * w.weight + round) >> d) + offset, bit_depth);
}

static inline int biweigh(int p0, int p1, lk_biweight w, int bit_depth)
{
    int d = w.log2_denom;
    int sum = p0 * w.weight0 + p1 * w.weight1;
    int offsets = (w.offset0 + w.offset1) * (1 << (bit_depth - 8));
    return clip(((sum + (1 << d)) >> (d + 1)) + ((offsets + 1) >> 1), bit_depth);
}

void lk_weight_u8_ref(uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *src, ptrdiff_t src_stride,
                      int width, int height, const lk_weight *wp)
{
    lk_weight w = *wp;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            dst[y * dst_stride + x] = (uint8_t)weigh(src[y * src_stride + x], w, 8);
}

void lk_weight_u16_ref(uint16_t *dst, ptrdiff_t dst_stride, const uint16_t *src,
                       ptrdiff_t src_stride, int width, int height, const lk_weight *wp,
                       int bit_depth)
{
    lk_weight w = *wp;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            dst[y * dst_stride + x] = (uint16_t)weigh(src[y * src_stride + x], w, bit_depth);
}

void lk_biweight_u8_ref(uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *src0, ptrdiff_t stride0,
                        const uint8_t *src1, ptrdiff_t stride1, int width, int height,
                        const lk_biweight *wp)
{
    lk_biweight w = *wp;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            dst[y * dst_stride + x] =
                (uint8_t)biweigh(src0[y * stride0 + x], src1[y * stride1 + x], w, 8);
}

void lk_biweight_u16_ref(uint16_t *dst, ptrdiff_t dst_stride, const uint16_t *src0,
                         ptrdiff_t stride0, const uint16_t *src1, ptrdiff_t stride1, int width,
                         int height, const lk_biweight *wp, int bit_depth)
{
    lk_biweight w = *wp;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            dst[y * dst_stride + x] =
                (uint16_t)biweigh(src0[y * stride0 + x], src1[y * stride1 + x], w, bit_depth);
}

void lk_weighted_sad_u16_ref(uint32_t sad[16], const uint16_t *cur, ptrdiff_t cur_stride,
                             const uint16_t *ref, ptrdiff_t ref_stride, const lk_weight *wp,
                             int bit_depth)
{
    lk_weight w = *wp;
    for (int block = 0; block < 16; block++) {
        int top = block / 4 * 4, left = block % 4 * 4;
        uint32_t sum = 0;
        for (int y = top; y < top + 4; y++)
            for (int x = left; x < left + 4; x++)
                sum += abs(cur[y * cur_stride + x] - weigh(ref[y * ref_stride + x], w, bit_depth));
        sad[block] = sum;
    }
}

#define DEFINE_PARTITION(W, H)                                                                     \
    void lk_weight_##W##x##H##_u8_ref(uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *src,      \
                                      ptrdiff_t src_stride, const lk_weight *wp)                   \
    {                                                                                              \
        lk_weight_u8_ref(dst, dst_stride, src, src_stride, W, H, wp);                              \
    }                                                                                              \
    void lk_biweight_##W##x##H##_u8_ref(uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *src0,   \
                                        ptrdiff_t stride0, const uint8_t *src1, ptrdiff_t stride1, \
                                        const lk_biweight *wp)                                     \
    {                                                                                              \
        lk_biweight_u8_ref(dst, dst_stride, src0, stride0, src1, stride1, W, H, wp);               \
    }
LK_PARTITIONS(DEFINE_PARTITION)

#if !LK_HAS_NEON && !LK_HAS_MVE
LK_EXPORT(lk_weight_u8, ref);
LK_EXPORT(lk_weight_u16, ref);
LK_EXPORT(lk_biweight_u8, ref);
LK_EXPORT(lk_biweight_u16, ref);
LK_EXPORT(lk_weighted_sad_u16, ref);
#define EXPORT_PARTITION(W, H)                \
    LK_EXPORT(lk_weight_##W##x##H##_u8, ref); \
    LK_EXPORT(lk_biweight_##W##x##H##_u8, ref);
LK_PARTITIONS(EXPORT_PARTITION)
#endif
