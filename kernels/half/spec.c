#include "half.h"

#include <lanecheck.h>
#include <string.h>

enum { MAX_N = 70000 };

#define NO_LIMIT __builtin_nan("") /* as .min or .max */

/* A half between -4 and 4, or any half at all, including NaN and the infinities. */
static lk_f16 draw_factor(void)
{
    lk_f16 k = (lk_f16)(float)lc_real("k", -4, 4);

    if (lc_pick("any_k", 0, 1)) {
        uint16_t bits = (uint16_t)lc_int("k_bits", 0, UINT16_MAX);

        memcpy(&k, &bits, sizeof k);
    }
    return k;
}

#define VARIANTS(name)                   \
    LC_VARIANT(name, neon, name##_neon); \
    LC_VARIANT(name, mve, name##_mve);   \
    LC_VARIANT(name, sve2, name##_sve2)

/* The state is not compared, so only later calls show that it is right. With many taps, unbounded
 * samples make every output NaN or infinite, so most cases keep them between -2 and 2. */
LC_KERNEL(lk_fir_f16, lk_fir_f16_ref)
{
    size_t taps = lc_size("taps", 1, 300);
    int calls = (int)lc_pick("calls", 1, 2, 3, 4);
    double limit = lc_pick("any_values", 0, 0, 0, 1) ? NO_LIMIT : 2;
    lk_f16 *coeffs = lc_in(lk_f16, "coeffs", taps, .min = -limit, .max = limit);
    lk_f16 *state = lc_scratch(lk_f16, "state", LK_FIR_STATE_LEN(taps));

    memset(state, 0, LK_FIR_STATE_LEN(taps) * sizeof *state);
    while (calls--) {
        size_t n = lc_size("n", 0, 4100); /* several blocks of the longest SVE vectors */
        lk_f16 *src = lc_in(lk_f16, "src", n, .min = -limit, .max = limit);
        lk_f16 *dst = lc_out(lk_f16, "dst", n);

        lc_call(dst, src, n, coeffs, taps, state);
    }
}

VARIANTS(lk_fir_f16);
LC_BENCH(lk_fir_f16, "taps=4,n=256");
LC_BENCH(lk_fir_f16, "taps=8,n=256");
LC_BENCH(lk_fir_f16, "taps=32,n=256");
LC_BENCH(lk_fir_f16, "taps=64,n=256");
LC_BENCH(lk_fir_f16, "taps=29,n=61");

#define BINARY(name)                                                                        \
    LC_KERNEL(name, name##_ref)                                                             \
    {                                                                                       \
        size_t n = lc_size("n", 0, MAX_N);                                                  \
        lk_f16 *a = lc_in(lk_f16, "a", n);                                                  \
        lk_f16 *b = lc_in(lk_f16, "b", n, .alias = "a");                                    \
        lk_f16 *dst = lc_out(lk_f16, "dst", n, .alias = lc_pick("over", 0, 1) ? "b" : "a"); \
                                                                                            \
        lc_call(dst, a, b, n);                                                              \
    }                                                                                       \
    VARIANTS(name);                                                                         \
    LC_BENCH(name, "n=1024")

BINARY(lk_add_f16);
BINARY(lk_sub_f16);
BINARY(lk_mul_f16);

LC_KERNEL(lk_scale_f16, lk_scale_f16_ref)
{
    size_t n = lc_size("n", 0, MAX_N);
    lk_f16 k = draw_factor();
    lk_f16 *src = lc_in(lk_f16, "src", n);
    lk_f16 *dst = lc_out(lk_f16, "dst", n, .alias = "src");

    lc_call(dst, src, n, k);
}

VARIANTS(lk_scale_f16);
LC_BENCH(lk_scale_f16, "n=1024");

LC_KERNEL(lk_axpy_f16, lk_axpy_f16_ref)
{
    size_t n = lc_size("n", 0, MAX_N);
    lk_f16 k = draw_factor();
    lk_f16 *x = lc_in(lk_f16, "x", n);
    lk_f16 *y = lc_inout(lk_f16, "y", n, .alias = "x");

    lc_call(y, x, n, k);
}

VARIANTS(lk_axpy_f16);
LC_BENCH(lk_axpy_f16, "n=1024");

enum { FRACTION_BITS = 10, TOP_EXPONENT = 31 };

/* A magnitude is significand * 2^(exponent - 25). */
struct parts {
    uint32_t significand, exponent;
};

static struct parts parts_of(const lk_f16 *half)
{
    uint16_t bits;

    memcpy(&bits, half, sizeof bits);
    uint32_t exponent = bits >> FRACTION_BITS & TOP_EXPONENT, is_normal = exponent != 0;
    return (struct parts){is_normal << FRACTION_BITS | bits % (1 << FRACTION_BITS),
                          exponent + !is_normal};
}

/* The reference and the variant may each be off by the documented bound. It is worked out in
 * integers, since under QEMU that takes a tenth of the time. */
static double dot_tolerance(const lk_f16 *a, const lk_f16 *b, size_t n)
{
    uint64_t sums[2 * TOP_EXPONENT] = {0}; /* of the products' magnitudes, by exponent */

    for (size_t i = 0; i < n; i++) {
        struct parts x = parts_of(&a[i]), y = parts_of(&b[i]);

        if (x.exponent == TOP_EXPONENT || y.exponent == TOP_EXPONENT)
            return 0;
        sums[x.exponent + y.exponent] += (uint64_t)x.significand * y.significand;
    }
    double magnitude = 0;
    for (size_t i = 2 * TOP_EXPONENT; i-- > 0;)
        magnitude = 2 * magnitude + (double)sums[i];
    return n > 1 ? 2 * (double)(n - 1) * 0x1p-24 * (magnitude * 0x1p-50) : 0;
}

static void truncate_all(lk_f16 *p, size_t n)
{
    for (size_t i = 0; i < n; i++)
        p[i] = (lk_f16)(float)(int)(float)p[i];
}

/* For a large n the bound would hide a lost element. Small integers add up exactly in any order
 * (15 * 15 * MAX_N < 2^24), so they get no tolerance. */
LC_KERNEL(lk_dot_f16, lk_dot_f16_ref)
{
    enum { FINITE, INTEGERS, ANY };
    size_t n = lc_size("n", 0, MAX_N);
    int values = (int)lc_pick("values", FINITE, INTEGERS, ANY);
    double limit = values == INTEGERS ? 15 : NO_LIMIT;
    lk_f16 *a = lc_in(lk_f16, "a", n, .min = -limit, .max = limit, .finite = values != ANY);
    lk_f16 *b = lc_in(lk_f16, "b", n, .min = -limit, .max = limit, .finite = values != ANY);

    if (values == INTEGERS) {
        truncate_all(a, n);
        truncate_all(b, n);
    }
    lc_result("dot", lc_call(a, b, n), .abs = values == INTEGERS ? 0 : dot_tolerance(a, b, n));
}

VARIANTS(lk_dot_f16);
LC_BENCH(lk_dot_f16, "n=1024");
