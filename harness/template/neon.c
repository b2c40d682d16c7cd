/* A file called neon.c is built only for targets that have NEON. */
#include <arm_neon.h>

#include "average.h"

static uint8x16_t mean_at(const uint8_t *a, const uint8_t *b, size_t i)
{
    return vrhaddq_u8(vld1q_u8(a + i), vld1q_u8(b + i));
}

void average_neon(uint8_t *dst, const uint8_t *a, const uint8_t *b, size_t n)
{
    size_t i = 0;

    /* Loading ahead of the stores hides latency. A compiler cannot, since `dst` may be `a`. */
    for (; i + 64 < n; i += 64) {
        const uint8x16_t p = mean_at(a, b, i), q = mean_at(a, b, i + 16);
        const uint8x16_t r = mean_at(a, b, i + 32), s = mean_at(a, b, i + 48);
        vst1q_u8(dst + i, p);
        vst1q_u8(dst + i + 16, q);
        vst1q_u8(dst + i + 32, r);
        vst1q_u8(dst + i + 48, s);
    }
    for (; i + 16 <= n; i += 16)
        vst1q_u8(dst + i, mean_at(a, b, i));
    for (; i < n; i++)
        dst[i] = (uint8_t)((a[i] + b[i] + 1) >> 1);
}
