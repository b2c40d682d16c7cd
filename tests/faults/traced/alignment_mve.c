/* MVE's loads and stores must be aligned to their elements. The correct versions move bytes. */
#include <string.h>

#include "../bugs/planted.h"

#if PLANTED
#define IF_PLANTED(bug, correct) bug
#else
#define IF_PLANTED(bug, correct) correct
#endif

#define MOVE(load, store, dst, src) \
    __asm__ volatile(load " q0, [%1]\n" store " q0, [%0]" : : "r"(dst), "r"(src) : "q0", "memory")
#define MOVE_BYTES(dst, src) MOVE("vldrb.8", "vstrb.8", dst, src)

static void copy_ref(uint8_t *dst, const uint8_t *src, size_t n)
{
    memcpy(dst, src, n);
}

static void copy_rest(uint8_t *dst, const uint8_t *src, size_t from, size_t n)
{
    for (; from < n; from++)
        ((volatile uint8_t *)dst)[from] = src[from];
}

static void loads_words(uint8_t *dst, const uint8_t *src, size_t n)
{
    size_t i = 0;
    for (; i + 16 <= n; i += 16)
        MOVE(IF_PLANTED("vldrw.32", "vldrb.8"), "vstrb.8", dst + i, src + i);
    copy_rest(dst, src, i, n);
}

static void stores_halves_when_long(uint8_t *dst, const uint8_t *src, size_t n)
{
    size_t i = 0;
    for (; n >= 5020 && i + 16 <= n; i += 16)
        MOVE("vldrb.8", IF_PLANTED("vstrh.16", "vstrb.8"), dst + i, src + i);
    memcpy(dst + i, src + i, n - i);
}

static void tests_one_pointer(uint8_t *dst, const uint8_t *src, size_t n)
{
    const uintptr_t tested = (uintptr_t)dst | (PLANTED ? 0 : (uintptr_t)src);
    size_t i = 0;
    for (; tested % 4 == 0 && i + 16 <= n; i += 16)
        MOVE("vldrw.32", "vstrw.32", dst + i, src + i);
    copy_rest(dst, src, i, n);
}

static void tests_one_bit(uint8_t *dst, const uint8_t *src, size_t n)
{
    size_t i = 0;
    for (; (uintptr_t)dst % (PLANTED ? 2 : 4) == 0 && i + 16 <= n; i += 16)
        MOVE("vldrb.8", "vstrw.32", dst + i, src + i);
    copy_rest(dst, src, i, n);
}

static void overlaps_last_words(uint8_t *dst, const uint8_t *src, size_t n)
{
    const size_t last = n >= 16 && (uintptr_t)src % 4 == 0 ? (n - 16) & ~(PLANTED ? 1U : 3U) : 1;
    copy_rest(dst, src, 0, n);
    if (last % 2 == 0)
        MOVE("vldrw.32", "vstrb.8", dst + last, src + last);
}

static void splits_halves(uint8_t *dst, const uint8_t *src, size_t n)
{
    if (n >= 32)
        __asm__ volatile(IF_PLANTED("vld20.16", "vld20.8") " {q0, q1}, [%0]"
                         :
                         : "r"(src)
                         : "q0", "q1", "memory");
    copy_rest(dst, src, 0, n);
}

LC_KERNEL(copy, copy_ref)
{
    const size_t n = lc_size("n", 0, 48);
    lc_call(lc_out(uint8_t, "dst", n), lc_in(uint8_t, "src", n), n);
}
LC_VARIANT(copy, mve, loads_words);
LC_VARIANT(copy, mve, tests_one_pointer);
LC_VARIANT(copy, mve, tests_one_bit);
LC_VARIANT(copy, mve, overlaps_last_words);
LC_VARIANT(copy, mve, splits_halves);

/* In a call this long, only the suspect instructions are traced. */
LC_KERNEL(copy_long, copy_ref)
{
    const size_t n = lc_size("n", 5000, 5040);
    lc_call(lc_out(uint8_t, "dst", n), lc_in(uint8_t, "src", n), n);
}
LC_VARIANT(copy_long, mve, stores_halves_when_long);

static void stack_rows_ref(uint8_t *dst, const uint8_t *src, ptrdiff_t stride, size_t h)
{
    for (size_t y = 0; y < h; y++)
        memcpy(dst + 16 * y, src + (ptrdiff_t)y * stride, 16);
}

static void tests_first_row(uint8_t *dst, const uint8_t *src, ptrdiff_t stride, size_t h)
{
    const bool is_aligned = ((uintptr_t)src | (PLANTED ? 0 : (uintptr_t)stride)) % 4 == 0;
    for (size_t y = 0; y < h; y++) {
        if (is_aligned)
            MOVE("vldrw.32", "vstrb.8", dst + 16 * y, src + (ptrdiff_t)y * stride);
        else
            MOVE_BYTES(dst + 16 * y, src + (ptrdiff_t)y * stride);
    }
}

LC_KERNEL(stack_rows, stack_rows_ref)
{
    const size_t h = lc_size("h", 1, 8);
    ptrdiff_t stride;
    const uint8_t *src = lc_in(uint8_t, "src", 16, .rows = (int64_t)h, .stride = &stride);
    lc_call(lc_out(uint8_t, "dst", 16 * h), src, stride, h);
}
LC_VARIANT(stack_rows, mve, tests_first_row);

static void reverse_ref(uint32_t *dst, const uint32_t *src)
{
    for (int i = 0; i < 3; i++)
        dst[i] = src[2 - i];
}

/* The fourth lane's offset is odd, which only matters if the lane is active. */
static const uint32_t offsets[4] = {8, 4, 0, 1};

static void gathers_spare_lane(uint32_t *dst, const uint32_t *src)
{
    const uint32x4_t values =
        vldrwq_gather_offset_z_u32(src, vld1q_u32(offsets), vctp32q(PLANTED ? 4 : 3));
    vstrwq_p_u32(dst, values, vctp32q(3));
}

static void scatters_spare_lane(uint32_t *dst, const uint32_t *src)
{
    uint32_t words[3];
    const uint32x4_t places = vaddq_n_u32(vld1q_u32(offsets), (uintptr_t)words);
    vstrwq_scatter_base_p_u32(places, 0, vldrwq_z_u32(src, vctp32q(3)), vctp32q(PLANTED ? 4 : 3));
    __asm__ volatile("" : : "r"(words) : "memory");
    reverse_ref(dst, src);
}

LC_KERNEL(reverse, reverse_ref)
{
    lc_call(lc_out(uint32_t, "dst", 3), lc_in(uint32_t, "src", 3));
}
LC_VARIANT(reverse, mve, gathers_spare_lane);
LC_VARIANT(reverse, mve, scatters_spare_lane);
