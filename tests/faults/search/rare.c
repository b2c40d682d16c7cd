/* Twenty bugs that need one arbitrary size, alone or with a rare alignment, stride or value. Each
 * variant has one, and -DCORRECT builds its correct version. */
#include "../bugs/planted.h"

#define AT(pointer, modulus) ((uintptr_t)(pointer) % (modulus))

__attribute__((noinline)) static void invert_bytes(uint8_t *dst, const uint8_t *src, size_t n)
{
    for (size_t i = 0; i < n; i++)
        dst[i] = (uint8_t)~src[i];
}

static void invert_ref(uint8_t *dst, const uint8_t *src, size_t n)
{
    for (size_t i = 0; i < n; i++)
        dst[i] = (uint8_t)~src[i];
}

LC_KERNEL(invert, invert_ref)
{
    size_t n = lc_size("n", 0, 50000);
    uint8_t *src = lc_in(uint8_t, "src", n);
    lc_call(lc_out(uint8_t, "dst", n, .alias = "src"), src, n);
}

#define INVERT(name, condition)                                  \
    static void name(uint8_t *dst, const uint8_t *src, size_t n) \
    {                                                            \
        const bool is_rare = condition;                          \
        invert_bytes(dst, src, n);                               \
        if (is_rare)                                             \
            dst[n / 2] += PLANTED;                               \
    }                                                            \
    LC_VARIANT(invert, any, name)

INVERT(size_1500, n == 1500);
INVERT(size_4801, n == 4801);
INVERT(size_44100, n == 44100);
INVERT(sizes_3000_to_3003, n >= 3000 && n <= 3003);
INVERT(vectors_313_tail_5, n / 16 == 313 && n % 16 == 5);
INVERT(tail_9_past_6000, n > 6000 && n % 32 == 9);
INVERT(size_777_aligned, n == 777 && AT(src, 16) == 5);
INVERT(size_45_aligned, n == 45 && AT(dst, 32) == 9);
INVERT(size_2500_aligned, n == 2500 && AT(dst, 8) == 3);
INVERT(size_150_both_aligned, n == 150 && AT(src, 4) == 1 && AT(dst, 4) == 2);
INVERT(size_333_first_value, n == 333 && src[0] == 0x5b);
INVERT(size_91_last_value, n == 91 && src[90] == 201);
INVERT(size_1234_in_place, n == 1234 && dst == src);

#define BLOCK \
    uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *src, ptrdiff_t src_stride, int w, int h

__attribute__((noinline)) static void invert_block(BLOCK)
{
    for (int y = 0; y < h; y++)
        invert_bytes(dst + y * dst_stride, src + y * src_stride, (size_t)w);
}

static void invert_rows_ref(BLOCK)
{
    for (int y = 0; y < h; y++)
        invert_ref(dst + y * dst_stride, src + y * src_stride, (size_t)w);
}

LC_KERNEL(invert_rows, invert_rows_ref)
{
    int w = (int)lc_size("w", 1, 800), h = (int)lc_size("h", 1, 60);
    ptrdiff_t dst_stride, src_stride;
    uint8_t *src = lc_in(uint8_t, "src", w, .rows = h, .stride = &src_stride);
    uint8_t *dst = lc_out(uint8_t, "dst", w, .rows = h, .stride = &dst_stride);
    lc_call(dst, dst_stride, src, src_stride, w, h);
}

#define INVERT_ROWS(name, condition)                          \
    static void name(BLOCK)                                   \
    {                                                         \
        invert_block(dst, dst_stride, src, src_stride, w, h); \
        if (condition)                                        \
            dst[0] += PLANTED;                                \
    }                                                         \
    LC_VARIANT(invert_rows, any, name)

INVERT_ROWS(width_173_both_upward, w == 173 && src_stride < 0 && dst_stride < 0);
INVERT_ROWS(block_200_by_11_upward, w == 200 && h == 11 && dst_stride < 0);
INVERT_ROWS(width_720_flipped, w == 720 && h > 1 && src_stride < 0 && dst_stride > 0);
INVERT_ROWS(block_44_by_50_tight, w == 44 && h == 50 && src_stride == w);

__attribute__((noinline)) static uint32_t weigh_words(const uint32_t *x, size_t n, int32_t gain)
{
    uint32_t sum = 0;
    for (size_t i = 0; i < n; i++)
        sum += x[i] * (uint32_t)gain;
    return sum;
}

static uint32_t size_29_with_word(const uint32_t *x, size_t n, int32_t gain)
{
    return weigh_words(x, n, gain) + (PLANTED && n == 29 && x[17] == 0x12345678);
}

static uint32_t size_600_with_gain(const uint32_t *x, size_t n, int32_t gain)
{
    return weigh_words(x, n, gain) + (PLANTED && n == 600 && gain == -7777);
}

static uint32_t weigh_ref(const uint32_t *x, size_t n, int32_t gain)
{
    uint32_t sum = 0;
    for (size_t i = 0; i < n; i++)
        sum += x[i];
    return sum * (uint32_t)gain;
}

LC_KERNEL(weigh, weigh_ref)
{
    size_t n = lc_size("n", 0, 700);
    int32_t gain = (int32_t)lc_int("gain", INT16_MIN, INT16_MAX);
    lc_result("sum", lc_call(lc_in(uint32_t, "x", n), n, gain));
}

LC_VARIANT(weigh, any, size_29_with_word);
LC_VARIANT(weigh, any, size_600_with_gain);

__attribute__((noinline)) static size_t count_positives(const float *x, size_t n)
{
    size_t count = 0;
    for (size_t i = 0; i < n; i++)
        count += x[i] > 0;
    return count;
}

static size_t size_53_with_float(const float *x, size_t n)
{
    return count_positives(x, n) + (PLANTED && n == 53 && x[52] == 0.3F);
}

static size_t positives_ref(const float *x, size_t n)
{
    size_t count = 0;
    while (n > 0)
        count += x[--n] > 0;
    return count;
}

LC_KERNEL(positives, positives_ref)
{
    size_t n = lc_size("n", 0, 100);
    lc_result("count", lc_call(lc_in(float, "x", n), n));
}

LC_VARIANT(positives, any, size_53_with_float);
