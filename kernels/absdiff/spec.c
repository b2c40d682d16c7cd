#include <lanecheck.h>

#include "absdiff.h"

/* Enough to overflow a 16-bit counter, and a 32-bit sum of one row or column of 16-bit samples. */
enum { MAX_SIZE = 70000 };

#define VARIANTS(name)                   \
    LC_VARIANT(name, neon, name##_neon); \
    LC_VARIANT(name, mve, name##_mve)

/* An output may be either input, if it is as wide. */
static const char *draw_alias(size_t in_size, size_t out_size)
{
    if (in_size != out_size)
        return NULL;
    return lc_pick("over_b", 0, 1) ? "b" : "a";
}

#define SPEC_FORM(name, T, Out, output)                                                \
    LC_KERNEL(name, name##_ref)                                                        \
    {                                                                                  \
        size_t n = lc_size("n", 0, MAX_SIZE);                                          \
        const T *a = lc_in(T, "a", n);                                                 \
        const T *b = lc_in(T, "b", n);                                                 \
        Out *dst = output(Out, "dst", n, .alias = draw_alias(sizeof(T), sizeof(Out))); \
                                                                                       \
        lc_call(dst, a, b, n);                                                         \
    }                                                                                  \
    VARIANTS(name);                                                                    \
    LC_VARIANT(name, sve2, name##_sve2);                                               \
    LC_BENCH(name, "n=1001");

#define SPEC_FORMS(t, T, U, UU)           \
    SPEC_FORM(lk_abd_##t, T, U, lc_out)   \
    SPEC_FORM(lk_abdl_##t, T, UU, lc_out) \
    SPEC_FORM(lk_aba_##t, T, U, lc_inout) \
    SPEC_FORM(lk_abal_##t, T, UU, lc_inout)
LK_INTEGER_TYPES(SPEC_FORMS)

#define SPEC_SAD(name, T)                                                       \
    LC_KERNEL(name, name##_ref)                                                 \
    {                                                                           \
        int width = (int)lc_size("width", 0, MAX_SIZE);                         \
        int height = (int)lc_size("height", 0, MAX_SIZE);                       \
        ptrdiff_t a_stride, b_stride;                                           \
        const T *a = lc_in(T, "a", width, .rows = height, .stride = &a_stride); \
        const T *b = lc_in(T, "b", width, .rows = height, .stride = &b_stride); \
                                                                                \
        lc_result("sad", lc_call(a, a_stride, b, b_stride, width, height));     \
    }                                                                           \
    VARIANTS(name);                                                             \
    LC_VARIANT(name, sve2, name##_sve2);                                        \
    LC_BENCH(name, "width=16,height=16");                                       \
    LC_BENCH(name, "width=64,height=32");                                       \
    LC_BENCH(name, "width=45,height=20");
SPEC_SAD(lk_sad_u8, uint8_t)
SPEC_SAD(lk_sad_u16, uint16_t)

static const uint8_t *draw_block(const char *name, int width, int height, ptrdiff_t *stride)
{
    return lc_in(uint8_t, name, width, .rows = height, .stride = stride);
}

#define SPEC_BLOCK(name, W, H)                               \
    LC_KERNEL(name, name##_ref)                              \
    {                                                        \
        ptrdiff_t a_stride, b_stride;                        \
        const uint8_t *a = draw_block("a", W, H, &a_stride); \
        const uint8_t *b = draw_block("b", W, H, &b_stride); \
                                                             \
        lc_result("sad", lc_call(a, a_stride, b, b_stride)); \
    }                                                        \
    VARIANTS(name);                                          \
    LC_BENCH(name, "");

#define SPEC_BLOCK_X4(name, W, H)                                  \
    LC_KERNEL(name, name##_ref)                                    \
    {                                                              \
        ptrdiff_t cur_stride, ref_stride;                          \
        const uint8_t *cur = draw_block("cur", W, H, &cur_stride); \
        const uint8_t *refs[4];                                    \
        for (int i = 0; i < 4; i++)                                \
            refs[i] = draw_block("ref", W, H, &ref_stride);        \
                                                                   \
        uint32_t *sad = lc_out(uint32_t, "sad", 4);                \
                                                                   \
        lc_call(sad, cur, cur_stride, refs, ref_stride);           \
    }                                                              \
    VARIANTS(name);                                                \
    LC_BENCH(name, "");

#define SPEC_BLOCKS(W, H)                   \
    SPEC_BLOCK(lk_sad_##W##x##H##_u8, W, H) \
    SPEC_BLOCK_X4(lk_sad_x4_##W##x##H##_u8, W, H)
LK_PARTITIONS(SPEC_BLOCKS)
