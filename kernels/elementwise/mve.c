/* Element-wise kernels for MVE: one instruction each, in the loop of map_mve.h. The two loads and
 * the store set the pace, and the arithmetic overlaps them, so unrolling would gain nothing. */
#include "../map_mve.h"
#include "elementwise.h"

#define DEFINE(op, t, T)                                                                      \
    static inline void op##_##t(void *dst, const void *a, const void *b, mve_pred16_t active) \
    {                                                                                         \
        const __auto_type x = LOAD(vld1q, t, a, active);                                      \
        const __auto_type y = LOAD(vld1q, t, b, active);                                      \
        STORE(t, dst, v##op##q_##t(x, y), active);                                            \
    }                                                                                         \
    void lk_##op##_##t##_mve(T *dst, const T *a, const T *b, size_t n)                        \
    {                                                                                         \
        map(dst, a, b, n, (struct map){op##_##t, 16 / sizeof(T), sizeof(T), sizeof(T)});      \
    }                                                                                         \
    LK_EXPORT(lk_##op##_##t, mve);
ELEMENTWISE_KERNELS(DEFINE)
