/* The general form is checked twice: as h264_x264_*, on every weight that H.264 allows, and as
 * x264_*, on those that it handles. The other three forms are shortcuts for particular weights. */
#include <lanecheck.h>

#include "x264.h"

static struct x264_weights draw_weights(int max_log2_denom, int min_weight)
{
    struct x264_weights w = {0};
    w.log2_denom = (int32_t)lc_int("log2_denom", 0, max_log2_denom);
    w.weight = (int32_t)lc_int("weight", min_weight, h264_max_weight(w.log2_denom));
    w.offset = (int32_t)lc_int("offset", -128, 127);
    return w;
}

/* A weight of one, which leaves only the offset. */
static struct x264_weights draw_offset(int min, int max)
{
    struct x264_weights w = {.weight = 1, .offset = (int32_t)lc_int("offset", min, max)};
    w.offset_magnitude = (int16_t)abs(w.offset);
    return w;
}

static size_t alignment_of(size_t width)
{
    return width == 20 ? 16 : width;
}

/* Rows go in pairs, to an aligned destination. A row of 20 samples is loaded as 24, and some forms
 * also store it so. */
#define SPEC_FORM(name, W, function, weights, spill)                                       \
    LC_KERNEL(name, x264_weight_##W##_ref)                                                 \
    {                                                                                      \
        int height = 2 * (int)lc_size("row_pairs", 1, 16);                                 \
        struct x264_weights w = weights;                                                   \
        ptrdiff_t src_stride, dst_stride;                                                  \
        uint8_t *src = lc_in(uint8_t, "src", W, .rows = height, .stride = &src_stride,     \
                             .overread = W == 20 ? 4 : 0);                                 \
        uint8_t *dst = lc_out(uint8_t, "dst", W, .rows = height, .stride = &dst_stride,    \
                              .align = alignment_of(W), .overwrite = (W == 20) * (spill)); \
                                                                                           \
        lc_call(dst, dst_stride, src, src_stride, &w, height);                             \
    }                                                                                      \
    LC_VARIANT(name, neon, function)

enum { OFFSET_SPILL = LC_FEATURE_a32 ? 4 : 0 };

#define SPEC_WIDTH(W)                                                                             \
    SPEC_FORM(h264_x264_weight_##W, W, x264_8_mc_weight_w##W##_neon, draw_weights(7, -128), 0);   \
    SPEC_FORM(x264_weight_##W, W, x264_8_mc_weight_w##W##_neon, draw_weights(7, 0), 0);           \
    SPEC_FORM(x264_nodenom_##W, W, x264_8_mc_weight_w##W##_nodenom_neon, draw_weights(0, 0), 0);  \
    SPEC_FORM(x264_offsetadd_##W, W, x264_8_mc_weight_w##W##_offsetadd_neon, draw_offset(0, 127), \
              OFFSET_SPILL);                                                                      \
    SPEC_FORM(x264_offsetsub_##W, W, x264_8_mc_weight_w##W##_offsetsub_neon,                      \
              draw_offset(-128, -1), OFFSET_SPILL);
X264_WIDTHS(SPEC_WIDTH)

LC_BENCH(x264_weight_16, "row_pairs=8,log2_denom=5,weight=37,offset=-3");
LC_BENCH(x264_weight_8, "row_pairs=4,log2_denom=5,weight=37,offset=-3");
LC_BENCH(x264_weight_4, "row_pairs=2,log2_denom=5,weight=37,offset=-3");
