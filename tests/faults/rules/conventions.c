/* The specs for conventions_a64.S and conventions_arm.S. */
#include "../bugs/planted.h"

/* The last argument is on the stack. */
typedef int32_t sum_function(int32_t x, uint8_t byte, int, int, int, int, int, int, int16_t half);
sum_function widens_byte, widens_stacked_half, restores_zero_mode, clears_rounding,
    assumes_16_aligned;

static int32_t sum_ref(int32_t x, uint8_t byte, int a, int b, int c, int d, int e, int f,
                       int16_t half)
{
    return x + byte + half + a + b + c + d + e + f;
}

LC_KERNEL(sum, sum_ref)
{
    lc_result("sum", lc_call(lc_int("x", 0, 9), lc_int("byte", 0, 255), 0, 0, 0, 0, 0, 0,
                             lc_int("half", -9, 9)));
}
LC_VARIANT(sum, a64, widens_byte);
LC_VARIANT(sum, a64, widens_stacked_half);
LC_VARIANT(sum, any, restores_zero_mode);
LC_VARIANT(sum, any, clears_rounding);
#ifdef __arm__
LC_VARIANT(sum, any, assumes_16_aligned);
#endif

#ifdef __aarch64__
float adds_upper_lane(float x);

static float same_ref(float x)
{
    return x;
}

LC_KERNEL(same, same_ref)
{
    lc_result("x", lc_call((float)lc_real("x", 1, 2)));
}
LC_VARIANT(same, a64, adds_upper_lane);

/* These travel in x0 and x1, in s0 and s1, and by address. */
struct sample {
    int32_t position[2];
    uint8_t colour[4];
};
struct point {
    float x, y;
};
struct frame {
    int64_t rows[3];
};
typedef float place_function(struct sample, struct point, struct frame, uint8_t last);
place_function widens_structure, adds_member_lane, widens_after_structures;

static float place_ref(struct sample sample, struct point point, struct frame frame, uint8_t last)
{
    return point.y + (float)(sample.colour[3] + frame.rows[2] + last);
}

LC_KERNEL(place, place_ref)
{
    const struct sample sample = {.colour[3] = (uint8_t)lc_int("colour", 0, 255)};
    const struct point point = {1, (float)lc_real("y", 1, 2)};
    lc_result("sum", lc_call(sample, point, (struct frame){{1, 2, 3}}, lc_int("last", 0, 255)));
}
LC_VARIANT(place, a64, widens_structure);
LC_VARIANT(place, a64, adds_member_lane);
LC_VARIANT(place, a64, widens_after_structures);

#define VECTOR_PCS __attribute__((aarch64_vector_pcs, noinline))
VECTOR_PCS int32x4_t loses_q20(int32x4_t x), loses_top_of_q9(int32x4_t x);

VECTOR_PCS static int32x4_t negate_ref(int32x4_t x)
{
    return vreinterpretq_s32_u32(0 - vreinterpretq_u32_s32(x));
}

LC_KERNEL(negate, negate_ref)
{
    const int32x4_t x = vld1q_s32(lc_in(int32_t, "x", 4));
    int32_t *y = lc_out(int32_t, "y", 4);
    vst1q_s32(y, lc_call(x));
}
LC_VARIANT(negate, a64, loses_q20);
LC_VARIANT(negate, a64, loses_top_of_q9);
#else
/* x is in s0, y in d1, z in s1 and w in s4, which leaves s5 free. */
float adds_free_single(float x, double y, float z, float w);

static float last_ref(float x, double y, float z, float w)
{
    return z + w;
}

LC_KERNEL(last, last_ref)
{
    lc_result("sum", lc_call(1, 2, (float)lc_real("z", 1, 2), (float)lc_real("w", 1, 2)));
}
LC_VARIANT(last, any, adds_free_single);

int8_t leaves_sum_wide(int8_t a, int8_t b);

static int8_t add_ref(int8_t a, int8_t b)
{
    return (int8_t)(a + b);
}

LC_KERNEL(add, add_ref)
{
    lc_result("sum", lc_call((int8_t)lc_int("a", 0, 127), 100));
}
LC_VARIANT(add, any, leaves_sum_wide);

sum_function leaves_block_open;
LC_VARIANT(sum, mve, leaves_block_open);

/* Under this convention, floats travel in core registers. */
#define BASE_PCS __attribute__((pcs("aapcs"), noinline))

BASE_PCS static float difference_ref(float a, double b, float c)
{
    return a - (float)b + c;
}

BASE_PCS static float swaps_core_floats(float a, double b, float c)
{
    return PLANTED ? (float)b - a + c : c + (a - (float)b);
}

LC_KERNEL(difference, difference_ref)
{
    lc_result("d", lc_call((float)lc_int("a", 1, 9), (double)lc_int("b", 1, 9), 4));
}
LC_VARIANT(difference, any, swaps_core_floats);
#endif
