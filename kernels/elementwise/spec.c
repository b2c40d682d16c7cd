#include <lanecheck.h>

#include "elementwise.h"

#define SPEC(op, t, T)                                                              \
    LC_KERNEL(lk_##op##_##t, lk_##op##_##t##_ref)                                   \
    {                                                                               \
        size_t n = lc_size("n", 0, 70000);                                          \
        const T *a = lc_in(T, "a", n);                                              \
        const T *b = lc_in(T, "b", n);                                              \
        T *dst = lc_out(T, "dst", n, .alias = lc_pick("over_b", 0, 1) ? "b" : "a"); \
                                                                                    \
        lc_call(dst, a, b, n);                                                      \
    }                                                                               \
    LC_VARIANT(lk_##op##_##t, neon, lk_##op##_##t##_neon);                          \
    LC_VARIANT(lk_##op##_##t, mve, lk_##op##_##t##_mve);                            \
    LC_VARIANT(lk_##op##_##t, sve2, lk_##op##_##t##_sve2);                          \
    LC_BENCH(lk_##op##_##t, "n=1024");
ELEMENTWISE_KERNELS(SPEC)

LC_BENCH(lk_add_u8, "n=1001");
