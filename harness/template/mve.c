/* A file called mve.c is built only for targets that have MVE (Helium). */
#include <arm_mve.h>

#include "average.h"

void average_mve(uint8_t *dst, const uint8_t *a, const uint8_t *b, size_t n)
{
    for (size_t vectors = n / 16; vectors > 0; vectors--, dst += 16, a += 16, b += 16)
        vstrbq_u8(dst, vrhaddq_u8(vldrbq_u8(a), vldrbq_u8(b)));

    if (n % 16 > 0) {
        const mve_pred16_t tail = vctp8q(n % 16);
        vstrbq_p_u8(dst, vrhaddq_u8(vldrbq_z_u8(a, tail), vldrbq_z_u8(b, tail)), tail);
    }
}
