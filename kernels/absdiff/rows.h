/* Walking down two blocks in step, for the sums of absolute differences. */
#ifndef LK_ABSDIFF_ROWS_H
#define LK_ABSDIFF_ROWS_H

#include "../opaque.h"
#include "../variant.h"

/* Strides are in bytes. */
struct rows {
    const uint8_t *a, *b;
    ptrdiff_t a_stride, b_stride;
};

#define ROWS(a, a_stride, b, b_stride)                         \
    ((struct rows){(const uint8_t *)(a), (const uint8_t *)(b), \
                   (a_stride) * (ptrdiff_t)sizeof *(a), (b_stride) * (ptrdiff_t)sizeof *(b)})

LK_INLINE struct rows rows_right(struct rows at, ptrdiff_t bytes)
{
    at.a += bytes;
    at.b += bytes;
    return at;
}

LK_INLINE struct rows rows_down(struct rows at, int count)
{
    at.a += count * at.a_stride;
    at.b += count * at.b_stride;
    return at;
}

#endif
