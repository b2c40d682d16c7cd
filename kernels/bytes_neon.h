/* NEON loads and stores of 1, 2, 4, 8 or 16 bytes at any address. Assumes little-endian lanes. */
#ifndef LK_BYTES_NEON_H
#define LK_BYTES_NEON_H

#include <arm_neon.h>

#include "variant.h"

/* A cast to a plain `uint32_t *` would let Clang for AArch32 emit an alignment hint. */
typedef uint16_t __attribute__((aligned(1), may_alias)) loose_u16;
typedef uint32_t __attribute__((aligned(1), may_alias)) loose_u32;

/* The lanes past `count` are zero. */
LK_INLINE uint8x8_t load_half(const uint8_t *p, size_t count)
{
    return count == 8   ? vld1_u8(p)
           : count == 4 ? (uint8x8_t)(uint32x2_t){*(const loose_u32 *)p}
           : count == 2 ? (uint8x8_t)(uint16x4_t){*(const loose_u16 *)p}
                        : (uint8x8_t){*p};
}

LK_INLINE uint8x16_t load_bytes(const uint8_t *p, size_t count)
{
    return count == 16 ? vld1q_u8(p) : vcombine_u8(load_half(p, count), (uint8x8_t){0});
}

LK_INLINE void store_bytes(uint8_t *p, uint8x16_t v, size_t count)
{
    if (count == 16)
        vst1q_u8(p, v);
    else if (count == 8)
        vst1_u8(p, vget_low_u8(v));
    else if (count == 4)
        *(loose_u32 *)p = ((uint32x4_t)v)[0];
    else if (count == 2)
        *(loose_u16 *)p = ((uint16x8_t)v)[0];
    else
        *p = v[0];
}

#endif
