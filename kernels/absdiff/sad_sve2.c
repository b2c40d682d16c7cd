/* Sums of absolute differences of any size for SVE2, at any vector length. Distances gather in
 * 32-bit lanes: bytes by a dot product with ones, and halfwords in pairs.
 *
 * The block is cut into bands of rows, and a band into strips: of four vectors, then of one under
 * a predicate. So a predicate is made once a strip, not once a row.
 */
#include <arm_sve.h>

#include "absdiff.h"
#include "rows.h"

/* Few enough to stay in the cache from one strip to the next, and far too few to overflow. */
enum { BAND_ROWS = 32 };

/* Inactive lanes load as zero on both sides, and so add nothing. */
LK_INLINE svuint32_t accumulate(svuint32_t sum, struct rows at, int vnum, size_t size,
                                svbool_t active)
{
    const svbool_t all = svptrue_b8();
    const svuint8_t a = svld1_vnum(active, at.a, vnum), b = svld1_vnum(active, at.b, vnum);
    if (size == 1)
        return svdot(sum, svabd_x(all, a, b), svdup_u8(1));
    return svadalp_x(all, sum, svabd_x(all, svreinterpret_u16(a), svreinterpret_u16(b)));
}

LK_INLINE svuint64_t add_strip(svuint64_t total, struct rows at, int rows, int vectors, size_t size,
                               svbool_t active)
{
    const svbool_t all = svptrue_b8();
    svuint32_t s0 = svdup_u32(0), s1 = s0, s2 = s0, s3 = s0;
    do {
        s0 = accumulate(s0, at, 0, size, active);
        if (vectors == 4) {
            s1 = accumulate(s1, at, 1, size, active);
            s2 = accumulate(s2, at, 2, size, active);
            s3 = accumulate(s3, at, 3, size, active);
        }
        at = rows_down(at, 1);
    } while (--rows);

    if (vectors == 4)
        s0 = svadd_x(all, svadd_x(all, s0, s1), svadd_x(all, s2, s3));
    return svadalp_x(all, total, s0);
}

LK_INLINE uint64_t sad(struct rows band, int width, int height, size_t size)
{
    const ptrdiff_t bytes = width * (ptrdiff_t)size, vector = (ptrdiff_t)svcntb();
    svuint64_t total = svdup_u64(0);
    for (; height > 0; height -= BAND_ROWS) {
        const int rows = height < BAND_ROWS ? height : BAND_ROWS;
        ptrdiff_t x = 0;
        for (; x + 4 * vector <= bytes; x += 4 * vector)
            total = add_strip(total, rows_right(band, x), rows, 4, size, svptrue_b8());
        for (; x < bytes; x += vector)
            total = add_strip(total, rows_right(band, x), rows, 1, size, svwhilelt_b8(x, bytes));
        band = rows_down(band, rows);
    }
    return svaddv(svptrue_b8(), total);
}

uint64_t lk_sad_u8_sve2(const uint8_t *a, ptrdiff_t a_stride, const uint8_t *b, ptrdiff_t b_stride,
                        int width, int height)
{
    return sad(ROWS(a, a_stride, b, b_stride), width, height, sizeof *a);
}

uint64_t lk_sad_u16_sve2(const uint16_t *a, ptrdiff_t a_stride, const uint16_t *b,
                         ptrdiff_t b_stride, int width, int height)
{
    return sad(ROWS(a, a_stride, b, b_stride), width, height, sizeof *a);
}

LK_EXPORT(lk_sad_u8, sve2);
LK_EXPORT(lk_sad_u16, sve2);
