/* Specs whose outputs could not have been wrong. */
#include "../bugs/planted.h"

static void bias_ref(int8_t *dst, const int8_t *src, int32_t bias, size_t n)
{
    for (size_t i = 0; i < n; i++)
        dst[i] = (int8_t)(src[i] + bias < INT8_MAX ? src[i] + bias : INT8_MAX);
}

static void always_saturates(int8_t *dst, const int8_t *src, int32_t bias, size_t n)
{
    while (n-- > 0)
        dst[n] = (int8_t)(src[n] < INT8_MAX - bias ? src[n] + bias : INT8_MAX);
}

LC_KERNEL(bias, bias_ref)
{
    const size_t n = lc_size("n", 1, 50);
    const int32_t bias = (int32_t)lc_int("bias", PLANTED ? 1000 : 0, 100000);
    lc_call(lc_out(int8_t, "dst", n), lc_in(int8_t, "src", n), bias, n);
}
LC_VARIANT(bias, any, always_saturates);

static size_t count_ref(const uint8_t *x, size_t n, size_t *set)
{
    *set = 0;
    for (size_t i = 0; i < n; i++)
        *set += x[i] & 1;
    return n;
}

/* Its result changes from case to case, but only with the size. */
static size_t answers_elsewhere(const uint8_t *x, size_t n, size_t *set)
{
    *set = n;
    for (size_t i = 0; i < n; i++)
        *set -= ~x[i] & 1;
    return n;
}

LC_KERNEL(count, count_ref)
{
    size_t n = lc_size("n", 0, 50), set;
    lc_result("seen", lc_call(lc_in(uint8_t, "x", n), n, &set));
    if (!PLANTED)
        lc_result("set", set);
}
LC_VARIANT(count, any, answers_elsewhere);

static void half_ref(float *y, const float *x)
{
    *y = *x / 2;
}

static void within_tolerance(float *y, const float *x)
{
    *y = *x * 0.5F;
}

LC_KERNEL(half, half_ref)
{
    lc_call(lc_out(float, "y", 1, .abs = PLANTED ? 10 : 1e-6),
            lc_in(float, "x", 1, .min = 1, .max = 2));
}
LC_VARIANT(half, any, within_tolerance);

static uint32_t high_ref(uint32_t x)
{
    return x >> 20;
}

static uint32_t shifts_all_out(uint32_t x)
{
    return x / (1 << 10) / (1 << 10);
}

LC_KERNEL(high, high_ref)
{
    lc_result("high", lc_call((uint32_t)lc_int("x", 0, PLANTED ? 99999 : UINT32_MAX)));
}
LC_VARIANT(high, any, shifts_all_out);
