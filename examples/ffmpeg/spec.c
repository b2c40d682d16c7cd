/* Each weighting function is checked twice: as h264_ffmpeg_*, on every weight and offset that H.264
 * allows, and as ffmpeg_*, on those that it handles. */
#include <lanecheck.h>

#include "ffmpeg.h"

struct weights {
    int log2_denom, weight0, weight1, offset;
};

static struct weights h264_weights(void)
{
    struct weights w = {0};
    w.log2_denom = (int)lc_int("log2_denom", 0, 7);
    w.weight0 = (int)lc_int("weight", -128, h264_max_weight(w.log2_denom));
    w.offset = (int)lc_int("offset", -128, 127);
    return w;
}

static struct weights h264_biweights(void)
{
    struct weights w;
    w.log2_denom = (int)lc_int("log2_denom", 0, 7);
    /* Implicit weights have a log2_denom of 5, and reach 128 too. */
    int max = w.log2_denom == 5 ? 128 : h264_max_weight(w.log2_denom);
    w.weight0 = (int)lc_int("weight0", -128, max);

    /* The standard also bounds the sum of the weights. */
    int low = -128 - w.weight0, high = (w.log2_denom == 7 ? 127 : 128) - w.weight0;
    w.weight1 = (int)lc_int("weight1", low < -128 ? -128 : low, high > max ? max : high);
    w.offset = (int)lc_int("offset0", -128, 127);
    w.offset += (int)lc_int("offset1", -128, 127);
    return w;
}

/* Whether the weighted samples plus `bias` fit in 16 bits, whatever the samples are. */
static bool fits_16_bits(struct weights w, int bias)
{
    int gain = (w.weight0 > 0 ? w.weight0 : 0) + (w.weight1 > 0 ? w.weight1 : 0);
    int loss = w.weight0 + w.weight1 - gain;
    return 255 * gain + bias <= INT16_MAX && 255 * loss + bias >= INT16_MIN;
}

static struct weights ffmpeg_weights(void)
{
    struct weights w = h264_weights();
    lc_assume(w.log2_denom > 1 || fits_16_bits(w, w.offset * (1 << w.log2_denom)));
    return w;
}

static struct weights ffmpeg_biweights(void)
{
    struct weights w = h264_biweights();
    lc_assume(fits_16_bits(w, ((w.offset + 1) | 1) * (1 << w.log2_denom)));
    return w;
}

/* Blocks are aligned to their width, and as high as a luma or chroma partition. */
#define LAYOUT(bytes) .rows = height, .stride = &stride, .align = (bytes)

#define SPEC_WEIGHTING(name, contract, W)                                                      \
    LC_KERNEL(name##_weight_##W, ffmpeg_weight_##W##_ref)                                      \
    {                                                                                          \
        int height = (int)lc_pick("height", 2, 4, 8, 16);                                      \
        struct weights w = contract##_weights();                                               \
        ptrdiff_t stride;                                                                      \
        uint8_t *block = lc_inout(uint8_t, "block", W, LAYOUT(W));                             \
                                                                                               \
        lc_call(block, stride, height, w.log2_denom, w.weight0, w.offset);                     \
    }                                                                                          \
    LC_VARIANT(name##_weight_##W, neon, ff_weight_h264_pixels_##W##_neon);                     \
                                                                                               \
    LC_KERNEL(name##_biweight_##W, ffmpeg_biweight_##W##_ref)                                  \
    {                                                                                          \
        int height = (int)lc_pick("height", 2, 4, 8, 16);                                      \
        struct weights w = contract##_biweights();                                             \
        ptrdiff_t stride;                                                                      \
        uint8_t *block0 = lc_inout(uint8_t, "block0", W, LAYOUT(W));                           \
        uint8_t *block1 = lc_in(uint8_t, "block1", W, LAYOUT(W));                              \
                                                                                               \
        lc_call(block0, block1, stride, height, w.log2_denom, w.weight0, w.weight1, w.offset); \
    }                                                                                          \
    LC_VARIANT(name##_biweight_##W, neon, ff_biweight_h264_pixels_##W##_neon)

#define SPEC_WIDTH(W)                                                              \
    SPEC_WEIGHTING(h264_ffmpeg, h264, W);                                          \
    SPEC_WEIGHTING(ffmpeg, ffmpeg, W);                                             \
    LC_BENCH(ffmpeg_weight_##W, "height=" #W ",log2_denom=5,weight=37,offset=-3"); \
    LC_BENCH(ffmpeg_biweight_##W,                                                  \
             "height=" #W ",log2_denom=5,weight0=37,weight1=27,offset0=-3,offset1=8");
FFMPEG_WIDTHS(SPEC_WIDTH)

LC_KERNEL(ffmpeg_sad_16, ffmpeg_sad_16_ref)
{
    int height = (int)lc_size("height", 1, 16);
    ptrdiff_t stride;
    uint8_t *cur = lc_in(uint8_t, "cur", 16, LAYOUT(16));
    uint8_t *ref = lc_in(uint8_t, "ref", 16, LAYOUT(1));

    lc_result("sad", lc_call(NULL, cur, ref, stride, height));
}
LC_VARIANT(ffmpeg_sad_16, a64, ff_pix_abs16_neon);
LC_BENCH(ffmpeg_sad_16, "height=16");

LC_KERNEL(ffmpeg_sad_xy2_16, ffmpeg_sad_xy2_16_ref)
{
    int height = (int)lc_size("height", 1, 16);
    ptrdiff_t stride;
    uint8_t *cur = lc_in(uint8_t, "cur", 16, LAYOUT(16));
    uint8_t *ref = lc_in(uint8_t, "ref", 17, .rows = height + 1, .stride = &stride);

    lc_result("sad", lc_call(NULL, cur, ref, stride, height));
}
LC_VARIANT(ffmpeg_sad_xy2_16, a64, ff_pix_abs16_xy2_neon);
