/* The element-wise references against results worked out apart from them. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "elementwise/elementwise.h"

static void add_wraps(void **state)
{
    (void)state;
    const uint8_t a[] = {1, 200, 255, 128}, b[] = {2, 100, 1, 127}, expected[] = {3, 44, 0, 255};
    uint8_t dst[4];
    lk_add_u8_ref(dst, a, b, 4);
    assert_memory_equal(dst, expected, sizeof dst);
}

static void add_works_in_place_and_stops_at_n(void **state)
{
    (void)state;
    uint8_t a[] = {1, 2, 3};
    lk_add_u8_ref(a, a, a, 0);
    lk_add_u8_ref(a, a, a, 2);
    assert_memory_equal(a, ((uint8_t[]){2, 4, 3}), sizeof a);
}

/* `low` and `high` differ in the top bit, so the other signedness would order them wrongly. */
#define ASSERT_ORDER(t, T, low, high)                                 \
    do {                                                              \
        const T a[] = {low, high, 7, 5}, b[] = {high, low, 7, 6};     \
        const T min[] = {low, low, 7, 5}, max[] = {high, high, 7, 6}; \
        T dst[4];                                                     \
        lk_min_##t##_ref(dst, a, b, 4);                               \
        assert_memory_equal(dst, min, sizeof dst);                    \
        lk_max_##t##_ref(dst, a, b, 4);                               \
        assert_memory_equal(dst, max, sizeof dst);                    \
    } while (0)

static void min_and_max_follow_signedness(void **state)
{
    (void)state;
    ASSERT_ORDER(s8, int8_t, INT8_MIN, INT8_MAX);
    ASSERT_ORDER(u8, uint8_t, 0, UINT8_MAX);
    ASSERT_ORDER(s16, int16_t, INT16_MIN, INT16_MAX);
    ASSERT_ORDER(u16, uint16_t, 0, UINT16_MAX);
    ASSERT_ORDER(s32, int32_t, INT32_MIN, INT32_MAX);
    ASSERT_ORDER(u32, uint32_t, 0, UINT32_MAX);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(add_wraps),
        cmocka_unit_test(add_works_in_place_and_stops_at_n),
        cmocka_unit_test(min_and_max_follow_signedness),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
