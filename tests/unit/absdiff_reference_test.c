/* The absdiff references against results worked out apart from them. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "absdiff/absdiff.h"

#define ASSERT_ELEMENTS(array, ...) \
    assert_memory_equal(array, ((__typeof__(array)){__VA_ARGS__}), sizeof(array))

/* The ends of a type are `span` apart, which is the largest U. The fourth element is past n. */
#define TEST_FORMS(t, T, U, UU, low, high, span)                   \
    static void forms_##t(void **state)                            \
    {                                                              \
        (void)state;                                               \
        const T a[] = {low, high, 3, 0}, b[] = {high, low, 10, 1}; \
        U narrow[] = {9, 9, 9, 9};                                 \
        UU wide[] = {9, 9, 9, 9};                                  \
        lk_abd_##t##_ref(narrow, a, b, 3);                         \
        ASSERT_ELEMENTS(narrow, span, span, 7, 9);                 \
        lk_abdl_##t##_ref(wide, a, b, 3);                          \
        ASSERT_ELEMENTS(wide, span, span, 7, 9);                   \
                                                                   \
        narrow[0] = 5;                                             \
        lk_aba_##t##_ref(narrow, a, b, 3);                         \
        ASSERT_ELEMENTS(narrow, 4, (span) - 1, 14, 9);             \
        wide[0] = (UU)~0ULL;                                       \
        lk_abal_##t##_ref(wide, a, b, 3);                          \
        ASSERT_ELEMENTS(wide, (span) - 1, 2ULL * (span), 14, 9);   \
    }
TEST_FORMS(s8, int8_t, uint8_t, uint16_t, -128, 127, 255)
TEST_FORMS(u8, uint8_t, uint8_t, uint16_t, 0, 255, 255)
TEST_FORMS(s16, int16_t, uint16_t, uint32_t, -32768, 32767, 65535)
TEST_FORMS(u16, uint16_t, uint16_t, uint32_t, 0, 65535, 65535)
TEST_FORMS(s32, int32_t, uint32_t, uint64_t, INT32_MIN, INT32_MAX, UINT32_MAX)
TEST_FORMS(u32, uint32_t, uint32_t, uint64_t, 0, UINT32_MAX, UINT32_MAX)

static void sad_follows_each_stride(void **state)
{
    (void)state;
    const uint8_t a8[] = {1, 20, 99, 200, 4}, b8[] = {2, 10, 100, 8};
    assert_int_equal(lk_sad_u8_ref(a8, 3, b8, 2, 2, 2), 1 + 10 + 100 + 4);
    assert_int_equal(lk_sad_u8_ref(a8, 3, b8 + 2, -2, 2, 2), 99 + 12 + 198 + 6);
    assert_int_equal(lk_sad_u8_ref(a8, 3, b8, 2, 0, 2), 0);

    const uint16_t a16[] = {1, 2000, 99, 60000, 4}, b16[] = {2, 1000, 100, 8};
    assert_int_equal(lk_sad_u16_ref(a16, 3, b16, 2, 2, 2), 1 + 1000 + 59900 + 4);
    assert_int_equal(lk_sad_u16_ref(a16 + 3, -3, b16, 2, 2, 2), 59998 + 996 + 99 + 1992);
    assert_int_equal(lk_sad_u16_ref(a16, 3, b16, 2, 2, 0), 0);
}

/* A stride of zero repeats one row. */
static void sad_passes_32_bits(void **state)
{
    (void)state;
    static uint16_t black[5000], white[5000];
    memset(white, 0xff, sizeof white);
    assert_int_equal(lk_sad_u8_ref((uint8_t *)black, 0, (uint8_t *)white, 0, 10000, 2000),
                     5100000000);
    assert_int_equal(lk_sad_u16_ref(white, 0, black, 0, 5000, 20), 6553500000);
}

/* The ramp is x + 8 * y. Over W x H samples from (x0, y0), it sums to W * H times its value at
 * their centre. */
static unsigned ramp_sum(int x0, int y0, int width, int height)
{
    return (unsigned)(width * height / 2 * (2 * x0 + width - 1 + 8 * (2 * y0 + height - 1)));
}

static void blocks_sum_a_ramp(void **state)
{
    (void)state;
    static const uint8_t black[16 * 16];
    uint8_t ramp[17 * 20];
    for (int i = 0; i < 17 * 20; i++)
        ramp[i] = (uint8_t)(i % 20 + 8 * (i / 20));
    const uint8_t *const refs[4] = {ramp, ramp + 1, ramp + 20, ramp + 23};
    uint32_t sad[4];

#define ASSERT_BLOCK(W, H)                                                                  \
    assert_int_equal(lk_sad_##W##x##H##_u8_ref(ramp, 20, black, 16), ramp_sum(0, 0, W, H)); \
    lk_sad_x4_##W##x##H##_u8_ref(sad, black, 16, refs, 20);                                 \
    ASSERT_ELEMENTS(sad, ramp_sum(0, 0, W, H), ramp_sum(1, 0, W, H), ramp_sum(0, 1, W, H),  \
                    ramp_sum(3, 1, W, H));
    LK_PARTITIONS(ASSERT_BLOCK)
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(forms_s8),
        cmocka_unit_test(forms_u8),
        cmocka_unit_test(forms_s16),
        cmocka_unit_test(forms_u16),
        cmocka_unit_test(forms_s32),
        cmocka_unit_test(forms_u32),
        cmocka_unit_test(sad_follows_each_stride),
        cmocka_unit_test(sad_passes_32_bits),
        cmocka_unit_test(blocks_sum_a_ramp),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
