/* The reference says what is right. A file called ref.c is built without the vectoriser. */
#include "average.h"

void average_ref(uint8_t *dst, const uint8_t *a, const uint8_t *b, size_t n)
{
    for (size_t i = 0; i < n; i++)
        dst[i] = (uint8_t)((a[i] + b[i] + 1) >> 1);
}
