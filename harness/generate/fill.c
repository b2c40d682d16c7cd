#include "fill.h"

#include "../model/bytes.h"
#include "noise.h"
#include "runs.h"

/* A palette is a few values that are computed once. Each element takes one at random. */
enum { PALETTE_SIZE = 64 };

static void fill_constant(uint8_t *elements, size_t count, lc_type type, uint64_t bits)
{
    const uint64_t word = lc_in_every_lane(type, bits);
    for (size_t at = 0; at < count * lc_bytes_of(type); at += sizeof word)
        LC_WORD_AT(elements + at) = word;
}

LC_HOT_LOOP static void fill_from_palette(uint8_t *elements, size_t first, size_t count,
                                          lc_type type, const uint64_t *palette, uint32_t size,
                                          uint32_t seed)
{
    for (size_t i = first; i < count; i++)
        lc_store(type, elements, i, palette[lc_below(lc_mix(seed, (uint32_t)i), size)]);
}

LC_HOT_LOOP static void fill_edges(uint8_t *elements, size_t count, struct lc_range range,
                                   uint32_t seed)
{
    uint64_t palette[PALETTE_SIZE];
    for (uint32_t i = 0; i < count && i < PALETTE_SIZE; i++) {
        palette[i] = lc_edge_value(&range, lc_mix(seed, i));
        lc_store(range.type, elements, i, palette[i]);
    }
    if (count > PALETTE_SIZE)
        fill_from_palette(elements, PALETTE_SIZE, count, range.type, palette, PALETTE_SIZE, seed);
}

LC_HOT_LOOP static void fill_wide(uint8_t *elements, size_t count, struct lc_range range,
                                  uint32_t seed)
{
    const lc_type type = range.type;
    for (uint32_t i = 0; i < count; i++) {
        uint64_t bits =
            range.has_nan ? lc_mix64(seed, i) : lc_unrank(type, lc_any_rank(&range, seed, i));
        const uint32_t shift = lc_below(lc_mix(~seed, i), (uint32_t)lc_bytes_of(type) * 8);
        if (!(type & LC_FLOAT))
            bits =
                type & LC_SIGNED ? (uint64_t)(lc_sign_extend(type, bits) >> shift) : bits >> shift;
        lc_store(type, elements, i, lc_nearest(&range, bits & lc_all_bits(type)));
    }
}

/* Floats step through their bit patterns from 1 or -1, which needs no float arithmetic. */
LC_HOT_LOOP static void fill_ramp(uint8_t *elements, size_t count, struct lc_range range,
                                  bool rises)
{
    enum { FLOAT_STEP_BITS = 10 }; /* steps in a binade, as many as a half has */
    const lc_type type = range.type;
    const int spare_bits = type & LC_FLOAT ? lc_fraction_bits(type) - FLOAT_STEP_BITS : 0;
    const uint64_t step = UINT64_C(1) << (spare_bits > 0 ? spare_bits : 0);
    const uint64_t low = lc_rank(type, lc_finite_end(&range, false));
    const uint64_t high = lc_rank(type, lc_finite_end(&range, true));
    uint64_t rank = lc_rank(type, lc_whole_number(&range, rises ? 1 : -1));
    for (size_t i = 0; i < count; i++) {
        lc_store(type, elements, i, lc_nearest_to_rank(&range, rank));
        if (rises)
            rank = high - rank >= step ? rank + step : low;
        else
            rank = rank - low >= step ? rank - step : high;
    }
}

/* Wraps around, because to a kernel that compares by subtracting, 255 is next to 0. */
static uint64_t neighbour(lc_type type, uint64_t bits, bool is_above)
{
    return (is_above ? bits + 1 : bits - 1) & lc_all_bits(type);
}

LC_RARE uint64_t lc_bait(const struct lc_data *data)
{
    const lc_type type = data->range.type;
    struct lc_dice dice = {.seed = lc_scramble(data->seed)};
    if (lc_one_in(&dice, 2))
        return lc_in_every_lane(type, data->value);
    uint64_t word = 0;
    for (size_t shift = 0; shift < 64; shift += lc_bytes_of(type) * 8)
        word |=
            (lc_one_in(&dice, 2) ? data->value : neighbour(type, data->value, lc_one_in(&dice, 2)))
            << shift;
    return word;
}

/* Scatters the value: densely, to reach every lane, or sparsely, to make a search run for long. */
LC_HOT_LOOP static void add_value(uint8_t *elements, size_t count, const struct lc_data *data)
{
    static const uint8_t longest_gaps[] = {2, 4, 32, 128};
    const struct lc_range *range = &data->range;
    const uint64_t value = lc_nearest(range, data->value);
    const uint64_t values[] = {lc_nearest(range, neighbour(range->type, data->value, false)),
                               lc_nearest(range, neighbour(range->type, data->value, true)), value,
                               value};
    struct lc_dice dice = {.seed = ~data->seed};
    const uint32_t gap = LC_ANY_OF(&dice, longest_gaps);
    /* A search for the first element above the value stops at once in random data. */
    if (lc_one_in(&dice, 2))
        fill_constant(elements, count, range->type, values[lc_roll_below(&dice, 3)]);
    for (size_t i = lc_roll_below(&dice, gap); i < count; i += 1 + lc_roll_below(&dice, gap))
        lc_store(range->type, elements, i, LC_ANY_OF(&dice, values));
}

/* The middle half of the range, or the whole range for floats without bounds. */
static struct lc_range moderate_part(const struct lc_data *data)
{
    struct lc_range range = data->range;
    const lc_type type = range.type;
    const uint64_t span = range.high - range.low;
    double low, high;
    if (type & LC_FLOAT) {
        if (lc_find_bounds(&range, &low, &high)) {
            const double quarter = (high - low) / 4;
            range.low =
                lc_rank(type, lc_nearest(&data->range, lc_from_double(type, low + quarter)));
            range.high =
                lc_rank(type, lc_nearest(&data->range, lc_from_double(type, high - quarter)));
            range.high = lc_max(range.low, range.high);
        }
    } else if (span > 1) {
        range.low += span / 4 + 1;
        range.high -= span / 4 + 1;
    } else {
        range.low = range.high = data->pattern == LC_DATA_LAST_MIN ? range.high : range.low;
    }
    return range;
}

/* A value outside moderate_part. Unbounded floats get only 16 or -16, so as not to swamp a sum. */
static uint64_t outlier(const struct lc_range *range, bool upper)
{
    enum { BEYOND_ORDINARY = 16 };
    double low, high;
    if (!(range->type & LC_FLOAT) || lc_find_bounds(range, &low, &high))
        return lc_finite_end(range, upper);
    return lc_whole_number(range, upper ? BEYOND_ORDINARY : -BEYOND_ORDINARY);
}

static uint64_t spike_of(const struct lc_data *data)
{
    return lc_edge_value(&data->range, lc_mix(~data->seed, 0));
}

/* A random index. It is often the last, since bugs are often in the tail. */
static size_t outlier_index(size_t count, uint32_t seed)
{
    enum { LAST_ODDS = 4 };
    struct lc_dice dice = {.seed = lc_scramble(seed)};
    return lc_one_in(&dice, LAST_ODDS) ? count - 1 : lc_roll_below(&dice, (uint32_t)count);
}

static void fill_late(uint8_t *elements, size_t count, const struct lc_data *data)
{
    const struct lc_range *range = &data->range;
    const struct lc_range moderate = moderate_part(data);
    lc_fill_random(elements, count, &moderate, data->seed);
    bool ends_high = data->pattern == LC_DATA_LAST_MAX;
    if (data->pattern == LC_DATA_LATE) {
        struct lc_dice dice = {.seed = ~data->seed};
        ends_high = lc_one_in(&dice, 2);
        const size_t back = (size_t)lc_roll_magnitude(&dice, count / 2);
        lc_store(range->type, elements, count - 1 - back, outlier(range, !ends_high));
    }
    lc_store(range->type, elements, count - 1, outlier(range, ends_high));
}

static void change_one_element(uint8_t *elements, size_t count, const struct lc_data *data)
{
    const lc_type type = data->range.type;
    const size_t place = outlier_index(count, data->seed);
    struct lc_dice dice = {.seed = ~data->seed};
    const uint64_t flip = UINT64_C(1) << lc_roll_below(&dice, (uint32_t)lc_bytes_of(type) * 8);
    lc_store(type, elements, place,
             data->pattern == LC_DATA_SPIKE
                 ? spike_of(data)
                 : lc_nearest(&data->range, lc_load(type, elements, place) ^ flip));
}

static uint64_t special_float(const struct lc_range *range, enum lc_pattern pattern)
{
    const uint64_t sign = lc_sign_bit(range->type), inf = lc_infinity(range->type);
    const uint64_t half_unit = lc_smallest_normal(range->type) / 2;
    return lc_nearest(range, pattern == LC_DATA_MINUS_ZERO       ? sign
                             : pattern == LC_DATA_NAN            ? inf | half_unit
                             : pattern == LC_DATA_INFINITY       ? inf
                             : pattern == LC_DATA_MINUS_INFINITY ? inf | sign
                                                                 : half_unit + 1);
}

enum { SMALL_REACH = 3, MOST_VALUES = 2 * SMALL_REACH + 1 };

/* Lists the few values that a pattern is made of. Returns 0 if it starts from random data. */
static uint32_t list_values(const struct lc_data *data, uint64_t values[MOST_VALUES])
{
    const struct lc_range *range = &data->range;
    const uint32_t seed = data->seed;
    switch (data->pattern) {
    case LC_DATA_MIN_MAX:
    case LC_DATA_MAX_MIN:
    case LC_DATA_EXTREMES:
        values[0] = lc_finite_end(range, data->pattern == LC_DATA_MAX_MIN);
        values[1] = lc_finite_end(range, data->pattern != LC_DATA_MAX_MIN);
        return 2;
    case LC_DATA_SMALL:
        for (int32_t i = 0; i < MOST_VALUES; i++)
            values[i] = lc_whole_number(range, i - SMALL_REACH);
        return MOST_VALUES;
    case LC_DATA_CONSTANT:
        values[0] =
            seed & 1 ? lc_edge_value(range, lc_mix(seed, 0)) : lc_random_value(range, seed, 0);
        return 1;
    case LC_DATA_SPIKE:
        values[0] = lc_whole_number(range, (seed & 2) != 0);
        return seed & 1;
    case LC_DATA_ZERO:
    case LC_DATA_MINUS_ONE:
        values[0] = lc_whole_number(range, data->pattern == LC_DATA_ZERO ? 0 : -1);
        return 1;
    case LC_DATA_VALUE:
        values[0] = lc_nearest(range, data->value);
        return 1;
    case LC_DATA_NEAR_VALUE:
        values[0] = lc_nearest(range, neighbour(range->type, data->value, false));
        values[1] = lc_nearest(range, neighbour(range->type, data->value, true));
        return 2;
    default:
        if (data->pattern < LC_DATA_MINUS_ZERO || !(range->type & LC_FLOAT))
            return 0;
        values[0] = special_float(range, data->pattern);
        return 1;
    }
}

LC_HOT_LOOP static void fill_with_values(uint8_t *elements, size_t count,
                                         const struct lc_data *data, const uint64_t *values,
                                         uint32_t value_count)
{
    const lc_type type = data->range.type;
    if (value_count == 1)
        fill_constant(elements, count, type, values[0]);
    else if (data->pattern == LC_DATA_MIN_MAX || data->pattern == LC_DATA_MAX_MIN)
        for (size_t i = 0; i < count; i++)
            lc_store(type, elements, i, values[i % 2]);
    else
        fill_from_palette(elements, 0, count, type, values, value_count, data->seed);
}

static void fill_background(uint8_t *elements, size_t count, const struct lc_data *data)
{
    uint64_t values[MOST_VALUES];
    const uint32_t value_count = list_values(data, values);
    if (value_count)
        fill_with_values(elements, count, data, values, value_count);
    else
        lc_fill_random(elements, count, &data->range, data->seed);
}

__attribute__((noinline)) static void fill_rarer_pattern(uint8_t *elements, size_t count,
                                                         const struct lc_data *data)
{
    const struct lc_range *range = &data->range;
    enum lc_pattern pattern = data->pattern;
    if (pattern == LC_DATA_TEXT && (range->type & LC_FLOAT))
        pattern = LC_DATA_RUNS;

    if (pattern == LC_DATA_WIDE)
        fill_wide(elements, count, *range, data->seed);
    else if (pattern == LC_DATA_RAMP)
        fill_ramp(elements, count, *range, data->seed & 1);
    else if (pattern == LC_DATA_TEXT)
        lc_fill_text(elements, count, range, data->seed);
    else if (pattern == LC_DATA_TYPICAL)
        lc_fill_typical(elements, count, range, data->seed);
    else if (pattern >= LC_DATA_LAST_MIN && pattern <= LC_DATA_LATE)
        fill_late(elements, count, data);
    else
        fill_background(elements, count, data);

    if (pattern == LC_DATA_RUNS)
        lc_add_runs(elements, count, range, data->seed);
    else if (pattern == LC_DATA_WITH_VALUE)
        add_value(elements, count, data);
    else if (pattern == LC_DATA_SPIKE || pattern == LC_DATA_ALMOST_SHARED)
        change_one_element(elements, count, data);
}

void lc_fill(uint8_t *elements, size_t count, const struct lc_data *data)
{
    const struct lc_range *range = &data->range;
    if (data->pattern == LC_DATA_RANDOM)
        lc_fill_random(elements, count, range, data->seed);
    else if (data->pattern == LC_DATA_EDGES)
        fill_edges(elements, count, *range, data->seed);
    else if (data->pattern == LC_DATA_MIN || data->pattern == LC_DATA_MAX)
        fill_constant(elements, count, range->type,
                      lc_finite_end(range, data->pattern == LC_DATA_MAX));
    else if (count > 0)
        fill_rarer_pattern(elements, count, data);
}

LC_RARE void lc_fill_repeating(uint8_t *elements, size_t count, const struct lc_data *data,
                               size_t index)
{
    const lc_type type = data->range.type;
    lc_fill(elements, index + 1, data);
    const uint64_t bits =
        data->pattern == LC_DATA_SPIKE ? spike_of(data) : lc_load(type, elements, index);
    fill_constant(elements, count, type, bits);
}
