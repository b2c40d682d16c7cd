/* Wrong results that need a certain value. */
#include "planted.h"

#include <float.h>
#include <math.h>

static int32_t dot_ref(const int8_t *a, const int8_t *b, size_t n)
{
    int32_t sum = 0;
    for (size_t i = 0; i < n; i++)
        sum += a[i] * b[i];
    return sum;
}

/* Two products fit in 16 bits, unless both are -128 * -128. */
static int32_t pairs_in_16_bits(const int8_t *a, const int8_t *b, size_t n)
{
    int32_t sum = n % 2 ? a[n - 1] * b[n - 1] : 0;
    for (size_t i = 0; i + 2 <= n; i += 2) {
        const int32_t pair = a[i] * b[i] + a[i + 1] * b[i + 1];
        sum += PLANTED ? (int16_t)pair : pair;
    }
    return sum;
}

static int32_t magic_value_in_tail(const int8_t *a, const int8_t *b, size_t n)
{
    const int is_lost = PLANTED && n % 16 != 0 && a[n - 1] == 0x5a;
    int32_t sum = 0;
    for (size_t i = 0; i < n - is_lost; i++)
        sum += a[i] * b[i];
    return sum;
}

LC_KERNEL(dot, dot_ref)
{
    size_t n = lc_size("n", 0, 100);
    int8_t *a = lc_in(int8_t, "a", n);
    lc_result("dot", lc_call(a, lc_in(int8_t, "b", n), n));
}

LC_VARIANT(dot, any, pairs_in_16_bits);
LC_VARIANT(dot, any, magic_value_in_tail);

static float limit(float x, float high)
{
    return x > high ? high : x;
}

static void limit_ref(float *dst, const float *src, size_t n, float high)
{
    for (size_t i = 0; i < n; i++)
        dst[i] = limit(src[i], high);
}

static void loses_nan(float *dst, const float *src, size_t n, float high)
{
    for (size_t i = 0; i < n; i++)
        dst[i] = PLANTED && isnan(src[i]) ? high : limit(src[i], high);
}

static void loses_infinity(float *dst, const float *src, size_t n, float high)
{
    for (size_t i = 0; i < n; i++)
        dst[i] = PLANTED && src[i] < -FLT_MAX ? -FLT_MAX : limit(src[i], high);
}

static void loses_sign_of_zero(float *dst, const float *src, size_t n, float high)
{
    for (size_t i = 0; i < n; i++)
        dst[i] = PLANTED ? limit(src[i], high) + 0.0F : limit(src[i], high);
}

static void flushes_subnormals(float *dst, const float *src, size_t n, float high)
{
    for (size_t i = 0; i < n; i++)
        dst[i] = PLANTED && fabsf(src[i]) < FLT_MIN ? src[i] * 0 : limit(src[i], high);
}

LC_KERNEL(limit, limit_ref)
{
    size_t n = lc_size("n", 0, 20);
    float high = (float)lc_real("high", 1, 6);
    float *src = lc_in(float, "src", n);
    lc_call(lc_out(float, "dst", n), src, n, high);
}

LC_VARIANT(limit, any, loses_nan);
LC_VARIANT(limit, any, loses_infinity);
LC_VARIANT(limit, any, loses_sign_of_zero);
LC_VARIANT(limit, any, flushes_subnormals);
