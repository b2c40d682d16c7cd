#include <lanecheck.h>

#include "weight.h"

/* Enough to overflow a 16-bit counter. */
enum { MAX_SIZE = 70000 };

static lk_weight draw_weight(void)
{
    lk_weight w;
    w.log2_denom = (int)lc_int("log2_denom", 0, 7);
    w.weight = (int)lc_int("weight", -128, 128);
    w.offset = (int)lc_int("offset", -128, 127);
    return w;
}

static lk_biweight draw_biweight(void)
{
    lk_biweight w;
    w.log2_denom = (int)lc_int("log2_denom", 0, 7);
    w.weight0 = (int)lc_int("weight0", -128, 128);
    /* Put the limits on the sum into weight1's range, since the ends of a range are tried often. */
    int min = -128 - w.weight0, max = (w.log2_denom == 7 ? 127 : 128) - w.weight0;
    w.weight1 = (int)lc_int("weight1", min < -128 ? -128 : min, max > 128 ? 128 : max);
    w.offset0 = (int)lc_int("offset0", -128, 127);
    w.offset1 = (int)lc_int("offset1", -128, 127);
    return w;
}

/* These declare a case's weights `w` and its planes, each with a stride of its own. */
#define PLANE(role, T, name, width, height, ...) \
    ptrdiff_t name##_stride;                     \
    T *name = role(T, #name, width, .rows = (height), .stride = &name##_stride, __VA_ARGS__)

#define WEIGHT_CASE(T, width, height, bit_depth)                       \
    lk_weight w = draw_weight();                                       \
    PLANE(lc_in, T, src, width, height, .max = max_sample(bit_depth)); \
    PLANE(lc_out, T, dst, width, height, .alias = "src")

#define BIWEIGHT_CASE(T, width, height, bit_depth)                      \
    lk_biweight w = draw_biweight();                                    \
    PLANE(lc_in, T, src0, width, height, .max = max_sample(bit_depth)); \
    PLANE(lc_in, T, src1, width, height, .max = max_sample(bit_depth)); \
    PLANE(lc_out, T, dst, width, height, .alias = lc_pick("over", 0, 1) ? "src1" : "src0")

#define FIXED_SIZE_VARIANTS(name)        \
    LC_VARIANT(name, neon, name##_neon); \
    LC_VARIANT(name, mve, name##_mve)

#define FREE_SIZE_VARIANTS(name) \
    FIXED_SIZE_VARIANTS(name);   \
    LC_VARIANT(name, sve2, name##_sve2)

#define WEIGHT "log2_denom=5,weight=37,offset=-3"
#define BIWEIGHT "log2_denom=5,weight0=37,weight1=27,offset0=-3,offset1=8"

LC_KERNEL(lk_weight_u8, lk_weight_u8_ref)
{
    int width = (int)lc_size("width", 0, MAX_SIZE);
    int height = (int)lc_size("height", 0, MAX_SIZE);
    WEIGHT_CASE(uint8_t, width, height, 8);

    lc_call(dst, dst_stride, src, src_stride, width, height, &w);
}
FREE_SIZE_VARIANTS(lk_weight_u8);
LC_BENCH(lk_weight_u8, "width=16,height=16," WEIGHT);
LC_BENCH(lk_weight_u8, "width=45,height=7," WEIGHT);

LC_KERNEL(lk_weight_u16, lk_weight_u16_ref)
{
    int width = (int)lc_size("width", 0, MAX_SIZE);
    int height = (int)lc_size("height", 0, MAX_SIZE);
    int bit_depth = (int)lc_int("bit_depth", 8, 14);
    WEIGHT_CASE(uint16_t, width, height, bit_depth);

    lc_call(dst, dst_stride, src, src_stride, width, height, &w, bit_depth);
}
FREE_SIZE_VARIANTS(lk_weight_u16);
LC_BENCH(lk_weight_u16, "width=16,height=16,bit_depth=10," WEIGHT);

LC_KERNEL(lk_biweight_u8, lk_biweight_u8_ref)
{
    int width = (int)lc_size("width", 0, MAX_SIZE);
    int height = (int)lc_size("height", 0, MAX_SIZE);
    BIWEIGHT_CASE(uint8_t, width, height, 8);

    lc_call(dst, dst_stride, src0, src0_stride, src1, src1_stride, width, height, &w);
}
FREE_SIZE_VARIANTS(lk_biweight_u8);
LC_BENCH(lk_biweight_u8, "width=16,height=16," BIWEIGHT);

LC_KERNEL(lk_biweight_u16, lk_biweight_u16_ref)
{
    int width = (int)lc_size("width", 0, MAX_SIZE);
    int height = (int)lc_size("height", 0, MAX_SIZE);
    int bit_depth = (int)lc_int("bit_depth", 8, 14);
    BIWEIGHT_CASE(uint16_t, width, height, bit_depth);

    lc_call(dst, dst_stride, src0, src0_stride, src1, src1_stride, width, height, &w, bit_depth);
}
FREE_SIZE_VARIANTS(lk_biweight_u16);
LC_BENCH(lk_biweight_u16, "width=16,height=16,bit_depth=10," BIWEIGHT);

LC_KERNEL(lk_weighted_sad_u16, lk_weighted_sad_u16_ref)
{
    int bit_depth = (int)lc_int("bit_depth", 8, 14);
    lk_weight w = draw_weight();
    PLANE(lc_in, uint16_t, cur, 16, 16, .max = max_sample(bit_depth));
    PLANE(lc_in, uint16_t, ref, 16, 16, .max = max_sample(bit_depth));
    uint32_t *sad = lc_out(uint32_t, "sad", 16);

    lc_call(sad, cur, cur_stride, ref, ref_stride, &w, bit_depth);
}
FIXED_SIZE_VARIANTS(lk_weighted_sad_u16);
LC_BENCH(lk_weighted_sad_u16, "bit_depth=10," WEIGHT);

#define PARTITION(W, H)                                                     \
    LC_KERNEL(lk_weight_##W##x##H##_u8, lk_weight_##W##x##H##_u8_ref)       \
    {                                                                       \
        WEIGHT_CASE(uint8_t, W, H, 8);                                      \
        lc_call(dst, dst_stride, src, src_stride, &w);                      \
    }                                                                       \
    FIXED_SIZE_VARIANTS(lk_weight_##W##x##H##_u8);                          \
    LC_BENCH(lk_weight_##W##x##H##_u8, WEIGHT);                             \
                                                                            \
    LC_KERNEL(lk_biweight_##W##x##H##_u8, lk_biweight_##W##x##H##_u8_ref)   \
    {                                                                       \
        BIWEIGHT_CASE(uint8_t, W, H, 8);                                    \
        lc_call(dst, dst_stride, src0, src0_stride, src1, src1_stride, &w); \
    }                                                                       \
    FIXED_SIZE_VARIANTS(lk_biweight_##W##x##H##_u8);                        \
    LC_BENCH(lk_biweight_##W##x##H##_u8, BIWEIGHT);
LK_PARTITIONS(PARTITION)

/* Gains of 2 or more and negative weights, which take other paths. */
#define RARE_WEIGHTS(W, H)                                                    \
    LC_BENCH(lk_weight_##W##x##H##_u8, "log2_denom=5,weight=80,offset=-100"); \
    LC_BENCH(lk_weight_##W##x##H##_u8, "log2_denom=5,weight=-20,offset=127"); \
    LC_BENCH(lk_biweight_##W##x##H##_u8,                                      \
             "log2_denom=4,weight0=70,weight1=50,offset0=-3,offset1=8");      \
    LC_BENCH(lk_biweight_##W##x##H##_u8,                                      \
             "log2_denom=5,weight0=-16,weight1=80,offset0=-3,offset1=8");     \
    LC_BENCH(lk_biweight_##W##x##H##_u8,                                      \
             "log2_denom=5,weight0=-20,weight1=-12,offset0=127,offset1=120")
RARE_WEIGHTS(16, 16);
RARE_WEIGHTS(8, 8);
