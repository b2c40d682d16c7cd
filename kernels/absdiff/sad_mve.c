/* Sums of absolute differences of any size for MVE. VABAV does all the arithmetic, into 32 bits.
 *
 * The block is cut into bands of rows, and a band into strips: of four vectors, of one, and a
 * predicated one for the last columns. So the only inner loop runs down a strip, and the 32-bit sum
 * joins the 64-bit total once a strip.
 */
#include "../map_mve.h"
#include "absdiff.h"
#include "rows.h"

/* A strip has at most 32 * 2048 samples of 16 bits, whose sum stays below 2^32. */
enum { BAND_ROWS = 2048 };

/* Inactive lanes load as zero on both sides, and so add nothing. */
LK_INLINE uint32_t accumulate(uint32_t sum, struct rows at, size_t size, mve_pred16_t active)
{
    const uint8x16_t a = LOAD(vld1q, u8, at.a, active), b = LOAD(vld1q, u8, at.b, active);
    sum = size == 1 ? vabavq_u8(sum, a, b) : vabavq_u16(sum, (uint16x8_t)a, (uint16x8_t)b);
    INTEGER_IN_ORDER(sum);
    return sum;
}

LK_INLINE uint32_t strip(struct rows at, int rows, int vectors, size_t size, mve_pred16_t active)
{
    uint32_t sum = 0;
    do {
#pragma GCC unroll 4
        for (ptrdiff_t i = 0; i < vectors; i++)
            sum = accumulate(sum, rows_right(at, 16 * i), size, active);
        at = rows_down(at, 1);
    } while (--rows);
    return sum;
}

LK_INLINE uint64_t sad(struct rows band, int width, int height, size_t size)
{
    if (width <= 0)
        return 0;
    uint64_t total = 0;
    for (; height > 0; height -= BAND_ROWS) {
        const int rows = height < BAND_ROWS ? height : BAND_ROWS;
        struct rows at = band;
        OPAQUE(width); /* or values derived from it are hoisted out of the loop, and spilled */
        size_t left = (size_t)width * size;
        for (; left >= 64; left -= 64, at = rows_right(at, 64))
            total += strip(at, rows, 4, size, ALL_LANES);
        for (; left >= 16; left -= 16, at = rows_right(at, 16))
            total += strip(at, rows, 1, size, ALL_LANES);
        if (left > 0)
            total += strip(at, rows, 1, size, vctp8q(left));
        band = rows_down(band, rows);
    }
    return total;
}

uint64_t lk_sad_u8_mve(const uint8_t *a, ptrdiff_t a_stride, const uint8_t *b, ptrdiff_t b_stride,
                       int width, int height)
{
    return sad(ROWS(a, a_stride, b, b_stride), width, height, sizeof *a);
}

uint64_t lk_sad_u16_mve(const uint16_t *a, ptrdiff_t a_stride, const uint16_t *b,
                        ptrdiff_t b_stride, int width, int height)
{
    return sad(ROWS(a, a_stride, b, b_stride), width, height, sizeof *a);
}

LK_EXPORT(lk_sad_u8, mve);
LK_EXPORT(lk_sad_u16, mve);
