/* The half references against values worked out from the format: 11 significant bits, a smallest
 * subnormal of 2^-24 and a largest finite value of 65504. */
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "half/half.h"

/* NOLINTBEGIN(bugprone-narrowing-conversions): every constant here is a half. */

#define COUNT(array) (sizeof(array) / sizeof *(array))

/* Compares bits, so that the sign of a zero counts. */
#define assert_halves(actual, ...)                              \
    do {                                                        \
        const lk_f16 expected[] = {__VA_ARGS__};                \
        assert_memory_equal(actual, expected, sizeof expected); \
    } while (0)

static void add_rounds_ties_to_even(void **unused)
{
    const lk_f16 a[] = {1.5, 2048, 2050, 65504, 65504, 0x1p-24, -0.0};
    const lk_f16 b[] = {2.25, 1, 1, 15, 16, 0x1p-24, -0.0};
    lk_f16 dst[COUNT(a)];

    (void)unused;
    lk_add_f16_ref(dst, a, b, COUNT(a));
    assert_halves(dst, 3.75, 2048, 2052, 65504, INFINITY, 0x1p-23, -0.0);
}

static void sub_keeps_subnormals(void **unused)
{
    const lk_f16 a[] = {1, 0x1.004p-14, 3, 4096};
    const lk_f16 b[] = {4, 0x1p-14, 3, 1};
    lk_f16 dst[COUNT(a)];

    (void)unused;
    lk_sub_f16_ref(dst, a, b, COUNT(a));
    assert_halves(dst, -3, 0x1p-24, 0.0, 4096);
}

static void mul_and_scale_round_once(void **unused)
{
    const lk_f16 a[] = {683, 0x1p-24, 0x3p-24, 256, -0.0};
    const lk_f16 b[] = {3, 0.5, 0.5, -256, 1};
    lk_f16 dst[COUNT(a)];

    (void)unused;
    lk_mul_f16_ref(dst, a, b, COUNT(a));
    assert_halves(dst, 2048, 0.0, 0x2p-24, -INFINITY, -0.0);
    lk_scale_f16_ref(dst, a, COUNT(a), -1.5);
    assert_halves(dst, -1024, -0x2p-24, -0x4p-24, -384, 0.0);
}

/* 3 * 683 is 2049, halfway between two halves. The addend decides, though a float would lose it. */
static void axpy_is_fused(void **unused)
{
    const lk_f16 x[] = {683, 683, 683, 683, 32768};
    lk_f16 y[] = {0x1p-24, -0x1p-24, 0, -2048, -65504};

    (void)unused;
    lk_axpy_f16_ref(y, x, COUNT(x), 3);
    assert_halves(y, 2050, 2048, 2048, 1, 32800);
}

static void dot_accumulates_in_float(void **unused)
{
    const lk_f16 a[] = {2048, 1, 683, -4};
    const lk_f16 b[] = {2048, 1, 3, 0.25};
    const lk_f16 tiny = 0x1p-24;

    (void)unused;
    assert_true(lk_dot_f16_ref(a, b, COUNT(a)) == 4196353.0F);
    assert_true(lk_dot_f16_ref(&tiny, &tiny, 1) == 0x1p-48F);
    assert_true(lk_dot_f16_ref(a, b, 0) == 0);
}

static void fir_impulse_gives_coefficients(void **unused)
{
    const lk_f16 coeffs[] = {0.5, -2, 3, 7};
    const lk_f16 src[] = {1, 0, 0, 0, 0, 0};
    lk_f16 state[LK_FIR_STATE_LEN(COUNT(coeffs))] = {0};
    lk_f16 dst[COUNT(src)];

    (void)unused;
    lk_fir_f16_ref(dst, src, COUNT(src), coeffs, COUNT(coeffs), state);
    assert_halves(dst, 0.5, -2, 3, 7, 0, 0);
}

/* The last output is 2048 + 1 + 1, which stays 2048; from the newest sample it would be 2050. */
static void fir_starts_at_the_oldest_sample(void **unused)
{
    const lk_f16 coeffs[] = {1, 1, 1};
    const lk_f16 src[] = {2048, 1, 1};
    lk_f16 state[LK_FIR_STATE_LEN(COUNT(coeffs))] = {0};
    lk_f16 dst[COUNT(src)];

    (void)unused;
    lk_fir_f16_ref(dst, src, COUNT(src), coeffs, COUNT(coeffs), state);
    assert_halves(dst, 2048, 2048, 2048);
}

static void fir_is_fused(void **unused)
{
    const lk_f16 coeffs[] = {3, 1};
    const lk_f16 src[] = {0x1p-24, 683};
    lk_f16 state[LK_FIR_STATE_LEN(COUNT(coeffs))] = {0};
    lk_f16 dst[COUNT(src)];

    (void)unused;
    lk_fir_f16_ref(dst, src, COUNT(src), coeffs, COUNT(coeffs), state);
    assert_halves(dst, 0x3p-24, 2050);
}

static void fir_with_one_tap_is_a_product(void **unused)
{
    const lk_f16 coeff = -2;
    const lk_f16 src[] = {0.0, -0.0, 3};
    lk_f16 state[LK_FIR_STATE_LEN(1)] = {0};
    lk_f16 dst[COUNT(src)];

    (void)unused;
    lk_fir_f16_ref(dst, src, COUNT(src), &coeff, 1, state);
    assert_halves(dst, -0.0, 0.0, -6);
}

/* Each output spells its last four samples in base 4. */
static void fir_ignores_how_a_signal_is_split(void **unused)
{
    const lk_f16 coeffs[] = {1, 4, 16, 64};
    const lk_f16 src[] = {1, 2, 3, 0, 2, 1};
    const size_t n = COUNT(src);

    (void)unused;
    for (size_t i = 0; i <= n; i++) {
        for (size_t j = i; j <= n; j++) {
            lk_f16 state[LK_FIR_STATE_LEN(COUNT(coeffs))] = {0};
            lk_f16 dst[COUNT(src)] = {0};

            lk_fir_f16_ref(dst, src, i, coeffs, COUNT(coeffs), state);
            lk_fir_f16_ref(dst + i, src + i, j - i, coeffs, COUNT(coeffs), state);
            lk_fir_f16_ref(dst + j, src + j, n - j, coeffs, COUNT(coeffs), state);
            assert_halves(dst, 1, 6, 27, 108, 178, 201);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(add_rounds_ties_to_even),
        cmocka_unit_test(sub_keeps_subnormals),
        cmocka_unit_test(mul_and_scale_round_once),
        cmocka_unit_test(axpy_is_fused),
        cmocka_unit_test(dot_accumulates_in_float),
        cmocka_unit_test(fir_impulse_gives_coefficients),
        cmocka_unit_test(fir_starts_at_the_oldest_sample),
        cmocka_unit_test(fir_is_fused),
        cmocka_unit_test(fir_with_one_tap_is_a_product),
        cmocka_unit_test(fir_ignores_how_a_signal_is_split),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* NOLINTEND(bugprone-narrowing-conversions) */
