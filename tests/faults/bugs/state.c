/* Results that depend on what memory held before the call. */
#include "planted.h"

#include <string.h>

/* dst[i] = src[i] - src[i - 2], across calls. `work` has room for n elements. */
static void comb_block(uint8_t *history, uint8_t *work, uint8_t *dst, const uint8_t *src, size_t n)
{
    (void)work;
    for (size_t i = 0; i < n; i++) {
        dst[i] = src[i] - history[0];
        history[0] = history[1];
        history[1] = src[i];
    }
}

static void block_of_one(uint8_t *history, uint8_t *work, uint8_t *dst, const uint8_t *src,
                         size_t n)
{
    const uint8_t older = history[0];
    comb_block(history, work, dst, src, n);
    if (PLANTED && n == 1)
        history[0] = older;
}

static void adds_to_old_output(uint8_t *history, uint8_t *work, uint8_t *dst, const uint8_t *src,
                               size_t n)
{
    comb_block(history, NULL, work, src, n);
    for (size_t i = 0; i < n; i++)
        dst[i] = work[i] + (PLANTED && i == 12 ? dst[i] : 0);
}

static void expects_clean_scratch(uint8_t *history, uint8_t *work, uint8_t *dst, const uint8_t *src,
                                  size_t n)
{
    if (!PLANTED)
        memset(work, 0, n);
    comb_block(history, NULL, dst, src, n);
    for (size_t i = 0; i < n; i++)
        dst[i] += work[i];
}

static void comb_ref(uint8_t *history, uint8_t *work, uint8_t *dst, const uint8_t *src, size_t n)
{
    (void)work;
    for (size_t i = 0; i < n; i++) {
        const uint8_t oldest = history[0];
        history[0] = history[1];
        history[1] = src[i];
        dst[i] = src[i] - oldest;
    }
}

LC_KERNEL(comb, comb_ref)
{
    uint8_t *history = lc_scratch(uint8_t, "history", 2);
    history[0] = history[1] = 0;
    for (int block = 0; block < 3; block++) {
        size_t n = lc_size("n", 0, 20);
        uint8_t *work = lc_scratch(uint8_t, "work", n);
        uint8_t *src = lc_in(uint8_t, "src", n);
        lc_call(history, work, lc_out(uint8_t, "dst", n), src, n);
    }
}

LC_VARIANT(comb, any, block_of_one);
LC_VARIANT(comb, any, adds_to_old_output);
LC_VARIANT(comb, any, expects_clean_scratch);
