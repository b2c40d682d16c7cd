/* Bugs that need two dimensions. */
#include "planted.h"

#define BLOCK uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *src, ptrdiff_t src_stride

static void halve_block(BLOCK, int w, int h)
{
    for (int y = 0; y < h; y++)
        for (int x = 0; x < w; x++)
            dst[y * dst_stride + x] = src[y * src_stride + x] / 2;
}

static void only_12_by_7(BLOCK, int w, int h)
{
    halve_block(dst, dst_stride, src, src_stride, w, PLANTED && w == 12 && h == 7 ? 6 : h);
}

/* Takes rows that touch for one long row, which holds only if the stride is positive. */
static void merges_rows(BLOCK, int w, int h)
{
    const int is_tight = dst_stride == w && (src_stride == w || (PLANTED && src_stride == -w));
    halve_block(dst, dst_stride, src, src_stride, is_tight ? w * h : w, is_tight ? 1 : h);
}

static void flips_rows(BLOCK, int w, int h)
{
    for (int y = 0; y < h; y++) {
        const int row = PLANTED && src_stride < 0 ? h - 1 - y : y;
        halve_block(dst + y * dst_stride, 0, src + row * src_stride, 0, w, 1);
    }
}

/* The next three spare the outer edges, so only the space between rows shows them. */
static void reads_after_row(BLOCK, int w, int h)
{
    if (h > 2 && w % 4 == 3)
        READ(src[src_stride + w - !PLANTED]);
    halve_block(dst, dst_stride, src, src_stride, w, h);
}

static void reads_before_row(BLOCK, int w, int h)
{
    if (h > 2)
        READ(src[src_stride - PLANTED]);
    halve_block(dst, dst_stride, src, src_stride, w, h);
}

static void writes_after_row(BLOCK, int w, int h)
{
    if (h > 2 && w % 4 == 1)
        dst[dst_stride + w - !PLANTED] = 0;
    halve_block(dst, dst_stride, src, src_stride, w, h);
}

static void halve_ref(BLOCK, int w, int h)
{
    for (int y = 0; y < h; y++)
        for (int x = 0; x < w; x++)
            dst[y * dst_stride + x] = src[y * src_stride + x] >> 1;
}

LC_KERNEL(halve, halve_ref)
{
    int w = (int)lc_size("w", 1, 16), h = (int)lc_size("h", 1, 8);
    ptrdiff_t dst_stride, src_stride;
    uint8_t *src = lc_in(uint8_t, "src", w, .rows = h, .stride = &src_stride);
    uint8_t *dst = lc_out(uint8_t, "dst", w, .rows = h, .stride = &dst_stride);
    lc_call(dst, dst_stride, src, src_stride, w, h);
}

LC_VARIANT(halve, any, only_12_by_7);
LC_VARIANT(halve, any, merges_rows);
LC_VARIANT(halve, any, flips_rows);
LC_VARIANT(halve, any, reads_after_row);
LC_VARIANT(halve, any, reads_before_row);
LC_VARIANT(halve, any, writes_after_row);
