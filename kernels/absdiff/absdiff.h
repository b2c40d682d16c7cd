/* The variants of the absdiff family. */
#ifndef LK_ABSDIFF_H
#define LK_ABSDIFF_H

#include "../variant.h"

/* X(name, variant) for the four element-wise kernels of type suffix `t`. */
#define ABSDIFF_FORMS(X, t, variant) \
    X(lk_abd_##t, variant);          \
    X(lk_abdl_##t, variant);         \
    X(lk_aba_##t, variant);          \
    X(lk_abal_##t, variant)

#define DECLARE(t, T, U, UU)            \
    ABSDIFF_FORMS(LK_VARIANT, t, ref);  \
    ABSDIFF_FORMS(LK_VARIANT, t, neon); \
    ABSDIFF_FORMS(LK_VARIANT, t, mve);  \
    ABSDIFF_FORMS(LK_VARIANT, t, sve2);
LK_INTEGER_TYPES(DECLARE)
#undef DECLARE

LK_VARIANT(lk_sad_u8, ref);
LK_VARIANT(lk_sad_u8, neon);
LK_VARIANT(lk_sad_u8, mve);
LK_VARIANT(lk_sad_u8, sve2);
LK_VARIANT(lk_sad_u16, ref);
LK_VARIANT(lk_sad_u16, neon);
LK_VARIANT(lk_sad_u16, mve);
LK_VARIANT(lk_sad_u16, sve2);

/* X(name, variant) for the two kernels of one partition. */
#define BLOCK_FORMS(X, W, H, variant)  \
    X(lk_sad_##W##x##H##_u8, variant); \
    X(lk_sad_x4_##W##x##H##_u8, variant)

#define DECLARE(W, H)                    \
    BLOCK_FORMS(LK_VARIANT, W, H, ref);  \
    BLOCK_FORMS(LK_VARIANT, W, H, neon); \
    BLOCK_FORMS(LK_VARIANT, W, H, mve);
LK_PARTITIONS(DECLARE)
#undef DECLARE

#endif
