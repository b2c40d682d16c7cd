/* Variants that hand all their work to code that the reference runs. */
#include "../bugs/planted.h"
#include "vacuous.h"

#define BUMP_KERNEL(name, reference)                                     \
    LC_KERNEL(name, reference)                                           \
    {                                                                    \
        const size_t n = lc_size("n", 0, 100);                           \
        lc_call(lc_out(uint8_t, "dst", n), lc_in(uint8_t, "src", n), n); \
    }

volatile bool has_simd = !PLANTED;
void (*volatile slot)(ARRAYS);

__attribute__((constructor)) static void fill_slot(void)
{
    slot = has_simd ? bump_simd : bump_ref;
}

static void switched_off(ARRAYS)
{
    const size_t body = PLANTED ? 0 : n / 16 * 16;
    if (body)
        bump_vectors(dst, src, body);
    bump_ref(dst + body, src + body, n - body);
}

static void asks_a_flag(ARRAYS)
{
    if (has_simd)
        bump_simd(dst, src, n);
    else
        bump_ref(dst, src, n);
}

static void through_a_slot(ARRAYS)
{
    slot(dst, src, n);
}

static void below_its_threshold(ARRAYS)
{
    if (n == 0 || !dst)
        return;
    (n > (PLANTED ? 1000 : 20) ? bump_simd : bump_ref)(dst, src, n);
}

static void in_blocks(ARRAYS)
{
    for (size_t i = 0; i < n; i += 32)
        (PLANTED ? bump_ref : bump_simd)(dst + i, src + i, n - i < 32 ? n - i : 32);
}

BUMP_KERNEL(bump, bump_ref)
LC_VARIANT(bump, any, switched_off);
LC_VARIANT(bump, any, asks_a_flag);
LC_VARIANT(bump, any, through_a_slot);
LC_VARIANT(bump, any, below_its_threshold);
LC_VARIANT(bump, any, in_blocks);

static void one_adapter(ARRAYS)
{
    (PLANTED ? bump_simd : bump_ref)(dst, src, n);
}

static void another_adapter(ARRAYS)
{
    bump_simd(dst, src, n);
}

BUMP_KERNEL(adapted, one_adapter)
LC_VARIANT(adapted, any, another_adapter);

static inline __attribute__((always_inline)) void bump_inline(ARRAYS)
{
    for (size_t i = 0; i < n; i++)
        dst[i] = src[i] + 1;
}

static void inlines_helper(ARRAYS)
{
    bump_inline(dst, src, n);
}

static void inlines_it_too(ARRAYS)
{
    const size_t body = PLANTED ? 0 : n / 16 * 16;
    if (body)
        bump_vectors(dst, src, body);
    bump_inline(dst + body, src + body, n - body);
}

BUMP_KERNEL(inlined, inlines_helper)
LC_VARIANT(inlined, any, inlines_it_too);

/* Only the tails differ, so a bug in the vectors would be on both sides. */
static void borrows_vectors(ARRAYS)
{
    const size_t body = PLANTED ? n / 16 * 16 : 0;
    if (body)
        bump_vectors(dst, src, body);
    for (size_t i = body; i < n; i++)
        dst[i] = src[i] + 1;
}

static void lends_vectors(ARRAYS)
{
    bump_vectors(dst, src, n);
    for (size_t i = n; i > n / 16 * 16; i--)
        dst[i - 1] = src[i - 1] + 1;
}

BUMP_KERNEL(borrowed, borrows_vectors)
LC_VARIANT(borrowed, any, lends_vectors);

static unsigned returns_its_result(const uint8_t *x, size_t n)
{
    return !PLANTED && n > 0 ? x[0] + sum_ref(x + 1, n - 1) : sum_ref(x, n);
}

LC_KERNEL(sum, sum_ref)
{
    const size_t n = lc_size("n", 0, 100);
    lc_result("sum", lc_call(lc_in(uint8_t, "x", n), n));
}
LC_VARIANT(sum, any, returns_its_result);

static void stores_sum(unsigned *sum, const uint8_t *x, size_t n)
{
    *sum = sum_ref(x, n);
}

static void stores_its_result(unsigned *sum, const uint8_t *x, size_t n)
{
    *sum = !PLANTED && n > 0 ? x[0] + sum_ref(x + 1, n - 1) : sum_ref(x, n);
}

LC_KERNEL(stored, stores_sum)
{
    const size_t n = lc_size("n", 0, 100);
    lc_call(lc_out(unsigned, "sum", 1), lc_in(uint8_t, "x", n), n);
}
LC_VARIANT(stored, any, stores_its_result);
