/* The kernels of the elementwise family, and their variants. */
#ifndef LK_ELEMENTWISE_H
#define LK_ELEMENTWISE_H

#include "../variant.h"

/* X(operation, suffix, element) for each kernel. */
#define ELEMENTWISE_KERNELS(X) \
    X(add, u8, uint8_t)        \
    X(min, s8, int8_t)         \
    X(min, u8, uint8_t)        \
    X(min, s16, int16_t)       \
    X(min, u16, uint16_t)      \
    X(min, s32, int32_t)       \
    X(min, u32, uint32_t)      \
    X(max, s8, int8_t)         \
    X(max, u8, uint8_t)        \
    X(max, s16, int16_t)       \
    X(max, u16, uint16_t)      \
    X(max, s32, int32_t)       \
    X(max, u32, uint32_t)

#define DECLARE(op, t, T)            \
    LK_VARIANT(lk_##op##_##t, ref);  \
    LK_VARIANT(lk_##op##_##t, neon); \
    LK_VARIANT(lk_##op##_##t, mve);  \
    LK_VARIANT(lk_##op##_##t, sve2);
ELEMENTWISE_KERNELS(DECLARE)
#undef DECLARE

#endif
