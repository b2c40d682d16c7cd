/* A file called mve.c is built only for targets that have MVE (Helium). */
#include <arm_mve.h>

#include "average.h"

void average_mve(uint8_t *dst, const uint8_t *a, const uint8_t *b, size_t n)
{
    for (; n >= 16; n -= 16, dst += 16, a += 16, b += 16)
        vstrbq_u8(dst, vrhaddq_u8(vldrbq_u8(a), vldrbq_u8(b)));

    const mve_pred16_t tail = vctp8q(n);
    vstrbq_p_u8(dst, vrhaddq_u8(vldrbq_z_u8(a, tail), vldrbq_z_u8(b, tail)), tail);
}
