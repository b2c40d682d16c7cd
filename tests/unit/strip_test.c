/* The guest's bulk operations, at every length up to several of their longest pieces. */
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include "../../harness/guest/memory/strip.c" // NOLINT(bugprone-suspicious-include)
#include "../../harness/model/hash.h"

#include <cmocka.h>

enum { LONGEST = 3 * LONGEST_PIECE, ROWS = 3, GAP = 5, SPACE = ROWS * (LONGEST + GAP) + GAP };

static uint8_t memory[SPACE], expected[SPACE], packed[ROWS * LONGEST];

/* Odd lengths run downward. */
static struct lc_strip strip_of(size_t bytes)
{
    const ptrdiff_t step = (ptrdiff_t)bytes + GAP;
    for (uint32_t i = 0; i < SPACE; i++)
        memory[i] = expected[i] = (uint8_t)lc_mix((uint32_t)bytes, i);
    return bytes % 2 ? (struct lc_strip){memory + GAP + (ROWS - 1) * step, -step, ROWS, bytes}
                     : (struct lc_strip){memory + GAP, step, ROWS, bytes};
}

static ptrdiff_t place_of(const struct lc_strip *strip, size_t index)
{
    return strip->start - memory + (ptrdiff_t)(index / strip->bytes) * strip->pitch +
           (ptrdiff_t)(index % strip->bytes);
}

static void copies_move_each_byte_and_no_other(void **state)
{
    (void)state;
    for (size_t bytes = 0; bytes <= LONGEST; bytes++) {
        const struct lc_strip strip = strip_of(bytes);
        uint8_t back[sizeof packed] = {0};
        memset(packed, 0, sizeof packed);
        for (uint32_t i = 0; i < ROWS * bytes; i++)
            expected[place_of(&strip, i)] = packed[i] = (uint8_t)lc_mix(~(uint32_t)bytes, i);
        lc_unpack_strip(&strip, packed);
        assert_memory_equal(memory, expected, SPACE);
        lc_pack_strip(&strip, back);
        assert_memory_equal(back, packed, sizeof packed);
    }
}

static void paint_starts_anew_in_each_stretch(void **state)
{
    (void)state;
    for (size_t bytes = 0; bytes <= LONGEST; bytes++) {
        const struct lc_strip strip = strip_of(bytes);
        const uint64_t word = lc_mix64((uint32_t)bytes, 0);
        for (size_t i = 0; i < ROWS * bytes; i++)
            expected[place_of(&strip, i)] = (uint8_t)(word >> i % bytes % 8 * 8);
        lc_paint_strip(&strip, word);
        assert_memory_equal(memory, expected, SPACE);
    }
}

static void comparisons_see_any_one_byte(void **state)
{
    (void)state;
    for (size_t bytes = 0; bytes <= LONGEST; bytes++) {
        const struct lc_strip strip = strip_of(bytes);
        const uint64_t word = lc_mix64((uint32_t)bytes, 0);
        lc_paint_strip(&strip, word);
        lc_pack_strip(&strip, packed);
        assert_true(lc_strip_is_painted(&strip, word) && lc_strip_matches(&strip, packed));
        for (size_t at = 0; at < bytes; at++) {
            uint8_t *byte = &memory[place_of(&strip, (at + bytes) % ROWS * bytes + at)];
            *byte ^= 1 << at % 8;
            assert_false(lc_strip_is_painted(&strip, word) || lc_strip_matches(&strip, packed));
            *byte ^= 1 << at % 8;
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(copies_move_each_byte_and_no_other),
                                       cmocka_unit_test(paint_starts_anew_in_each_stretch),
                                       cmocka_unit_test(comparisons_see_any_one_byte)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
