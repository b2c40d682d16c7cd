#include "x264.h"

#define DEFINE_WEIGHT(W)                                                                       \
    void x264_weight_##W##_ref(uint8_t *dst, intptr_t dst_stride, const uint8_t *src,          \
                               intptr_t src_stride, const struct x264_weights *w, int height)  \
    {                                                                                          \
        for (int y = 0; y < height; y++)                                                       \
            for (int x = 0; x < W; x++)                                                        \
                dst[y * dst_stride + x] =                                                      \
                    h264_weight(src[y * src_stride + x], w->log2_denom, w->weight, w->offset); \
    }
X264_WIDTHS(DEFINE_WEIGHT)

#define DEFINE_SAD(W, H)                                                                      \
    int x264_sad_##W##x##H##_ref(const uint8_t *cur, intptr_t cur_stride, const uint8_t *ref, \
                                 intptr_t ref_stride)                                         \
    {                                                                                         \
        return block_sad(cur, cur_stride, ref, ref_stride, W, H);                             \
    }
H264_PARTITIONS(DEFINE_SAD)
DEFINE_SAD(4, 16)

#define DEFINE_MULTIPLE_SADS(W, H)                                                                 \
    void x264_sad_x3_##W##x##H##_ref(const uint8_t *cur, const uint8_t *ref0, const uint8_t *ref1, \
                                     const uint8_t *ref2, intptr_t ref_stride, int *sad)           \
    {                                                                                              \
        sad[0] = block_sad(cur, X264_CUR_STRIDE, ref0, ref_stride, W, H);                          \
        sad[1] = block_sad(cur, X264_CUR_STRIDE, ref1, ref_stride, W, H);                          \
        sad[2] = block_sad(cur, X264_CUR_STRIDE, ref2, ref_stride, W, H);                          \
    }                                                                                              \
                                                                                                   \
    void x264_sad_x4_##W##x##H##_ref(const uint8_t *cur, const uint8_t *ref0, const uint8_t *ref1, \
                                     const uint8_t *ref2, const uint8_t *ref3,                     \
                                     intptr_t ref_stride, int *sad)                                \
    {                                                                                              \
        x264_sad_x3_##W##x##H##_ref(cur, ref0, ref1, ref2, ref_stride, sad);                       \
        sad[3] = block_sad(cur, X264_CUR_STRIDE, ref3, ref_stride, W, H);                          \
    }
H264_PARTITIONS(DEFINE_MULTIPLE_SADS)

int x264_vsad_ref(const uint8_t *src, intptr_t stride, int height)
{
    return block_sad(src, stride, src + stride, stride, 16, height - 1);
}
