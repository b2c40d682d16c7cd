/* Wrong results that need a certain size, and some that also need a certain value. */
#include "planted.h"

static void add_ref(int16_t *dst, const int16_t *a, const int16_t *b, size_t n)
{
    for (size_t i = 0; i < n; i++) {
        const int sum = a[i] + b[i];
        dst[i] = (int16_t)(sum > INT16_MAX ? INT16_MAX : sum < INT16_MIN ? INT16_MIN : sum);
    }
}

static inline void add_vector(int16_t *dst, const int16_t *a, const int16_t *b, size_t at)
{
    vst1q_s16(dst + at, vqaddq_s16(vld1q_s16(a + at), vld1q_s16(b + at)));
}

/* Returns where the tail starts. */
static size_t add_body(int16_t *dst, const int16_t *a, const int16_t *b, size_t n)
{
    size_t i = 0;
    for (; i + 8 <= n; i += 8)
        add_vector(dst, a, b, i);
    return i;
}

static void add_all(int16_t *dst, const int16_t *a, const int16_t *b, size_t n)
{
    const size_t tail = add_body(dst, a, b, n);
    add_ref(dst + tail, a + tail, b + tail, n - tail);
}

static void tail_of_seven(int16_t *dst, const int16_t *a, const int16_t *b, size_t n)
{
    add_all(dst, a, b, PLANTED && n % 8 == 7 ? n - 1 : n);
}

static void only_size_37(int16_t *dst, const int16_t *a, const int16_t *b, size_t n)
{
    add_all(dst, a, b, n);
    if (PLANTED && n == 37)
        dst[20] ^= 1;
}

static void long_path_tail(int16_t *dst, const int16_t *a, const int16_t *b, size_t n)
{
    add_all(dst, a, b, PLANTED && n > 256 && n % 64 == 63 ? n - 1 : n);
}

static void extremes_in_tail(int16_t *dst, const int16_t *a, const int16_t *b, size_t n)
{
    for (size_t i = add_body(dst, a, b, n); i < n; i++) {
        if (PLANTED && n > 64 && a[i] == INT16_MIN && b[i] == INT16_MAX)
            dst[i] = 0;
        else
            add_ref(dst + i, a + i, b + i, 1);
    }
}

/* A last vector that overlaps the one before adds twice when dst is a. */
static void overlapping_tail(int16_t *dst, const int16_t *a, const int16_t *b, size_t n)
{
    if (n < 8 || (!PLANTED && dst == a))
        add_all(dst, a, b, n);
    else if (add_body(dst, a, b, n) < n)
        add_vector(dst, a, b, n - 8);
}

LC_KERNEL(add, add_ref)
{
    size_t n = lc_size("n", 0, 400);
    int16_t *a = lc_in(int16_t, "a", n);
    int16_t *b = lc_in(int16_t, "b", n);
    lc_call(lc_out(int16_t, "dst", n, .alias = "a"), a, b, n);
}

LC_VARIANT(add, any, tail_of_seven);
LC_VARIANT(add, any, only_size_37);
LC_VARIANT(add, any, long_path_tail);
LC_VARIANT(add, any, extremes_in_tail);
LC_VARIANT(add, any, overlapping_tail);

static uint64_t add_up(const uint16_t *x, size_t n)
{
    uint64_t total = 0;
    for (size_t i = 0; i < n; i++)
        total += x[i];
    return total;
}

static uint64_t count_of_8_bits(const uint16_t *x, size_t n)
{
    const size_t vectors = PLANTED ? (uint8_t)(n / 8) : n / 8;
    return add_up(x, 8 * vectors) + add_up(x + n - n % 8, n % 8);
}

static uint64_t total_of_32_bits(const uint16_t *x, size_t n)
{
    return PLANTED ? (uint32_t)add_up(x, n) : add_up(x, n);
}

static uint64_t total_ref(const uint16_t *x, size_t n)
{
    uint64_t total = 0;
    while (n > 0)
        total += x[--n];
    return total;
}

LC_KERNEL(total, total_ref)
{
    size_t n = lc_size("n", 0, 70000);
    lc_result("total", lc_call(lc_in(uint16_t, "x", n), n));
}

LC_VARIANT(total, any, count_of_8_bits);
LC_VARIANT(total, any, total_of_32_bits);
