/* The current block is aligned to its width. A reference block may lie anywhere, except in the
 * `aligned` forms. */
#include <lanecheck.h>

#include "x264.h"

#define SPEC_SAD(name, W, H, ref_align)                                                        \
    LC_KERNEL(name##_##W##x##H, x264_sad_##W##x##H##_ref)                                      \
    {                                                                                          \
        ptrdiff_t cur_stride, ref_stride;                                                      \
        uint8_t *cur = lc_in(uint8_t, "cur", W, .rows = H, .stride = &cur_stride, .align = W); \
        uint8_t *ref =                                                                         \
            lc_in(uint8_t, "ref", W, .rows = H, .stride = &ref_stride, .align = (ref_align));  \
                                                                                               \
        lc_result("sad", lc_call(cur, cur_stride, ref, ref_stride));                           \
    }

#define SPEC_MULTIPLE(N, W, H, ...)                                                           \
    LC_KERNEL(x264_sad_x##N##_##W##x##H, x264_sad_x##N##_##W##x##H##_ref)                     \
    {                                                                                         \
        uint8_t *cur =                                                                        \
            lc_in(uint8_t, "cur", W, .rows = H, .fixed_stride = X264_CUR_STRIDE, .align = W); \
        ptrdiff_t ref_stride;                                                                 \
        uint8_t *refs[N];                                                                     \
        for (int i = 0; i < N; i++)                                                           \
            refs[i] = lc_in(uint8_t, "ref", W, .rows = H, .stride = &ref_stride);             \
        int *sad = lc_out(int, "sad", N);                                                     \
                                                                                              \
        lc_call(cur, __VA_ARGS__, ref_stride, sad);                                           \
    }                                                                                         \
    LC_VARIANT(x264_sad_x##N##_##W##x##H, neon, x264_8_pixel_sad_x##N##_##W##x##H##_neon)

#define SPEC_PARTITION(W, H)                                                                \
    SPEC_SAD(x264_sad, W, H, 1)                                                             \
    LC_VARIANT(x264_sad_##W##x##H, neon, x264_8_pixel_sad_##W##x##H##_neon);                \
    SPEC_SAD(x264_sad_aligned, W, H, W)                                                     \
    LC_VARIANT(x264_sad_aligned_##W##x##H, a32, x264_8_pixel_sad_aligned_##W##x##H##_neon); \
    SPEC_MULTIPLE(3, W, H, refs[0], refs[1], refs[2]);                                      \
    SPEC_MULTIPLE(4, W, H, refs[0], refs[1], refs[2], refs[3]);
H264_PARTITIONS(SPEC_PARTITION)

LC_VARIANT(x264_sad_aligned_16x16, a32, x264_8_pixel_sad_aligned_16x16_neon_dual);
LC_VARIANT(x264_sad_aligned_16x8, a32, x264_8_pixel_sad_aligned_16x8_neon_dual);
LC_VARIANT(x264_sad_aligned_8x16, a32, x264_8_pixel_sad_aligned_8x16_neon_dual);
LC_VARIANT(x264_sad_aligned_8x8, a32, x264_8_pixel_sad_aligned_8x8_neon_dual);
LC_VARIANT(x264_sad_aligned_8x4, a32, x264_8_pixel_sad_aligned_8x4_neon_dual);

SPEC_SAD(x264_sad, 4, 16, 1)
LC_VARIANT(x264_sad_4x16, a64, x264_8_pixel_sad_4x16_neon);

LC_KERNEL(x264_vsad, x264_vsad_ref)
{
    int height = 2 * (int)lc_size("row_pairs", 1, 16);
    ptrdiff_t stride;
    uint8_t *src = lc_in(uint8_t, "src", 16, .rows = height, .stride = &stride, .align = 16);

    lc_result("sad", lc_call(src, stride, height));
}
LC_VARIANT(x264_vsad, neon, x264_8_pixel_vsad_neon);
