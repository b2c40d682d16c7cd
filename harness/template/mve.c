/* A file called mve.c is built only for targets that have MVE (Helium). */
#include <arm_mve.h>

#include "average.h"

void average_mve(uint8_t *dst, const uint8_t *a, const uint8_t *b, size_t n)
{
    const size_t whole = n > 0 ? (n - 1) / 16 : 0;
    for (size_t i = 0; i < whole; i++, dst += 16, a += 16, b += 16)
        vstrbq_u8(dst, vrhaddq_u8(vldrbq_u8(a), vldrbq_u8(b)));

    /* The last vector is predicated, so it touches only the bytes that are left. */
    const mve_pred16_t tail = vctp8q(n - 16 * whole);
    vstrbq_p_u8(dst, vrhaddq_u8(vldrbq_z_u8(a, tail), vldrbq_z_u8(b, tail)), tail);
}
