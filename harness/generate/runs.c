#include "runs.h"

#include "../model/bytes.h"

/* Short runs change within a vector. Long ones fill a whole iteration of an unrolled loop. */
static uint32_t choose_longest_run(struct lc_dice *dice)
{
    static const uint16_t longest[] = {4, 20, 80, 300};
    return LC_ANY_OF(dice, longest);
}

LC_HOT_LOOP void lc_add_runs(uint8_t *elements, size_t count, const struct lc_range *range,
                             uint32_t seed)
{
    enum run_class {
        UNCHANGED,
        ALL_ZERO,
        ALL_EDGE,
        NEAR_EDGE,
        TOP_BIT_CLEAR,
        TOP_BIT_SET,
        CLASSES
    };
    enum { NEAR_STEPS = 16 };
    const lc_type type = range->type;
    struct lc_dice dice = {.seed = ~seed};
    const uint32_t longest = choose_longest_run(&dice);
    for (size_t i = 0; i < count;) {
        const size_t end = (size_t)lc_min(count, i + lc_roll_magnitude(&dice, longest));
        const enum run_class kind = (enum run_class)lc_roll_below(&dice, CLASSES);
        const uint64_t edge = kind == ALL_ZERO ? 0 : lc_edge_value(range, lc_roll(&dice));
        for (; i < end; i++) {
            const uint64_t random = lc_load(type, elements, i);
            const uint64_t bits = kind == UNCHANGED       ? random
                                  : kind == NEAR_EDGE     ? edge ^ random % NEAR_STEPS
                                  : kind == TOP_BIT_CLEAR ? random & ~lc_sign_bit(type)
                                  : kind == TOP_BIT_SET   ? random | lc_sign_bit(type)
                                                          : edge;
            lc_store(type, elements, i, lc_nearest(range, bits));
        }
    }
}

static const struct character_class {
    uint32_t first, last;
} character_classes[] = {
    {'0', '9'}, {'a', 'z'}, {'A', 'Z'},    {'a', 'f'},      {' ', ' '},       {'\t', '\r'},
    {' ', '~'}, {0, 0x7f},  {0x80, 0x7ff}, {0x800, 0xd7ff}, {0xe000, 0xffff}, {0x10000, 0x10ffff},
};

enum { LONGEST_CHARACTER = 4 };

static size_t encode_character(uint32_t point, size_t unit_bytes, uint32_t units[LONGEST_CHARACTER])
{
    units[0] = point;
    if (unit_bytes == 2 && point > 0xffff) {
        units[0] = 0xd800 | (point - 0x10000) >> 10;
        units[1] = 0xdc00 | (point & 0x3ff);
        return 2;
    }
    if (unit_bytes > 1 || point < 0x80)
        return 1;
    const size_t length = point < 0x800 ? 2 : point < 0x10000 ? 3 : 4;
    for (size_t i = length - 1; i > 0; i--, point >>= 6)
        units[i] = 0x80 | (point & 0x3f);
    units[0] = (0xff00U >> length | point) & 0xff;
    return length;
}

static uint32_t choose_character(struct lc_dice *dice, struct character_class kind)
{
    enum { END_ODDS = 4 }; /* a comparison that is off by one shows at the ends of a class */
    if (lc_one_in(dice, END_ODDS))
        return lc_one_in(dice, 2) ? kind.first : kind.last;
    return kind.first + lc_roll_below(dice, kind.last - kind.first + 1);
}

LC_HOT_LOOP void lc_fill_text(uint8_t *elements, size_t count, const struct lc_range *range,
                              uint32_t seed)
{
    /* A parser stops at the first character that it does not expect. So one text has only a few
     * classes, and its flaws may be far apart. */
    enum { CLASSES_IN_TEXT = 3 };
    static const uint16_t flaw_odds[] = {16, 64, 256, UINT16_MAX};
    const lc_type type = range->type;
    struct lc_dice dice = {.seed = seed};
    const uint32_t longest = choose_longest_run(&dice), odds = LC_ANY_OF(&dice, flaw_odds);
    const uint32_t class_count = 1 + lc_roll_below(&dice, CLASSES_IN_TEXT);
    struct character_class classes[CLASSES_IN_TEXT], kind = {0};
    for (size_t i = 0; i < CLASSES_IN_TEXT; i++)
        classes[i] = LC_ANY_OF(&dice, character_classes);

    for (size_t i = 0, left = 0; i < count; left--) {
        if (left == 0) {
            left = (size_t)lc_roll_magnitude(&dice, longest);
            kind = classes[lc_roll_below(&dice, class_count)];
        }
        enum { NO_FLAW, JUST_BELOW, JUST_ABOVE, CUT_SHORT, JUNK } flaw = NO_FLAW;
        if (lc_one_in(&dice, odds))
            flaw = JUST_BELOW + lc_roll_below(&dice, JUNK);
        const uint32_t point = flaw == JUST_BELOW   ? kind.first - (kind.first > 0)
                               : flaw == JUST_ABOVE ? kind.last + 1
                                                    : choose_character(&dice, kind);
        uint32_t units[LONGEST_CHARACTER];
        const size_t length = encode_character(point, lc_bytes_of(type), units);
        if (flaw == JUNK)
            units[0] = lc_roll(&dice);
        for (size_t k = 0; k + (flaw == CUT_SHORT) < length && i < count; k++)
            lc_store(type, elements, i++, lc_nearest(range, units[k] & lc_all_bits(type)));
    }
}
