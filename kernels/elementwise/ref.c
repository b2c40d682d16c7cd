/* References for the element-wise kernels. */
#include "elementwise.h"

#define SCALAR_add(x, y) ((x) + (y))
#define SCALAR_min(x, y) ((x) < (y) ? (x) : (y))
#define SCALAR_max(x, y) ((x) > (y) ? (x) : (y))

#define DEFINE(op, t, T)                                               \
    void lk_##op##_##t##_ref(T *dst, const T *a, const T *b, size_t n) \
    {                                                                  \
        for (size_t i = 0; i < n; i++)                                 \
            dst[i] = (T)SCALAR_##op(a[i], b[i]);                       \
    }
ELEMENTWISE_KERNELS(DEFINE)

#if !LK_HAS_NEON && !LK_HAS_MVE
#define EXPORT(op, t, T) LK_EXPORT(lk_##op##_##t, ref);
ELEMENTWISE_KERNELS(EXPORT)
#endif
