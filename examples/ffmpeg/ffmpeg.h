/* Functions inside libavcodec 5.1, which has no public header for them, and our references. */
#ifndef EXAMPLES_FFMPEG_H
#define EXAMPLES_FFMPEG_H

#include "../h264.h"

/* Both work in place on their first argument. */
typedef void ffmpeg_weight(uint8_t *block, ptrdiff_t stride, int height, int log2_denom, int weight,
                           int offset);
typedef void ffmpeg_biweight(uint8_t *block0, const uint8_t *block1, ptrdiff_t stride, int height,
                             int log2_denom, int weight0, int weight1, int offset_sum);

#define FFMPEG_WIDTHS(X) X(16) X(8) X(4)

#define DECLARE_WIDTH(W)                                                     \
    ffmpeg_weight ffmpeg_weight_##W##_ref, ff_weight_h264_pixels_##W##_neon; \
    ffmpeg_biweight ffmpeg_biweight_##W##_ref, ff_biweight_h264_pixels_##W##_neon;
FFMPEG_WIDTHS(DECLARE_WIDTH)

/* 16 samples wide, and AArch64 only. The context is not used. `xy2` first moves `ref` right and
 * down by half a sample. */
typedef int ffmpeg_sad(void *context, const uint8_t *cur, const uint8_t *ref, ptrdiff_t stride,
                       int height);
ffmpeg_sad ffmpeg_sad_16_ref, ff_pix_abs16_neon;
ffmpeg_sad ffmpeg_sad_xy2_16_ref, ff_pix_abs16_xy2_neon;

#endif
