/* Each variant goes as far outside a row as the spec allows, plus EXCESS bytes. */
#include <lanecheck.h>

#define ROWS uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *src, ptrdiff_t src_stride, int w

static void copy_rows(ROWS)
{
    for (int y = 0; y < 3; y++)
        for (int x = 0; x < w; x++)
            dst[y * dst_stride + x] = src[y * src_stride + x];
}

static void reads_after(ROWS)
{
    (void)*(const volatile uint8_t *)&src[src_stride + w + 11 + EXCESS];
    copy_rows(dst, dst_stride, src, src_stride, w);
}

static void reads_before(ROWS)
{
    (void)*(const volatile uint8_t *)&src[src_stride - 3 - EXCESS];
    copy_rows(dst, dst_stride, src, src_stride, w);
}

static void writes_after(ROWS)
{
    dst[dst_stride + w + 4 + EXCESS] = 0;
    copy_rows(dst, dst_stride, src, src_stride, w);
}

static void uses_what_it_read(ROWS)
{
    copy_rows(dst, dst_stride, src, src_stride, w);
    dst[0] += EXCESS * src[(src_stride > 0 ? 2 * src_stride : 0) + w];
}

static void copy_ref(ROWS)
{
    for (int i = 0; i < 3 * w; i++)
        dst[i / w * dst_stride + i % w] = src[i / w * src_stride + i % w];
}

LC_KERNEL(copy, copy_ref)
{
    int w = (int)lc_size("w", 1, 20);
    ptrdiff_t dst_stride, src_stride;
    uint8_t *src =
        lc_in(uint8_t, "src", w, .rows = 3, .stride = &src_stride, .overread = 12, .underread = 3);
    uint8_t *dst = lc_out(uint8_t, "dst", w, .rows = 3, .stride = &dst_stride, .overwrite = 5);
    lc_call(dst, dst_stride, src, src_stride, w);
}

LC_VARIANT(copy, any, reads_after);
LC_VARIANT(copy, any, reads_before);
LC_VARIANT(copy, any, writes_after);
LC_VARIANT(copy, any, uses_what_it_read);
