/* The same as idle_sve.c, for Helium. */
#include "../bugs/planted.h"

static uint32_t total_ref(const uint32_t *x, size_t n)
{
    uint32_t sum = 0;
    for (size_t i = 0; i < n; i++)
        sum += x[i];
    return sum;
}

static uint32_t sums_idle_lanes(const uint32_t *x, size_t n)
{
    uint32x4_t sum = vdupq_n_u32(0);
    for (size_t i = 0; i < n; i += 4) {
        const mve_pred16_t active = vctp32q(n - i);
        const uint32x4_t lanes =
            vldrwq_gather_shifted_offset_z(x + i, vidupq_x_u32((uint32_t)0, 1, active), active);
        sum = PLANTED ? vaddq_x(sum, lanes, active) : vaddq_m(sum, sum, lanes, active);
    }
    return vaddvq(sum);
}

LC_KERNEL(total, total_ref)
{
    const size_t n = lc_size("n", 0, 100);
    lc_result("sum", lc_call(lc_in(uint32_t, "x", n), n));
}
LC_VARIANT(total, mve, sums_idle_lanes);
