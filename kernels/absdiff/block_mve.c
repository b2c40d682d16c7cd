/* Sums of absolute differences of the H.264 partitions for MVE.
 *
 * A row is one vector: a narrow one is widened as it is loaded, which reads exactly its bytes and
 * needs no predicate. VABAV then adds a row's distances into a scalar.
 */
#include <arm_mve.h>
#include <stdbool.h>

#include "absdiff.h"

/* A load takes two cycles, and advancing the pointer is free during the second. The barriers keep
 * the addition after its load; without them, GCC puts two loads together. */
LK_INLINE uint8x16_t load_row(const uint8_t **p, ptrdiff_t step, int width)
{
    uint8x16_t row = width == 16  ? vldrbq_u8(*p)
                     : width == 8 ? (uint8x16_t)vldrbq_u16(*p)
                                  : (uint8x16_t)vldrbq_u32(*p);
    __asm__ volatile("" : "+r"(*p), "+w"(row));
    *p += step;
    __asm__ volatile("" : "+r"(*p));
    return row;
}

LK_INLINE uint32_t block_sad(const uint8_t *a, ptrdiff_t a_stride, const uint8_t *b,
                             ptrdiff_t b_stride, int width, int height)
{
    uint32_t sum = 0;
#pragma GCC unroll 16
    for (int y = 0; y < height; y++) {
        const bool is_last = y == height - 1;
        const uint8x16_t row = load_row(&a, a_stride, width);
        sum = vabavq_u8(sum, row, load_row(&b, is_last ? 0 : b_stride, width));
    }
    return sum;
}

LK_INLINE void block_sad_x4(uint32_t sad[4], const uint8_t *cur, ptrdiff_t cur_stride,
                            const uint8_t *const refs[4], ptrdiff_t ref_stride, int width,
                            int height)
{
    const uint8_t *r0 = refs[0], *r1 = refs[1], *r2 = refs[2], *r3 = refs[3];
    uint32_t s0 = 0, s1 = 0, s2 = 0, s3 = 0;
    for (int y = 0; y < height; y++) {
        const uint8x16_t row = load_row(&cur, cur_stride, width);
        s0 = vabavq_u8(s0, row, load_row(&r0, ref_stride, width));
        s1 = vabavq_u8(s1, row, load_row(&r1, ref_stride, width));
        s2 = vabavq_u8(s2, row, load_row(&r2, ref_stride, width));
        s3 = vabavq_u8(s3, row, load_row(&r3, ref_stride, width));
    }
    sad[0] = s0;
    sad[1] = s1;
    sad[2] = s2;
    sad[3] = s3;
}

#define DEFINE(W, H)                                                                             \
    uint32_t lk_sad_##W##x##H##_u8_mve(const uint8_t *a, ptrdiff_t a_stride, const uint8_t *b,   \
                                       ptrdiff_t b_stride)                                       \
    {                                                                                            \
        return block_sad(a, a_stride, b, b_stride, W, H);                                        \
    }                                                                                            \
    void lk_sad_x4_##W##x##H##_u8_mve(uint32_t sad[4], const uint8_t *cur, ptrdiff_t cur_stride, \
                                      const uint8_t *const refs[4], ptrdiff_t ref_stride)        \
    {                                                                                            \
        block_sad_x4(sad, cur, cur_stride, refs, ref_stride, W, H);                              \
    }                                                                                            \
    BLOCK_FORMS(LK_EXPORT, W, H, mve);
LK_PARTITIONS(DEFINE)
