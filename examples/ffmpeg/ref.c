#include "ffmpeg.h"

#define DEFINE_WIDTH(W)                                                                        \
    void ffmpeg_weight_##W##_ref(uint8_t *block, ptrdiff_t stride, int height, int log2_denom, \
                                 int weight, int offset)                                       \
    {                                                                                          \
        for (int y = 0; y < height; y++) {                                                     \
            uint8_t *row = block + y * stride;                                                 \
            for (int x = 0; x < W; x++)                                                        \
                row[x] = h264_weight(row[x], log2_denom, weight, offset);                      \
        }                                                                                      \
    }                                                                                          \
                                                                                               \
    void ffmpeg_biweight_##W##_ref(uint8_t *block0, const uint8_t *block1, ptrdiff_t stride,   \
                                   int height, int log2_denom, int weight0, int weight1,       \
                                   int offset_sum)                                             \
    {                                                                                          \
        for (int y = 0; y < height; y++) {                                                     \
            uint8_t *row0 = block0 + y * stride;                                               \
            const uint8_t *row1 = block1 + y * stride;                                         \
            for (int x = 0; x < W; x++)                                                        \
                row0[x] =                                                                      \
                    h264_biweight(row0[x], row1[x], log2_denom, weight0, weight1, offset_sum); \
        }                                                                                      \
    }
FFMPEG_WIDTHS(DEFINE_WIDTH)

int ffmpeg_sad_16_ref(void *context, const uint8_t *cur, const uint8_t *ref, ptrdiff_t stride,
                      int height)
{
    (void)context;
    return block_sad(cur, stride, ref, stride, 16, height);
}

int ffmpeg_sad_xy2_16_ref(void *context, const uint8_t *cur, const uint8_t *ref, ptrdiff_t stride,
                          int height)
{
    (void)context;
    int sad = 0;
    for (int y = 0; y < height; y++) {
        const uint8_t *above = ref + y * stride, *below = above + stride;
        for (int x = 0; x < 16; x++) {
            int mean = (above[x] + above[x + 1] + below[x] + below[x + 1] + 2) >> 2;
            sad += abs(cur[y * stride + x] - mean);
        }
    }
    return sad;
}
