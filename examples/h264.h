/* What H.264 says of weighted prediction on 8-bit samples, for both projects' specs. */
#ifndef EXAMPLES_H264_H
#define EXAMPLES_H264_H

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#define H264_PARTITIONS(X) X(16, 16) X(16, 8) X(8, 16) X(8, 8) X(8, 4) X(4, 8) X(4, 4)

/* A stream codes weights up to 127. One that it leaves out is 1 << log2_denom. */
static inline int h264_max_weight(int log2_denom)
{
    return log2_denom == 7 ? 128 : 127;
}

static inline uint8_t h264_clip(int value)
{
    return (uint8_t)(value < 0 ? 0 : value > 255 ? 255 : value);
}

static inline uint8_t h264_weight(int sample, int log2_denom, int weight, int offset)
{
    int half = (1 << log2_denom) >> 1;
    return h264_clip(((sample * weight + half) >> log2_denom) + offset);
}

static inline uint8_t h264_biweight(int sample0, int sample1, int log2_denom, int weight0,
                                    int weight1, int offset_sum)
{
    int sum = sample0 * weight0 + sample1 * weight1 + (1 << log2_denom);
    return h264_clip((sum >> (log2_denom + 1)) + ((offset_sum + 1) >> 1));
}

static inline int block_sad(const uint8_t *a, ptrdiff_t a_stride, const uint8_t *b,
                            ptrdiff_t b_stride, int width, int height)
{
    int sad = 0;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            sad += abs(a[y * a_stride + x] - b[y * b_stride + x]);
    return sad;
}

#endif
