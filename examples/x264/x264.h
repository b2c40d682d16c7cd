/* Functions inside the 8-bit half of libx264 0.164, which has no public header for them, and our
 * references. */
#ifndef EXAMPLES_X264_H
#define EXAMPLES_X264_H

#include "../h264.h"

/* As much of x264's layout as its NEON code reads. */
struct x264_weights {
    _Alignas(16) int16_t offset_magnitude; /* for the `offsetadd` and `offsetsub` forms */
    int16_t unused[15];
    int32_t log2_denom, weight, offset;
};

typedef void x264_weight(uint8_t *dst, intptr_t dst_stride, const uint8_t *src, intptr_t src_stride,
                         const struct x264_weights *weights, int height);

#define X264_WIDTHS(X) X(20) X(16) X(8) X(4)

#define DECLARE_WEIGHT(W)                                                             \
    x264_weight x264_weight_##W##_ref, x264_8_mc_weight_w##W##_neon,                  \
        x264_8_mc_weight_w##W##_nodenom_neon, x264_8_mc_weight_w##W##_offsetadd_neon, \
        x264_8_mc_weight_w##W##_offsetsub_neon;
X264_WIDTHS(DECLARE_WEIGHT)

/* The forms with several references take the current block at a fixed stride. */
enum { X264_CUR_STRIDE = 16 };

typedef int x264_sad(const uint8_t *cur, intptr_t cur_stride, const uint8_t *ref,
                     intptr_t ref_stride);
typedef void x264_sad_x3(const uint8_t *cur, const uint8_t *ref0, const uint8_t *ref1,
                         const uint8_t *ref2, intptr_t ref_stride, int *sad);
typedef void x264_sad_x4(const uint8_t *cur, const uint8_t *ref0, const uint8_t *ref1,
                         const uint8_t *ref2, const uint8_t *ref3, intptr_t ref_stride, int *sad);

/* The `aligned` forms are 32-bit only, and `dual` needs a width of 8 or more. */
#define DECLARE_SAD(W, H)                                                                          \
    x264_sad x264_sad_##W##x##H##_ref, x264_8_pixel_sad_##W##x##H##_neon,                          \
        x264_8_pixel_sad_aligned_##W##x##H##_neon, x264_8_pixel_sad_aligned_##W##x##H##_neon_dual; \
    x264_sad_x3 x264_sad_x3_##W##x##H##_ref, x264_8_pixel_sad_x3_##W##x##H##_neon;                 \
    x264_sad_x4 x264_sad_x4_##W##x##H##_ref, x264_8_pixel_sad_x4_##W##x##H##_neon;
H264_PARTITIONS(DECLARE_SAD)

/* AArch64 only. */
x264_sad x264_sad_4x16_ref, x264_8_pixel_sad_4x16_neon;

/* The SAD between each row of 16 samples and the next. */
typedef int x264_vsad(const uint8_t *src, intptr_t stride, int height);
x264_vsad x264_vsad_ref, x264_8_pixel_vsad_neon;

#endif
