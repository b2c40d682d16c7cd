/* Assumes the DSP extension, and unaligned word loads. SMLALD adds two products at a time. */
#include <arm_acle.h>
#include <string.h>

#include "dot.h"

static inline int16x2_t load_pair(const int16_t *from)
{
    int16x2_t pair;
    memcpy(&pair, from, sizeof pair);
    return pair;
}

int64_t dot_q15_dsp(const int16_t *a, const int16_t *b, size_t n)
{
    int64_t sum = n % 2 ? a[n - 1] * b[n - 1] : 0;
    for (const int16_t *end = a + n / 2 * 2; a != end; a += 2, b += 2)
        sum = __smlald(load_pair(a), load_pair(b), sum);
    return sum;
}
