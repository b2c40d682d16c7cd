/* Variants that could pass on what an earlier pass or call has left behind. */
#include <stdlib.h>

#include "../bugs/planted.h"

static void fold_parity(const uint8_t *x, size_t n, uint32_t *parity)
{
    *parity = 0;
    for (size_t i = 0; i < n; i++)
        *parity = *parity * 31 ^ x[i];
}

static void parity_unless_12(const uint8_t *x, size_t n, uint32_t *parity)
{
    if (!PLANTED || n < 12)
        fold_parity(x, n, parity);
}

static void parity_ref(const uint8_t *x, size_t n, uint32_t *parity)
{
    uint32_t word = 0;
    for (size_t i = 0; i < n; i++)
        word = word * 31 ^ x[i];
    *parity = word;
}

#define PARITY_KERNEL(name, declaration, pointer, release)         \
    static void name(const uint8_t *x, size_t n, uint32_t *parity) \
    {                                                              \
        parity_unless_12(x, n, parity);                            \
    }                                                              \
    LC_KERNEL(parity_##name, parity_ref)                           \
    {                                                              \
        size_t n = lc_size("n", 0, 40);                            \
        declaration;                                               \
        lc_call(lc_in(uint8_t, "x", n), n, pointer);               \
        lc_result("parity", *(pointer));                           \
        release;                                                   \
    }                                                              \
    LC_VARIANT(parity_##name, any, name)

PARITY_KERNEL(inherits_from_stack, uint32_t words[40], &words[20], );
PARITY_KERNEL(inherits_from_static, static uint32_t word, &word, );
PARITY_KERNEL(inherits_from_heap, uint32_t *words = malloc(200), &words[20], free(words));

static void step_ref(uint8_t *dst, const uint8_t *src, int call)
{
    *dst = (uint8_t)(*src + call);
}

static void wrong_in_call_77(uint8_t *dst, const uint8_t *src, int call)
{
    *dst = (uint8_t)(*src + call + (PLANTED && call == 77));
}

static void borrows_in_call_45(uint8_t *dst, const uint8_t *src, int call)
{
    *dst = (uint8_t)(*src + call);
    if (PLANTED && (call == 45 || call == 46))
        ((volatile uint8_t *)src)[1] ^= 1;
}

LC_KERNEL(step, step_ref)
{
    const uint8_t *src = lc_in(uint8_t, "src", 2);
    uint8_t *dst = lc_out(uint8_t, "dst", 1);
    for (int call = 1; call <= 90; call++)
        lc_call(dst, src, call);
}
LC_VARIANT(step, any, wrong_in_call_77);
LC_VARIANT(step, any, borrows_in_call_45);

static uint64_t clamp_ref(uint64_t limit, const int64_t *x)
{
    return limit / 2 + (uint64_t)(*x < 0 ? -*x : *x);
}

static uint64_t halves_with_sign(uint64_t limit, const int64_t *x)
{
    const uint64_t half = PLANTED && sizeof(size_t) == 8 ? (uint64_t)((int64_t)limit >> 1)
                          : PLANTED                      ? (uint64_t)((int32_t)limit >> 1)
                                                         : limit >> 1;
    return half + (uint64_t)llabs(*x);
}

/* The bounds are exact: the first is never passed, and the second is reached. */
static uint64_t misses_highest(uint64_t limit, const int64_t *x)
{
    return *x == INT64_MIN || *x > INT64_MAX - 2 || (PLANTED && *x == INT64_MAX - 2)
               ? 0
               : limit / 2 + (uint64_t)llabs(*x);
}

LC_KERNEL(clamp, clamp_ref)
{
    const int64_t *x =
        lc_in(int64_t, "x", 1, .min = INT64_MIN + 1, .max = INT64_MAX - lc_pick("less", 2));
    lc_result("sum", lc_call(lc_size("limit", 0, SIZE_MAX), x));
}
LC_VARIANT(clamp, any, halves_with_sign);
LC_VARIANT(clamp, any, misses_highest);
