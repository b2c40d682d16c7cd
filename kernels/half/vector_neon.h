/* Vectors of eight halves on NEON, in either execution state. Assumes little-endian data. */
#ifndef LK_HALF_VECTOR_NEON_H
#define LK_HALF_VECTOR_NEON_H

#include "half.h"

#include <arm_neon.h>
#include <string.h>

enum { LANES = 8 };

/* Without half arithmetic, Clang for AArch32 takes a float16x8_t apart lane by lane. */
#if LK_HAS_FP16
typedef float16x8_t halves;
#else
typedef uint16x8_t halves;
#endif

LK_INLINE halves load(const lk_f16 *p)
{
    return (halves)vld1q_u8((const uint8_t *)p);
}

LK_INLINE void store(lk_f16 *p, halves v)
{
    vst1q_u8((uint8_t *)p, (uint8x16_t)v);
}

/* AArch32 has no offset in a vector's address, but can advance the pointer for free. GCC does that
 * only if it cannot tell that the addresses are related. */
#if defined __arm__ && !defined __clang__
#define ADVANCE(p) __asm__("" : "=r"(p) : "0"((p) + LANES))
#else
#define ADVANCE(p) ((p) += LANES)
#endif

LK_INLINE halves load_next(const lk_f16 **p)
{
    const halves v = load(*p);

    ADVANCE(*p);
    return v;
}

LK_INLINE void store_next(lk_f16 **p, halves v)
{
    store(*p, v);
    ADVANCE(*p);
}

/* The first `n` lanes, n < 8, and zeros after them. */
LK_INLINE halves load_part(const lk_f16 *p, size_t n)
{
    uint16_t one = 0;
    uint32_t two;

    if (n & 1)
        memcpy(&one, p + n - 1, sizeof one);

    uint64_t rest = one;

    if (n & 2) {
        memcpy(&two, p + (n & 4), sizeof two);
        rest = rest << 32 | two;
    }
    return (halves)(n & 4 ? vcombine_u8(vld1_u8((const uint8_t *)p), vcreate_u8(rest))
                          : vcombine_u8(vcreate_u8(rest), vdup_n_u8(0)));
}

/* The first `n` lanes, n < 8. */
LK_INLINE void store_part(lk_f16 *p, halves v, size_t n)
{
    uint8x8_t rest = vget_low_u8((uint8x16_t)v);

    if (n & 4) {
        vst1_u8((uint8_t *)p, rest);
        rest = vget_high_u8((uint8x16_t)v);
    }

    uint32_t pair = vget_lane_u32(vreinterpret_u32_u8(rest), 0);

    if (n & 2) {
        memcpy(p + (n & 4), &pair, sizeof pair);
        pair = vget_lane_u32(vreinterpret_u32_u8(rest), 1);
    }
    if (n & 1)
        memcpy(p + n - 1, &pair, sizeof *p);
}

#endif
