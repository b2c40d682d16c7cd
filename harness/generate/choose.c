/* Turns a plan and a name into a value. */
#include "../model/bytes.h"
#include "plan.h"
#include "range.h"

/* Benchmarks use these two. They must never change, or users' baselines would. */
enum { TYPICAL_SIZE = 64 };
static const double typical_fraction = 0.62;

static uint32_t stream_of(const struct lc_plan *plan, struct lc_key key)
{
    return lc_mix(plan->seed ^ key.name, key.index);
}

static struct lc_dice dice_for(const struct lc_plan *plan, struct lc_key key)
{
    return (struct lc_dice){.seed = stream_of(plan, key)};
}

/* Seed 0 gives a benchmark's typical values. Other seeds are retries, after lc_assume failed. */
static bool is_typical(const struct lc_plan *plan)
{
    return plan->mode == LC_MODE_TYPICAL && plan->seed == 0;
}

/* Outside a sweep, a case with random data gets uniform parameters, with no bias to edges. */
static bool is_plain(const struct lc_plan *plan)
{
    return plan->mode != LC_MODE_SWEEP && plan->treatment.data[0] == LC_DATA_RANDOM;
}

/* An overflow needs extreme data and extreme parameters together. */
static bool has_extreme_data(const struct lc_plan *plan)
{
    const uint8_t data = plan->treatment.data[0];
    return (data >= LC_DATA_MIN && data <= LC_DATA_EXTREMES) || data == LC_ANY_EXTREME_DATA;
}

/* By chance, it is one of n, n[1], n[2]... or all of them. */
static bool is_its_repeat(const struct lc_plan *plan, const struct lc_focus *focus,
                          struct lc_key key)
{
    enum { LARGEST_REPEATED_SIZE = 300 }; /* beyond it, several would cost too much */
    if (focus->repeat != LC_SOME_REPEAT)
        return focus->repeat == LC_EVERY_REPEAT || focus->repeat == key.index + 1;
    const uint32_t repeats = focus->dimension->repeats;
    const bool may_take_all = repeats > 1 && (focus->dimension->kind != LC_DRAW_SIZE ||
                                              focus->value <= LARGEST_REPEATED_SIZE);
    const uint32_t chosen = lc_below(lc_mix(plan->seed, key.name), repeats + may_take_all);
    return chosen == repeats || chosen == key.index;
}

static const struct lc_focus *focus_on(const struct lc_plan *plan, struct lc_key key,
                                       enum lc_draw_kind kind)
{
    for (size_t i = 0; i < plan->focus_count; i++) {
        const struct lc_focus *focus = &plan->focus[i];
        if (focus->dimension->name != key.name || focus->dimension->kind != kind)
            continue;
        if (!is_its_repeat(plan, focus, key))
            return NULL;
        plan->notes->has_met_focus = true;
        return focus;
    }
    return NULL;
}

/* Whether it asks for an end of the draw's range, which may be narrower in this case. */
static bool is_at_an_end(const struct lc_focus *focus)
{
    return focus && !focus->is_avoided &&
           (focus->value == focus->dimension->min || focus->value == focus->dimension->max);
}

static uint64_t other_size(const struct lc_plan *plan, struct lc_dice *dice, uint64_t min,
                           uint64_t max)
{
    enum { EMPTY_ODDS = 32 }; /* an empty dimension empties the whole case */
    static const uint8_t tiny_spans[] = {1, 2, 4, 8, 8, 16, LC_TINY_BOUND / 2, LC_TINY_BOUND};
    if (min == 0 && max > 0 && (plan->others == LC_OTHERS_AT_BOUND || !lc_one_in(dice, EMPTY_ODDS)))
        min = 1;
    const uint64_t span = lc_min(max - min, plan->bound);
    if (plan->others != LC_OTHERS_SPREAD)
        return min + lc_roll_up_to(dice, lc_min(span, LC_ANY_OF(dice, tiny_spans)));
    return min + (lc_one_in(dice, 2) ? lc_roll_magnitude(dice, span) : lc_roll_up_to(dice, span));
}

uint64_t lc_choose_size(const struct lc_plan *plan, struct lc_key key, uint64_t min, uint64_t max)
{
    struct lc_dice dice = dice_for(plan, key);
    if (plan->mode == LC_MODE_SIMPLEST)
        return min;
    if (plan->mode == LC_MODE_TYPICAL)
        return lc_clamp(TYPICAL_SIZE - (is_typical(plan) ? 0 : dice.seed % TYPICAL_SIZE), min, max);
    const struct lc_focus *focus = focus_on(plan, key, LC_DRAW_SIZE);
    /* Clamping would make an index like lc_size("at", 0, n) nearly always equal to n. */
    if (focus && focus->value > max && focus->dimension->is_dependent && lc_one_in(&dice, 2))
        return max - lc_roll_magnitude(&dice, max - min);
    if (focus)
        return lc_clamp(focus->value, min, max);
    if (plan->others == LC_OTHERS_AT_BOUND && key.index == 0)
        return lc_clamp(plan->bound, min, max);
    return other_size(plan, &dice, min, max);
}

/* A benchmark uses these values if its typical case is dropped, so they must never change. */
enum { PLAIN_ROLL = 2 };

LC_RARE static int64_t plain_int(uint32_t stream, int64_t min, int64_t max)
{
    enum { MAGNITUDE_PERCENT = 20, MAGNITUDE_ROLL = 10 };
    const uint64_t span = (uint64_t)max - (uint64_t)min;
    if (span > UINT16_MAX && lc_below(lc_mix(stream, 0), 100) >= 100 - MAGNITUDE_PERCENT) {
        struct lc_dice dice = {stream, MAGNITUDE_ROLL};
        const int64_t magnitude = (int64_t)lc_roll_magnitude(&dice, lc_min(span, INT64_MAX));
        const int64_t value = stream & 1 ? -magnitude : magnitude;
        if (value >= min && value <= max)
            return value;
    }
    struct lc_dice dice = {stream, PLAIN_ROLL};
    return (int64_t)((uint64_t)min + lc_roll_up_to(&dice, span));
}

/* A walk tries every value of a range. Chance covers shorter ranges; longer ones cost too much. */
enum { SHORTEST_WALK = 16, LONGEST_WALK = 4096 };

/* One case of every two takes the walk's next value. */
static bool takes_step(const struct lc_plan *plan, struct lc_key key)
{
    return (lc_mix(key.name + key.index, plan->serial / 2) ^ plan->serial) & 1;
}

/* Each lap visits every value once. Its start varies, so two draws meet in different pairs. */
static int64_t step_of_walk(const struct lc_plan *plan, struct lc_key key, uint32_t count)
{
    enum { PRIME_BEYOND_WALKS = 4099 };
    const uint32_t step = plan->serial / 2;
    const uint32_t start = lc_below(lc_mix(lc_mix(key.name, key.index), step / count), count);
    return (start + step % count * PRIME_BEYOND_WALKS) % count;
}

/* Percentages of the cases. A walk takes half of them, so in the rest these count double. */
enum {
    AT_AN_END = 15,
    AT_AN_END_WITH_EXTREME_DATA = 45,
    AT_AN_EDGE = 20,
    AT_A_UNIT = 10,        /* fast paths are for an offset of 0, or a fixed-point gain of 1 */
    OF_ANY_MAGNITUDE = 20, /* in a long range, where uniform values are all large */
};

static int64_t favoured_int(const struct lc_plan *plan, struct lc_key key, struct lc_dice *dice,
                            int64_t min, int64_t max)
{
    enum { UNIT_SHIFTS = 8 };
    const uint64_t span = (uint64_t)max - (uint64_t)min;
    const bool is_walked =
        plan->mode == LC_MODE_SWEEP && span >= SHORTEST_WALK && span < LONGEST_WALK;
    if (is_walked && takes_step(plan, key))
        return min + step_of_walk(plan, key, (uint32_t)span + 1);

    const uint32_t percent = lc_roll_below(dice, is_walked ? 50 : 100);
    const uint32_t ends = has_extreme_data(plan) ? AT_AN_END_WITH_EXTREME_DATA : AT_AN_END;
    if (percent < ends)
        return lc_one_in(dice, 2) ? max : min;
    if (percent < ends + AT_AN_EDGE) {
        const lc_type s64 = LC_SIGNED | 8;
        const struct lc_range range = {
            .type = s64, .low = lc_rank(s64, (uint64_t)min), .high = lc_rank(s64, (uint64_t)max)};
        return (int64_t)lc_edge_value(&range, lc_roll(dice));
    }
    int64_t value = (int64_t)((uint64_t)min + lc_roll_up_to(dice, span));
    if (percent < ends + AT_AN_EDGE + AT_A_UNIT && span >= SHORTEST_WALK) {
        value = lc_one_in(dice, 2) ? 0 : INT64_C(1) << lc_roll_below(dice, UNIT_SHIFTS);
    } else if (percent >= 100 - OF_ANY_MAGNITUDE && span >= LONGEST_WALK) {
        const int64_t magnitude = (int64_t)lc_roll_magnitude(dice, lc_min(span, INT64_MAX));
        value = min < 0 && lc_one_in(dice, 2) ? -magnitude : magnitude;
    }
    return value >= min && value <= max ? value
                                        : (int64_t)((uint64_t)min + lc_roll_up_to(dice, span));
}

int64_t lc_choose_int(const struct lc_plan *plan, struct lc_key key, int64_t min, int64_t max)
{
    const uint64_t span = (uint64_t)max - (uint64_t)min;
    if (plan->mode == LC_MODE_SIMPLEST)
        return min > 0 ? min : max < 0 ? max : 0;
    if (is_typical(plan))
        return (int64_t)((uint64_t)min + (uint64_t)((double)span * typical_fraction + 0.5));
    struct lc_dice dice = dice_for(plan, key);
    if (is_plain(plan))
        return plain_int(dice.seed, min, max);

    lc_survey_note_int(plan->notes, key, min, max);
    const struct lc_focus *focus = focus_on(plan, key, LC_DRAW_INT);
    const int64_t given = focus ? (int64_t)focus->value : 0;
    if (focus && !focus->is_avoided && given >= min && given <= max)
        return given;
    if (is_at_an_end(focus))
        return given < min ? min : max;
    const int64_t value = favoured_int(plan, key, &dice, min, max);
    if (!focus || value != given || span == 0)
        return value;
    const int64_t other = (int64_t)((uint64_t)min + lc_roll_up_to(&dice, span - 1));
    return other + (other >= given);
}

double lc_choose_real(const struct lc_plan *plan, struct lc_key key, double min, double max)
{
    enum { EDGE = 25, EDGE_WITH_EXTREME_DATA = 55, EDGE_OR_SCALED_DOWN = 60 }; /* percentages */
    enum { SCALE_BITS = 32 };
    if (plan->mode == LC_MODE_SIMPLEST)
        return min > 0 ? min : max < 0 ? max : 0;
    if (is_typical(plan) && max - min < __builtin_inf())
        return min + (max - min) * typical_fraction;

    lc_survey_note_real(plan->notes, key, min, max);
    const struct lc_focus *focus = focus_on(plan, key, LC_DRAW_REAL);
    const double given = focus ? lc_double_of(focus->value) : 0;
    if (focus && !focus->is_avoided && given >= min && given <= max)
        return given;

    if (is_at_an_end(focus))
        return given < min ? min : max;

    const lc_type f64 = LC_FLOAT | 8;
    const struct lc_range range = {.type = f64,
                                   .low = lc_rank(f64, lc_bits_of(min)),
                                   .high =
                                       lc_rank(f64, lc_bits_of(max == 0 && min == 0 ? min : max)),
                                   .is_narrowed = true};
    struct lc_dice dice = dice_for(plan, key);
    const double value = lc_double_of(lc_random_value(&range, dice.seed, PLAIN_ROLL));
    if (is_plain(plan) || focus)
        return value;
    const uint32_t percent = lc_roll_below(&dice, 100);
    if (percent < (has_extreme_data(plan) ? EDGE_WITH_EXTREME_DATA : EDGE))
        return lc_double_of(lc_edge_value(&range, lc_roll(&dice)));
    const double smaller = value / (double)(UINT32_C(1) << lc_roll_below(&dice, SCALE_BITS));
    return percent < EDGE_OR_SCALED_DOWN && smaller >= min && smaller <= max ? smaller : value;
}

size_t lc_choose_pick(const struct lc_plan *plan, struct lc_key key, const int64_t *options,
                      size_t count)
{
    if (plan->mode == LC_MODE_SIMPLEST || is_typical(plan))
        return 0;
    lc_survey_note_pick(plan->notes, key, options, count);
    const struct lc_focus *focus = focus_on(plan, key, LC_DRAW_PICK);
    if (focus && focus->value < count)
        return (size_t)focus->value;
    return lc_below(lc_mix(stream_of(plan, key), 0), (uint32_t)count);
}

static uint32_t choose_pattern(const struct lc_plan *plan, uint32_t name, struct lc_dice *own,
                               struct lc_dice *shared)
{
    enum { ALIKE_ODDS = 3 }; /* of all inputs having the same pattern */
    const uint8_t *data = plan->treatment.data;
    const uint8_t given =
        data[0] == data[1] ? data[0] : data[lc_survey_input_rank(plan->survey, name) % 2];
    if (given == LC_ANY_EXTREME_DATA)
        return LC_DATA_MIN + lc_roll_below(own, LC_DATA_EXTREMES - LC_DATA_MIN + 1);
    if (given == LC_ANY_DATA)
        return lc_roll_below(lc_one_in(shared, ALIKE_ODDS) ? shared : own, LC_DATA_LATE + 1);
    return given;
}

static uint32_t choose_padding(struct lc_dice *own, struct lc_dice *shared)
{
    /* Kernels often treat a block as one long row, but only if all their strides are tight. */
    enum { ALL_TIGHT_ODDS = 8, TIGHT_ODDS = 4, PAST_16_BITS_ODDS = 96, PAST_8_BITS_ODDS = 24 };
    enum { WORD = 8, CACHE_LINE = 64, PAST_8_BITS = 600 };
    if (lc_one_in(shared, ALL_TIGHT_ODDS) || lc_one_in(own, TIGHT_ODDS))
        return 0;
    if (lc_one_in(own, PAST_16_BITS_ODDS))
        return (1 << 16) + lc_roll_below(own, CACHE_LINE);
    if (lc_one_in(own, PAST_8_BITS_ODDS))
        return 1 + lc_roll_below(own, PAST_8_BITS);
    return 1 + lc_roll_below(own, lc_one_in(own, 2) ? CACHE_LINE : WORD);
}

static uint32_t choose_offset(const struct lc_plan *plan, struct lc_key key, struct lc_dice *own)
{
    enum { OFFSETS = 64, LAP = 16, ALIGNED_EIGHTHS = 3 };
    /* An odd step gives all 16 alignments in a lap. It differs for each buffer and each lap. */
    if (plan->treatment.placement == LC_PLACE_SHIFTED) {
        const uint32_t lap = lc_mix(lc_mix(key.name, key.index), plan->serial / LAP);
        return (plan->serial * (lap | 1) + (lap >> 16)) % OFFSETS;
    }
    if (plan->treatment.placement != LC_PLACE_ANYWHERE || lc_roll_below(own, 8) < ALIGNED_EIGHTHS)
        return 0;
    return lc_roll_below(own, OFFSETS);
}

uint32_t lc_choose_knob(const struct lc_plan *plan, struct lc_key key, enum lc_knob knob)
{
    /* Paged rows and read-only inputs need system calls, so they are rare. */
    enum {
        IN_PLACE_ODDS = 4,
        NEGATIVE_ODDS = 4,
        UNPAGED_ODDS = 4,
        PAGED_ODDS = 8,
        READONLY_ODDS = 64
    };
    const struct lc_treatment *treatment = &plan->treatment;
    if (plan->mode == LC_MODE_TYPICAL && knob == LC_KNOB_DATA)
        return LC_DATA_TYPICAL;
    if (plan->mode != LC_MODE_SWEEP && !(plan->mode == LC_MODE_SAMPLE && knob == LC_KNOB_DATA))
        return 0;
    if ((uint32_t)(treatment->always | treatment->never) >> knob & 1)
        return !((uint32_t)treatment->never >> knob & 1);

    /* `shared` is the same for all buffers, since some bugs need them all to choose alike. */
    struct lc_dice shared = {.seed = plan->seed + knob};
    struct lc_dice own = {.seed = stream_of(plan, key) + knob + 1};
    switch (knob) {
    case LC_KNOB_DATA:
        return choose_pattern(plan, key.name, &own, &shared);
    case LC_KNOB_VALUE:
        return (uint32_t)plan->constant;
    case LC_KNOB_VALUE_HIGH:
        return (uint32_t)(plan->constant >> 32);
    case LC_KNOB_AT_END:
        return treatment->placement == LC_PLACE_ANYWHERE ? lc_one_in(&own, 2)
                                                         : treatment->placement == LC_PLACE_AT_END;
    case LC_KNOB_OFFSET:
        return choose_offset(plan, key, &own);
    case LC_KNOB_ALIAS:
        return lc_one_in(&own, IN_PLACE_ODDS);
    case LC_KNOB_PAD:
        return choose_padding(&own, &shared);
    case LC_KNOB_NEGATIVE:
        return lc_one_in(&own, NEGATIVE_ODDS);
    case LC_KNOB_PAGED:
        return lc_one_in(&shared, PAGED_ODDS) && !lc_one_in(&own, UNPAGED_ODDS);
    case LC_KNOB_READONLY:
        return lc_one_in(&shared, READONLY_ODDS);
    default:
        return 0;
    }
}

/* Samples are the cases of golden files: small, with awkward sizes and varied data. */
static void plan_sample(struct lc_plan *plan, uint32_t kernel)
{
    enum { SMALLEST_SPREAD = 4 };
    static const struct {
        uint8_t bound, data;
    } samples[] = {{19, LC_DATA_RANDOM}, {9, LC_DATA_EDGES},  {5, LC_ANY_EXTREME_DATA},
                   {11, LC_DATA_RANDOM}, {1, LC_DATA_RANDOM}, {7, LC_ANY_DATA},
                   {3, LC_DATA_RANDOM},  {0, LC_DATA_RANDOM}};
    const size_t index = plan->seed % LC_COUNT_OF(samples);
    /* The spec dropped the first try, perhaps because of its size, so a retry varies that. */
    const bool is_retry = plan->seed >= LC_COUNT_OF(samples);
    plan->treatment.data[0] = plan->treatment.data[1] = samples[index].data;
    plan->bound = samples[index].bound;
    plan->others =
        is_retry && plan->bound >= SMALLEST_SPREAD ? LC_OTHERS_SPREAD : LC_OTHERS_AT_BOUND;
    plan->seed = lc_mix(kernel, plan->seed);
}

struct lc_plan lc_plan_single(enum lc_mode mode, uint32_t seed, uint32_t kernel)
{
    static const struct lc_survey nothing_known;
    struct lc_plan plan = {.mode = mode, .seed = seed, .survey = &nothing_known};
    if (mode == LC_MODE_SAMPLE)
        plan_sample(&plan, kernel);
    return plan;
}
