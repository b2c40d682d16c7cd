#include "vacuous.h"

void bump_ref(ARRAYS)
{
    for (size_t i = 0; i < n; i++)
        dst[i] = src[i] + 1;
}

unsigned sum_ref(const uint8_t *x, size_t n)
{
    unsigned sum = 0;
    for (size_t i = 0; i < n; i++)
        sum += x[i];
    return sum;
}
