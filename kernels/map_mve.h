/* The MVE loop of an element-wise kernel. A step, which is inlined into it, handles one vector
 * under a predicate, so there is no scalar tail.
 */
#ifndef LK_MAP_MVE_H
#define LK_MAP_MVE_H

#include <arm_mve.h>
#include <stdbool.h>

#include "opaque.h"
#include "variant.h"

enum { ALL_LANES = 0xffff };

/* These leave out a predicate that is known to be all true, since it would cost a VPST. */
#define IS_WHOLE(active) (__builtin_constant_p(active) && (active) == ALL_LANES)
#define LOAD(load, t, p, active) (IS_WHOLE(active) ? load##_##t(p) : load##_z_##t(p, active))
#define STORE(t, p, v, active) (IS_WHOLE(active) ? vst1q_##t(p, v) : vst1q_p_##t(p, v, active))

typedef void map_step(void *dst, const void *a, const void *b, mve_pred16_t active);

struct map {
    map_step *step;
    size_t lanes;             /* elements in a step */
    size_t in_size, out_size; /* of an element */
};

LK_INLINE mve_pred16_t first_lanes(size_t count, size_t lanes)
{
    return lanes == 16 ? vctp8q(count) : lanes == 8 ? vctp16q(count) : vctp32q(count);
}

/* One predicated step, and a loop over whole vectors. The tail goes first so that no register
 * has to outlive the loop. */
LK_INLINE void map_with_tail(void *dst, const void *a, const void *b, size_t n, struct map m)
{
    uint8_t *out = dst;
    const uint8_t *x = a, *y = b;
    const size_t rest = n % m.lanes, whole = n - rest;
    if (rest > 0)
        m.step(out + whole * m.out_size, x + whole * m.in_size, y + whole * m.in_size,
               first_lanes(rest, m.lanes));

    size_t steps = n / m.lanes;
    OPAQUE(steps);
    for (; steps > 0; steps--) {
        m.step(out, x, y, ALL_LANES);
        out += m.lanes * m.out_size;
        x += m.lanes * m.in_size;
        y += m.lanes * m.in_size;
    }
}

/* Clang turns a loop that predicates every step into DLSTP and LETP, where the predicate is free.
 * GCC 12 computes it each time round. */
LK_INLINE void map(void *dst, const void *a, const void *b, size_t n, struct map m)
{
#ifdef __clang__
    uint8_t *out = dst;
    const uint8_t *x = a, *y = b;
    for (ptrdiff_t left = (ptrdiff_t)n; left > 0; left -= (ptrdiff_t)m.lanes) {
        m.step(out, x, y, first_lanes((size_t)left, m.lanes));
        out += m.lanes * m.out_size;
        x += m.lanes * m.in_size;
        y += m.lanes * m.in_size;
    }
#else
    map_with_tail(dst, a, b, n, m);
#endif
}

#endif
