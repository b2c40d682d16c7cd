/* Accesses outside a buffer, and wild ones. Few of them change an output. */
#include "planted.h"

static void invert_bytes(uint8_t *dst, const uint8_t *src, size_t n)
{
    for (size_t i = 0; i < n; i++)
        dst[i] = ~src[i];
}

static void loads_whole_tail(uint8_t *dst, const uint8_t *src, size_t n)
{
    for (size_t i = 0; i < n; i += 16) {
        uint8_t lanes[16];
        if (PLANTED || i + 16 <= n)
            vst1q_u8(lanes, vmvnq_u8(vld1q_u8(src + i)));
        else
            invert_bytes(lanes, src + i, n - i);
        for (size_t lane = 0; lane < 16 && i + lane < n; lane++)
            dst[i + lane] = lanes[lane];
    }
}

static void reads_one_more(uint8_t *dst, const uint8_t *src, size_t n)
{
    if (n == 53)
        READ(src[PLANTED ? n : n - 1]);
    invert_bytes(dst, src, n);
}

static void reads_before(uint8_t *dst, const uint8_t *src, size_t n)
{
    if (n % 16 == 13)
        READ(src[PLANTED ? -3 : 0]);
    invert_bytes(dst, src, n);
}

static void rewrites_after(uint8_t *dst, const uint8_t *src, size_t n)
{
    invert_bytes(dst, src, n);
    if (n % 8 == 5)
        REWRITE(uint8_t, dst[PLANTED ? n : n - 1]);
}

static void rewrites_before(uint8_t *dst, const uint8_t *src, size_t n)
{
    invert_bytes(dst, src, n);
    if (n > 20)
        REWRITE(uint8_t, dst[PLANTED ? -2 : 0]);
}

static void inverts_input(uint8_t *dst, const uint8_t *src, size_t n)
{
    invert_bytes(dst, src, n);
    if (n > 9)
        (PLANTED ? (uint8_t *)src : dst)[9] = dst[9];
}

static void restores_input(uint8_t *dst, const uint8_t *src, size_t n)
{
    invert_bytes(dst, src, n);
    if (n == 19)
        REWRITE(uint8_t, (PLANTED ? (uint8_t *)src : dst)[18]);
}

/* The loop before the first aligned vector forgets one way to be misaligned. */
static void peels_wrongly(uint8_t *dst, const uint8_t *src, size_t n)
{
    const size_t skipped = PLANTED && n >= 32 && (uintptr_t)dst % 32 == 17;
    invert_bytes(dst + skipped, src + skipped, n - skipped);
}

static void wild_pointer(uint8_t *dst, const uint8_t *src, size_t n)
{
    const uint8_t *volatile table = PLANTED ? NULL : src;
    if (n == 41)
        READ(table[8]);
    invert_bytes(dst, src, n);
}

__attribute__((noinline)) static void recurse(size_t depth)
{
    volatile uint8_t frame[200];
    frame[0] = 0;
    if (depth > 0)
        recurse(depth - 1);
    READ(frame[0]);
}

static void overflows_stack(uint8_t *dst, const uint8_t *src, size_t n)
{
    if (n == 6)
        recurse(PLANTED ? n - 7 : n);
    invert_bytes(dst, src, n);
}

static void never_returns(uint8_t *dst, const uint8_t *src, size_t n)
{
    for (volatile size_t left = n; PLANTED ? left != 0 && n > 2 : left > 1;)
        left -= 2;
    invert_bytes(dst, src, n);
}

static void invert_ref(uint8_t *dst, const uint8_t *src, size_t n)
{
    for (size_t i = 0; i < n; i++)
        dst[i] = 255 - src[i];
}

LC_KERNEL(invert, invert_ref)
{
    size_t n = lc_size("n", 0, 64);
    uint8_t *src = lc_in(uint8_t, "src", n);
    lc_call(lc_out(uint8_t, "dst", n), src, n);
}

LC_VARIANT(invert, any, loads_whole_tail);
LC_VARIANT(invert, any, reads_one_more);
LC_VARIANT(invert, any, reads_before);
LC_VARIANT(invert, any, rewrites_after);
LC_VARIANT(invert, any, rewrites_before);
LC_VARIANT(invert, any, inverts_input);
LC_VARIANT(invert, any, restores_input);
LC_VARIANT(invert, any, peels_wrongly);
LC_VARIANT(invert, any, wild_pointer);
LC_VARIANT(invert, any, overflows_stack);
LC_VARIANT(invert, any, never_returns);
