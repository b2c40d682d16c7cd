/* Variants that need the idle lanes of an _x intrinsic to keep their value. */
#include <arm_sve.h>

#include "../bugs/planted.h"

#if PLANTED
#define FORM(name) name##_x
#else
#define FORM(name) name##_m
#endif

static uint32_t total_ref(const uint32_t *x, size_t n)
{
    uint32_t sum = 0;
    for (size_t i = 0; i < n; i++)
        sum += x[i];
    return sum;
}

/* Neither of these is wrong: the first is no intrinsic, and the top half of a narrowed lane is 0.
 */
static svuint32_t svsame_u32_x(svuint32_t x)
{
    return x;
}

static uint32_t zero(void)
{
    const svbool_t first = svptrue_pat_b64(SV_VL1);
    return (uint32_t)svaddv(
        first, svlsr_x(first, svreinterpret_u64(svcvt_f32_f64_x(first, svdup_f64(3))), 32));
}

static uint32_t sums_idle_lanes(const uint32_t *x, size_t n)
{
    svuint32_t sum = svdup_u32(0);
    for (size_t i = 0; i < n; i += svcntw()) {
        const svbool_t active = svwhilelt_b32(i, n);
        sum = FORM(svadd)(active, sum, svsame_u32_x(svld1(active, x + i)));
    }
    return (uint32_t)svaddv(svptrue_b32(), sum) + zero();
}

LC_KERNEL(total, total_ref)
{
    const size_t n = lc_size("n", 0, 100);
    lc_result("sum", lc_call(lc_in(uint32_t, "x", n), n));
}
LC_VARIANT(total, sve, sums_idle_lanes);
