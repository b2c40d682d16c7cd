/* A position in a kernel's output and sources. Strides are in bytes, so that one loop can walk
 * samples of either size. */
#ifndef LK_WEIGHT_PLANES_H
#define LK_WEIGHT_PLANES_H

#include "../variant.h"

struct plane {
    uint8_t *at;
    ptrdiff_t stride;
};

struct planes {
    struct plane dst, src0, src1;
};

#define PLANE(p, stride) {(uint8_t *)(p), (stride) * (ptrdiff_t)sizeof *(p)}

/* These use the kernel's parameters by name. One source is given as both src0 and src1; the
 * compiler removes the unused loads from src1. */
#define ONE_SOURCE \
    ((struct planes){PLANE(dst, dst_stride), PLANE(src, src_stride), PLANE(src, src_stride)})
#define TWO_SOURCES \
    ((struct planes){PLANE(dst, dst_stride), PLANE(src0, stride0), PLANE(src1, stride1)})

LK_INLINE void move_right(struct planes *p, ptrdiff_t bytes)
{
    p->dst.at += bytes;
    p->src0.at += bytes;
    p->src1.at += bytes;
}

LK_INLINE void move_down(struct planes *p, int rows)
{
    p->dst.at += rows * p->dst.stride;
    p->src0.at += rows * p->src0.stride;
    p->src1.at += rows * p->src1.stride;
}

#endif
