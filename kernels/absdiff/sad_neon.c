/* Sums of absolute differences of any size for NEON, in AArch64 and AArch32.
 *
 * The block is cut into bands of rows, and a band into strips: wide ones, then at most one each of
 * two vectors and one vector. So the width is looked at once a band, not once a row, and narrow
 * lanes are emptied into the 64-bit total once a strip. The last columns are a vector that ends
 * with the row, with the lanes already counted masked off. Rows shorter than a vector are read as
 * 8, 4, 2 and 1 bytes.
 */
#include "../bytes_neon.h"
#include "absdiff.h"
#include "rows.h"

/* A 16-bit lane gains at most 2 * 255 a step, so it can take 128 steps. */
enum { BAND_ROWS = 32, MAX_STEPS = 128 / BAND_ROWS, STEP_BYTES = 64 };

/* Clang unrolls where it pays. */
#ifdef __clang__
#define UNROLL_ROWS
#else
#define UNROLL_ROWS _Pragma("GCC unroll 2")
#endif

LK_INLINE uint8x16_t distance(struct rows at, size_t x, size_t bytes, size_t size)
{
    const uint8x16_t a = load_bytes(at.a + x, bytes), b = load_bytes(at.b + x, bytes);
    return size == 1 ? vabdq_u8(a, b) : (uint8x16_t)vabdq_u16((uint16x8_t)a, (uint16x8_t)b);
}

/* A kernel uses only one member. With one member and a cast, GCC would copy it at every step. */
struct sum {
    uint16x8_t narrow;
    uint32x4_t wide;
};

LK_INLINE void accumulate(struct sum *sum, uint8x16_t distances, size_t size)
{
    if (size == 2)
        sum->wide = vpadalq_u16(sum->wide, (uint16x8_t)distances);
    else
#ifdef __ARM_FEATURE_DOTPROD
        sum->wide = vdotq_u32(sum->wide, distances, vdupq_n_u8(1));
#else
        sum->narrow = vpadalq_u8(sum->narrow, distances);
#endif
}

LK_INLINE uint32x4_t widen(struct sum sum, size_t size __attribute__((unused)))
{
#ifndef __ARM_FEATURE_DOTPROD
    if (size == 1)
        return vpaddlq_u16(sum.narrow);
#endif
    return sum.wide;
}

/* A strip of `steps` times `bytes`, the latter a power of two up to STEP_BYTES. */
LK_INLINE uint32x4_t strip(struct rows at, int rows, size_t steps, size_t bytes, size_t size)
{
    struct sum s0 = {0}, s1 = {0}, s2 = {0}, s3 = {0};
    size_t x = 0;
    do {
        struct rows row = rows_right(at, (ptrdiff_t)x);
        int left = rows;
        UNROLL_ROWS
        do {
            accumulate(&s0, distance(row, 0, bytes < 16 ? bytes : 16, size), size);
            if (bytes >= 32)
                accumulate(&s1, distance(row, 16, 16, size), size);
            if (bytes == 64) {
                accumulate(&s2, distance(row, 32, 16, size), size);
                accumulate(&s3, distance(row, 48, 16, size), size);
            }
            row = rows_down(row, 1);
        } while (--left);
        x += bytes;
    } while (x < steps * bytes);

    uint32x4_t sum = widen(s0, size);
    if (bytes >= 32)
        sum += widen(s1, size);
    if (bytes == 64)
        sum += widen(s2, size) + widen(s3, size);
    return sum;
}

/* A strip of the last `bytes` of one vector. */
LK_INLINE uint32x4_t masked_strip(struct rows at, int rows, size_t bytes, size_t size)
{
    const uint8x16_t from_end = {15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0};
    const uint8x16_t mask = vcltq_u8(from_end, vdupq_n_u8((uint8_t)bytes));
    struct sum sum = {0};
    UNROLL_ROWS
    do {
        accumulate(&sum, distance(at, 0, 16, size) & mask, size);
        at = rows_down(at, 1);
    } while (--rows);
    return widen(sum, size);
}

LK_INLINE uint64x2_t add_band(uint64x2_t total, struct rows at, int rows, size_t bytes, size_t size)
{
    for (size_t left = bytes / STEP_BYTES; left > 0;) {
        const size_t steps = left < MAX_STEPS ? left : MAX_STEPS;
        total = vpadalq_u32(total, strip(at, rows, steps, STEP_BYTES, size));
        at = rows_right(at, (ptrdiff_t)steps * STEP_BYTES);
        left -= steps;
    }
    if (bytes & 32)
        total = vpadalq_u32(total, strip(at, rows, 1, 32, size));
    if (bytes & 16)
        total = vpadalq_u32(total, strip(rows_right(at, (ptrdiff_t)bytes & 32), rows, 1, 16, size));
    if (bytes % 16 == 0)
        return total;
    if (bytes >= 16) {
        at = rows_right(at, (ptrdiff_t)(bytes % STEP_BYTES) - 16);
        return vpadalq_u32(total, masked_strip(at, rows, bytes % 16, size));
    }

    if (bytes & 8)
        total = vpadalq_u32(total, strip(at, rows, 1, 8, size));
    if (bytes & 4)
        total = vpadalq_u32(total, strip(rows_right(at, (ptrdiff_t)bytes & 8), rows, 1, 4, size));
    if (bytes & 2)
        total = vpadalq_u32(total, strip(rows_right(at, (ptrdiff_t)bytes & 12), rows, 1, 2, size));
    if (size == 1 && (bytes & 1))
        total = vpadalq_u32(total, strip(rows_right(at, (ptrdiff_t)bytes & 14), rows, 1, 1, size));
    return total;
}

LK_INLINE uint64_t sad(struct rows at, int width, int height, size_t size)
{
    if (width <= 0 || height <= 0)
        return 0;
    uint64x2_t total = {0};
    for (;; height -= BAND_ROWS, at = rows_down(at, BAND_ROWS)) {
        const int rows = height < BAND_ROWS ? height : BAND_ROWS;
        OPAQUE(width); /* or values derived from it are hoisted out of the loop, and spilled */
        total = add_band(total, at, rows, (size_t)width * size, size);
        if (height <= BAND_ROWS)
            break;
    }
#ifdef __aarch64__
    return vaddvq_u64(total);
#else
    return vget_lane_u64(vget_low_u64(total) + vget_high_u64(total), 0);
#endif
}

uint64_t lk_sad_u8_neon(const uint8_t *a, ptrdiff_t a_stride, const uint8_t *b, ptrdiff_t b_stride,
                        int width, int height)
{
    return sad(ROWS(a, a_stride, b, b_stride), width, height, sizeof *a);
}

uint64_t lk_sad_u16_neon(const uint16_t *a, ptrdiff_t a_stride, const uint16_t *b,
                         ptrdiff_t b_stride, int width, int height)
{
    return sad(ROWS(a, a_stride, b, b_stride), width, height, sizeof *a);
}

#if !LK_HAS_SVE2
LK_EXPORT(lk_sad_u8, neon);
LK_EXPORT(lk_sad_u16, neon);
#endif
