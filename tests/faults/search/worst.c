/* Bugs that need several extremes at once, a later draw, or a constant with its other sign.
 * -DCORRECT builds their correct versions. */
#include "../bugs/planted.h"

/* The numbers are volatile, so that the code does not give them away. */
static volatile const uint32_t block = 4100, modulus = 1000003;

static uint32_t checksum_ref(uint32_t sum, uint32_t gain, const uint16_t *x, size_t n)
{
    uint64_t wide = sum;
    for (size_t i = 0; i < n; i++)
        wide += (uint64_t)x[i] * gain;
    return (uint32_t)(wide % modulus);
}

/* A block fits in 32 bits, but not after the elements that align the pointer. */
static uint32_t head_overflows(uint32_t sum, uint32_t gain, const uint16_t *x, size_t n)
{
    for (; n > 0 && (uintptr_t)x % 16; n--)
        sum += *x++ * gain;
    for (sum = PLANTED ? sum : sum % modulus; n > 0; sum %= modulus)
        for (uint32_t k = 0; k < block && n > 0; k++, n--)
            sum += *x++ * gain;
    return sum % modulus;
}

LC_KERNEL(checksum, checksum_ref)
{
    size_t n = lc_size("n", 0, 20000);
    uint32_t sum = (uint32_t)lc_int("sum", 0, 1000002), gain = (uint32_t)lc_int("gain", 0, 1023);
    lc_result("sum", lc_call(sum, gain, lc_in(uint16_t, "x", n, .max = 1023), n));
}

LC_VARIANT(checksum, any, head_overflows);

enum { TERMS = 20 };

static int64_t total_ref(const int32_t *terms)
{
    int64_t total = 0;
    for (int i = 0; i < TERMS; i++)
        total += terms[i];
    return total;
}

static int64_t last_term_differs(const int32_t *terms)
{
    int64_t total = PLANTED && terms[TERMS - 1] == 54321 && terms[0] != terms[TERMS - 1];
    for (int i = TERMS; i-- > 0;)
        total += terms[i];
    return total;
}

LC_KERNEL(twenty_names, total_ref)
{
    int32_t terms[TERMS];
    for (int i = 0; i < TERMS; i++)
        terms[i] = (int32_t)lc_int((char[]){(char)('a' + i), 0}, -100000, 100000);
    lc_result("total", lc_call(terms));
}

LC_VARIANT(twenty_names, any, last_term_differs);

LC_KERNEL(twenty_repeats, total_ref)
{
    int32_t terms[TERMS];
    for (int i = 0; i < TERMS; i++)
        terms[i] = (int32_t)lc_int("term", -100000, 100000);
    lc_result("total", lc_call(terms));
}

LC_VARIANT(twenty_repeats, any, last_term_differs);

static size_t lengths_ref(const size_t *n, int count)
{
    return count ? n[count - 1] + lengths_ref(n, count - 1) : 0;
}

static size_t fourth_in_16_bits(const size_t *n, int count)
{
    size_t total = 0;
    for (int i = 0; i < count; i++)
        total += PLANTED && i == 3 ? (uint16_t)n[i] : n[i];
    return total;
}

/* Only one case in four has the fourth. */
LC_KERNEL(lengths, lengths_ref)
{
    size_t n[4];
    const int count = (int)lc_pick("count", 1, 2, 3, 4);
    for (int i = 0; i < count; i++)
        n[i] = lc_size("n", 0, 66000);
    lc_result("total", lc_call(n, count));
}

LC_VARIANT(lengths, any, fourth_in_16_bits);

static volatile const float none = 0;

static float gate_ref(const float *x)
{
    return __builtin_fabsf(*x) >= 1000 / (8 + none) ? 0 : *x;
}

static float negative_threshold(const float *x)
{
    return __builtin_fabsf(*x) >= 125 + none && !(PLANTED && *x == -(125 + none)) ? 0 : *x;
}

LC_KERNEL(gate, gate_ref)
{
    lc_result("y", lc_call(lc_in(float, "x", 1)));
}

LC_VARIANT(gate, any, negative_threshold);

static void filter_ref(int64_t *y, const uint8_t *x, const uint8_t *taps, size_t n, size_t count)
{
    for (size_t i = 0; i < n; i++) {
        y[i] = 0;
        for (size_t k = 0; k < count; k++)
            y[i] += (int64_t)x[i + k] * taps[k];
    }
}

static void body_in_32_bits(int64_t *y, const uint8_t *x, const uint8_t *taps, size_t n,
                            size_t count)
{
    for (size_t i = 0; i < n; i++) {
        uint64_t sum = 0;
        for (size_t k = count; k-- > 0;)
            sum += (uint64_t)x[i + k] * taps[k];
        y[i] = PLANTED && i + 4 <= n ? (int32_t)sum : (int64_t)sum;
    }
}

/* It has as many outputs as inputs, but is a sum over its taps. */
LC_KERNEL(filter, filter_ref)
{
    const size_t n = lc_size("n", 1, 500), count = lc_size("count", 1, 40000);
    lc_call(lc_out(int64_t, "y", n), lc_in(uint8_t, "x", n + count - 1),
            lc_in(uint8_t, "taps", count), n, count);
}

LC_VARIANT(filter, any, body_in_32_bits);
