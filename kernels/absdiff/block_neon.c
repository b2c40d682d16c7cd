/* Sums of absolute differences of the H.264 partitions for NEON, in AArch64 and AArch32.
 *
 * Each is straight-line code that sums into 16-bit lanes. Even a whole block, at most 256 * 255,
 * fits one of those, so nothing is widened until the end. Rows of 16 use the dot product where
 * there is one: it issues on more pipes than the pairwise accumulation that it replaces.
 */
#include <stdbool.h>

#include "../bytes_neon.h"
#include "../opaque.h"
#include "absdiff.h"

#ifdef __ARM_FEATURE_DOTPROD
#define DOT_WIDTH 16
#else
#define DOT_WIDTH 0
#endif

/* A block that is read from the top down. */
struct block {
    const uint8_t *p;
    ptrdiff_t stride, stride2, stride3;
};

#ifdef __aarch64__

#define ROWS_IN_VECTOR(width) 1

LK_INLINE struct block open_block(const uint8_t *p, ptrdiff_t stride)
{
    struct block block = {p, stride, 2 * stride, 3 * stride};
    OPAQUE(block.stride2);
    OPAQUE(block.stride3);
    return block;
}

/* Narrow rows use LDR with a register offset, which an in-order core can issue beside arithmetic.
 * The base advances every four rows. A 16-byte load never issues beside arithmetic, so it uses a
 * post-indexed LD1, which saves the additions. Neither compiler chooses that by itself. */
LK_INLINE uint8x16_t load_rows(struct block *block, int y, int width)
{
    if (width == 16) {
        uint8x16_t row;
        __asm__ volatile("ld1 {%0.16b}, [%1], %2"
                         : "=w"(row), "+r"(block->p)
                         : "r"(block->stride)
                         : "memory");
        return row;
    }
    if (y % 4 == 0 && y > 0) {
        block->p += 4 * block->stride;
        OPAQUE(block->p);
    }
    const ptrdiff_t offsets[4] = {0, block->stride, block->stride2, block->stride3};
    return load_bytes(block->p + offsets[y % 4], width);
}

LK_INLINE uint32_t total(uint16x8_t sum, int width)
{
    return width == DOT_WIDTH ? vaddvq_u32((uint32x4_t)sum) : vaddlvq_u16(sum);
}

LK_INLINE uint32x4_t totals(const uint16x8_t sum[4], int width)
{
    if (width == DOT_WIDTH)
        return vpaddq_u32(vpaddq_u32((uint32x4_t)sum[0], (uint32x4_t)sum[1]),
                          vpaddq_u32((uint32x4_t)sum[2], (uint32x4_t)sum[3]));
    return vpaddlq_u16(vpaddq_u16(vpaddq_u16(sum[0], sum[1]), vpaddq_u16(sum[2], sum[3])));
}

#else

/* A 4-byte row is loaded into a core register, and one VMOV moves two of those to a vector. */
#define ROWS_IN_VECTOR(width) ((width) == 4 ? 2 : 1)

LK_INLINE struct block open_block(const uint8_t *p, ptrdiff_t stride)
{
    return (struct block){.p = p, .stride = stride};
}

/* The compiler folds this addition into a post-indexed load. */
LK_INLINE const uint8_t *next_row(struct block *block, int y)
{
    if (y > 0)
        block->p += block->stride;
    return block->p;
}

/* The barrier keeps the loads in order. Hoisted together, they run out of core registers. */
LK_INLINE uint32_t load_word(struct block *block, int y)
{
    block->p = next_row(block, y);
    __asm__ volatile("" : "+r"(block->p));
    return *(const loose_u32 *)block->p;
}

LK_INLINE uint8x16_t load_rows(struct block *block, int y, int width)
{
    if (ROWS_IN_VECTOR(width) == 1)
        return load_bytes(next_row(block, y), width);
    const uint64_t first = load_word(block, y), second = load_word(block, y + 1);
    return vcombine_u8(vcreate_u8(first | second << 32), (uint8x8_t){0});
}

LK_INLINE uint16x4_t fold(uint16x8_t sum)
{
    return vget_low_u16(sum) + vget_high_u16(sum);
}

/* The last two additions are quicker in core registers. */
LK_INLINE uint32_t total(uint16x8_t sum, int width)
{
    uint64_t lanes = (uint64_t)fold(sum);
    OPAQUE(lanes);
    const uint32_t pair = (uint32_t)lanes + (uint32_t)(lanes >> 32);
    return width == DOT_WIDTH ? pair : (pair + (pair << 16)) >> 16;
}

LK_INLINE uint32x4_t totals(const uint16x8_t sum[4], int width)
{
    const uint16x8_t pairs =
        vcombine_u16(vpadd_u16(fold(sum[0]), fold(sum[1])), vpadd_u16(fold(sum[2]), fold(sum[3])));
    (void)width;
    return vpaddlq_u16(pairs);
}

#endif

/* The dot product's 32-bit sums stay below 2^16, so they may also be added as 16-bit lanes. */
LK_INLINE uint16x8_t accumulate(uint16x8_t sum, bool is_zero, uint8x16_t a, uint8x16_t b, int width)
{
    if (width < 16)
        return is_zero ? vabdl_u8(vget_low_u8(a), vget_low_u8(b))
                       : vabal_u8(sum, vget_low_u8(a), vget_low_u8(b));
#ifdef __ARM_FEATURE_DOTPROD
    return (uint16x8_t)vdotq_u32((uint32x4_t)sum, vabdq_u8(a, b), vdupq_n_u8(1));
#else
    return is_zero ? vpaddlq_u8(vabdq_u8(a, b)) : vpadalq_u8(sum, vabdq_u8(a, b));
#endif
}

/* A second sum hides the latency of accumulating, but needs one more addition at the end. That
 * pays only for AArch64's widening instructions. */
LK_INLINE int sums_for(int width)
{
#ifdef __aarch64__
    return width == DOT_WIDTH ? 1 : 2;
#else
    (void)width;
    return 1;
#endif
}

/* Both kernels load several rows before they use one, so that an in-order core does not wait. */
LK_INLINE uint32_t block_sad(struct block a, struct block b, int width, int height)
{
#if defined __ARM_FEATURE_DOTPROD && defined __aarch64__
    /* Two lanes are quicker to total than eight, and in a small block that wait counts most. */
    if (width < 16) {
        uint32x2_t sum = {0};
#pragma GCC unroll 16
        for (int y = 0; y < height; y++) {
            const uint8x8_t row_a = vget_low_u8(load_rows(&a, y, width));
            const uint8x8_t row_b = vget_low_u8(load_rows(&b, y, width));
            sum = vdot_u32(sum, vabd_u8(row_a, row_b), vdup_n_u8(1));
        }
        return vaddv_u32(sum);
    }
#endif
    const int sums = sums_for(width);
    uint16x8_t sum[2] = {0};
#pragma GCC unroll 16
    for (int top = 0; top < height; top += 4) {
        uint8x16_t rows_a[4], rows_b[4];
#pragma GCC unroll 4
        for (int y = 0; y < 4; y += ROWS_IN_VECTOR(width)) {
            rows_a[y] = load_rows(&a, top + y, width);
            rows_b[y] = load_rows(&b, top + y, width);
        }
#pragma GCC unroll 4
        for (int y = 0; y < 4; y += ROWS_IN_VECTOR(width))
            sum[y % sums] = accumulate(sum[y % sums], top + y < sums, rows_a[y], rows_b[y], width);
    }
    return total(sum[0] + sum[1], width);
}

LK_INLINE uint32x4_t block_sad_x4(struct block cur, const uint8_t *const refs[4],
                                  ptrdiff_t ref_stride, int width, int height)
{
    const struct block any = open_block(NULL, ref_stride);
    struct block ref[4] = {any, any, any, any};
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++)
        ref[i].p = refs[i];

    uint16x8_t sum[4] = {0};
#pragma GCC unroll 16
    for (int y = 0; y < height; y += ROWS_IN_VECTOR(width)) {
        const uint8x16_t row = load_rows(&cur, y, width);
        uint8x16_t others[4];
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++)
            others[i] = load_rows(&ref[i], y, width);
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++)
            sum[i] = accumulate(sum[i], y == 0, row, others[i], width);
    }
    return totals(sum, width);
}

#define DEFINE(W, H)                                                                              \
    uint32_t lk_sad_##W##x##H##_u8_neon(const uint8_t *a, ptrdiff_t a_stride, const uint8_t *b,   \
                                        ptrdiff_t b_stride)                                       \
    {                                                                                             \
        return block_sad(open_block(a, a_stride), open_block(b, b_stride), W, H);                 \
    }                                                                                             \
    void lk_sad_x4_##W##x##H##_u8_neon(uint32_t sad[4], const uint8_t *cur, ptrdiff_t cur_stride, \
                                       const uint8_t *const refs[4], ptrdiff_t ref_stride)        \
    {                                                                                             \
        vst1q_u32(sad, block_sad_x4(open_block(cur, cur_stride), refs, ref_stride, W, H));        \
    }                                                                                             \
    BLOCK_FORMS(LK_EXPORT, W, H, neon);
LK_PARTITIONS(DEFINE)
