#include "vacuous.h"

#ifdef __ARM_FEATURE_MVE
#include <arm_mve.h>
#else
#include <arm_neon.h>
#endif

void bump_vectors(ARRAYS)
{
    for (size_t i = 0; i + 16 <= n; i += 16)
        vst1q_u8(dst + i, vaddq_u8(vld1q_u8(src + i), vdupq_n_u8(1)));
}

void bump_simd(ARRAYS)
{
    const size_t body = n / 16 * 16;
    bump_vectors(dst, src, body);
    bump_ref(dst + body, src + body, n - body);
}
