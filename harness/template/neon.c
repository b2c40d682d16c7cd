/* A file called neon.c is built only for targets that have NEON. */
#include <arm_neon.h>

#include "average.h"

void average_neon(uint8_t *dst, const uint8_t *a, const uint8_t *b, size_t n)
{
    size_t i = 0;
    for (; i + 16 <= n; i += 16)
        vst1q_u8(dst + i, vrhaddq_u8(vld1q_u8(a + i), vld1q_u8(b + i)));
    for (; i < n; i++)
        dst[i] = (uint8_t)((a[i] + b[i] + 1) >> 1);
}
