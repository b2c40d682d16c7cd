/* The weight family's references, against values worked out from the H.264 formulas. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "weight/weight.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

static void weights_one_sample(void **state)
{
    static const struct {
        int bit_depth;
        lk_weight w;
        uint16_t p, expected;
    } cases[] = {
        {8, {5, 37, -3}, 100, 113},      /* 115.625 rounds up */
        {8, {7, 128, 0}, 255, 255},      /* the default weight */
        {8, {0, 3, 4}, 10, 34},          /* no rounding term */
        {8, {1, 1, 0}, 5, 3},            /* 2.5 rounds up */
        {8, {1, -1, 10}, 5, 8},          /* and so does -2.5 */
        {8, {2, -1, 10}, 7, 8},          /* -1.75 rounds down */
        {8, {0, 2, -128}, 150, 172},     /* the offset comes before the clip */
        {8, {0, 128, 127}, 255, 255},    /* the largest sum */
        {8, {0, -128, -128}, 255, 0},    /* the smallest */
        {10, {5, 37, -3}, 400, 451},     /* 462.5 and an offset of -12 */
        {10, {6, 65, 0}, 1023, 1023},    /* 1039 clips */
        {14, {7, -64, 127}, 16000, 128}, /* -8000 + 8128 */
        {14, {0, 128, -128}, 16383, 16383},
    };
    (void)state;
    for (size_t i = 0; i < COUNT(cases); i++) {
        uint16_t out;
        lk_weight_u16_ref(&out, 1, &cases[i].p, 1, 1, 1, &cases[i].w, cases[i].bit_depth);
        assert_int_equal(out, cases[i].expected);
        if (cases[i].bit_depth == 8) {
            uint8_t p = (uint8_t)cases[i].p;
            lk_weight_u8_ref(&p, 1, &p, 1, 1, 1, &cases[i].w);
            assert_int_equal(p, cases[i].expected);
        }
    }
}

static void weights_two_samples(void **state)
{
    static const struct {
        int bit_depth;
        lk_biweight w;
        uint16_t p0, p1, expected;
    } cases[] = {
        {8, {5, 32, 32, 0, 0}, 10, 13, 12},       /* the average, rounded up */
        {8, {5, 37, 27, -3, 8}, 100, 200, 145},   /* 142.19, and 2.5 rounded up */
        {8, {0, 1, 1, -2, -1}, 10, 10, 9},        /* -1.5 rounds up */
        {8, {5, 128, -64, 0, 0}, 100, 150, 50},   /* extrapolation */
        {8, {7, 128, -1, 127, 127}, 255, 0, 255}, /* 127.5 + 127, past 16 signed bits */
        {8, {7, -64, -64, 127, 127}, 200, 200, 27},
        {8, {0, 64, 64, 0, 0}, 255, 255, 255},
        {8, {0, -128, 0, 0, 0}, 255, 255, 0},
        {10, {0, 1, 1, 1, 0}, 500, 500, 502},        /* offsets are scaled before they are halved */
        {14, {6, 100, 28, -128, 0}, 16383, 0, 8703}, /* 12799.2 - 4096 */
    };
    (void)state;
    for (size_t i = 0; i < COUNT(cases); i++) {
        uint16_t out;
        lk_biweight_u16_ref(&out, 1, &cases[i].p0, 1, &cases[i].p1, 1, 1, 1, &cases[i].w,
                            cases[i].bit_depth);
        assert_int_equal(out, cases[i].expected);
        if (cases[i].bit_depth == 8) {
            uint8_t p0 = (uint8_t)cases[i].p0, p1 = (uint8_t)cases[i].p1;
            lk_biweight_u8_ref(&p0, 1, &p0, 1, &p1, 1, 1, 1, &cases[i].w);
            assert_int_equal(p0, cases[i].expected);
        }
    }
}

static void follows_each_stride(void **state)
{
    const uint8_t a[] = {1, 2, 3, 4}, b[] = {10, 20, 0, 0, 30, 40};
    const uint16_t a16[] = {1, 2, 3, 4}, b16[] = {10, 20, 0, 0, 30, 40};
    const lk_weight twice = {0, 2, 0};
    const lk_biweight sum = {0, 2, 2, 0, 0};
    uint8_t out[5] = {0};
    uint16_t out16[5] = {0};
    (void)state;

    lk_weight_u8_ref(out, 3, a + 2, -2, 2, 2, &twice);
    assert_memory_equal(out, ((uint8_t[]){6, 8, 0, 2, 4}), sizeof out);
    lk_weight_u16_ref(out16, 3, a16 + 2, -2, 2, 2, &twice, 10);
    assert_memory_equal(out16, ((uint16_t[]){6, 8, 0, 2, 4}), sizeof out16);
    lk_biweight_u8_ref(out, 3, a + 2, -2, b, 4, 2, 2, &sum);
    assert_memory_equal(out, ((uint8_t[]){13, 24, 0, 31, 42}), sizeof out);
    lk_biweight_u16_ref(out16, 3, a16 + 2, -2, b16, 4, 2, 2, &sum, 10);
    assert_memory_equal(out16, ((uint16_t[]){13, 24, 0, 31, 42}), sizeof out16);
}

enum { SIDE = 17 };

/* Checks that only the top left of `plane` holds `value`, and clears it. */
static void expect_block(uint8_t *plane, int width, int height, int value)
{
    for (int i = 0; i < SIDE * SIDE; i++) {
        assert_int_equal(plane[i], i % SIDE < width && i / SIDE < height ? value : 0);
        plane[i] = 0;
    }
}

static void partitions_have_their_sizes(void **state)
{
    const uint8_t zeros[16] = {0};
    uint8_t out[SIDE * SIDE] = {0};
    (void)state;
#define CHECK(W, H)                                                                                \
    lk_weight_##W##x##H##_u8_ref(out, SIDE, zeros, 0, &(lk_weight){0, 1, 7});                      \
    expect_block(out, W, H, 7);                                                                    \
    lk_biweight_##W##x##H##_u8_ref(out, SIDE, zeros, 0, zeros, 0, &(lk_biweight){0, 1, 1, 8, 10}); \
    expect_block(out, W, H, 9);
    LK_PARTITIONS(CHECK)
}

static void sums_distances_in_raster_order(void **state)
{
    /* 100 * 3 / 2 + 4 * 4 predicts 166. Block n is n away from that, on either side by turns. */
    uint16_t cur[16 * 16], ref[16];
    uint32_t sad[16];
    (void)state;
    for (int y = 0; y < 16; y++) {
        ref[y] = 100;
        for (int x = 0; x < 16; x++)
            cur[16 * y + x] = (uint16_t)(166 + (x % 2 ? 1 : -1) * (y / 4 * 4 + x / 4));
    }
    lk_weighted_sad_u16_ref(sad, cur, 16, ref, 0, &(lk_weight){1, 3, 4}, 10);
    for (int n = 0; n < 16; n++)
        assert_int_equal(sad[n], 16 * n);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(weights_one_sample),
        cmocka_unit_test(weights_two_samples),
        cmocka_unit_test(follows_each_stride),
        cmocka_unit_test(partitions_have_their_sizes),
        cmocka_unit_test(sums_distances_in_raster_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
