/* Vectors of eight halves on NEON, in either execution state. */
#ifndef LK_HALF_VECTOR_NEON_H
#define LK_HALF_VECTOR_NEON_H

#include "half.h"

#include <arm_neon.h>

enum { LANES = 8 };

LK_INLINE float16x8_t load(const lk_f16 *p)
{
    return vld1q_f16((const float16_t *)p);
}

LK_INLINE void store(lk_f16 *p, float16x8_t v)
{
    vst1q_f16((float16_t *)p, v);
}

/* The first `n` lanes, n < 8, and zeros after them. Each piece pushes the later ones up. */
LK_INLINE float16x8_t load_part(const lk_f16 *p, size_t n)
{
    const float16_t *from = (const float16_t *)p;
    const float16x4_t zero = vcreate_f16(0);
    float16x4_t rest = zero;

    if (n & 1)
        rest = vld1_lane_f16(from + n - 1, rest, 0);
    if (n & 2) {
        rest = vreinterpret_f16_u64(vshl_n_u64(vreinterpret_u64_f16(rest), 32));
        rest = vld1_lane_f16(from + (n & 4), rest, 0);
        rest = vld1_lane_f16(from + (n & 4) + 1, rest, 1);
    }
    return n & 4 ? vcombine_f16(vld1_f16(from), rest) : vcombine_f16(rest, zero);
}

/* The first `n` lanes, n < 8. */
LK_INLINE void store_part(lk_f16 *p, float16x8_t v, size_t n)
{
    float16_t *to = (float16_t *)p;
    float16x4_t rest = vget_low_f16(v);

    if (n & 4) {
        vst1_f16(to, rest);
        rest = vget_high_f16(v);
        to += 4;
    }
    if (n & 2) {
        vst1_lane_f16(to++, rest, 0);
        vst1_lane_f16(to++, rest, 1);
        rest = vreinterpret_f16_u64(vshr_n_u64(vreinterpret_u64_f16(rest), 32));
    }
    if (n & 1)
        vst1_lane_f16(to, rest, 0);
}

#endif
