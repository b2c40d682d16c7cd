/* Element-wise kernels for NEON, in AArch64 and AArch32: one instruction each, in the loop of
 * map_neon.h. */
#include "../map_neon.h"
#include "elementwise.h"

#define DEFINE(operation, t, T)                                                    \
    MAP_OP(operation##_##t, v##operation##q_##t(AS(t, a), AS(t, b)))               \
    void lk_##operation##_##t##_neon(T *dst, const T *a, const T *b, size_t n)     \
    {                                                                              \
        map(dst, a, b, n, (struct map){.size = sizeof(T), .op = operation##_##t}); \
    }
ELEMENTWISE_KERNELS(DEFINE)

#if !LK_HAS_SVE2
#define EXPORT(op, t, T) LK_EXPORT(lk_##op##_##t, neon);
ELEMENTWISE_KERNELS(EXPORT)
#endif
