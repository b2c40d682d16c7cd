/* An overflow may need the worst of everything at once: extreme data, each parameter at the right
 * end of its range, and for a sum also a large size and a misaligned start. Chance rarely gives
 * that. A corner is a choice of one end for each parameter. */
#include "../model/bytes.h"
#include "phases.h"

enum { MOST_CORNER_BITS = 6 };

static bool has_ends(const struct lc_dimension *parameter)
{
    return parameter->kind != LC_DRAW_PICK && parameter->min != parameter->max;
}

static uint32_t count_corner_bits(const struct lc_search *search)
{
    uint32_t bits = 0;
    for (size_t i = 0; i < search->survey.parameters.count; i++)
        bits += has_ends(&search->survey.parameters.items[i]);
    return bits;
}

/* Corner 0 has every parameter at its maximum, and corner 1 at its minimum. The others follow in
 * order if they are few, and else at random. The plan may fix one size. */
static void try_at_corner(struct lc_search *search, struct lc_plan plan, uint32_t corner)
{
    static struct lc_focus focus[LC_MAX_NAMES + 1];
    const struct lc_dimensions *parameters = &search->survey.parameters;
    const bool is_random = corner > 1 && count_corner_bits(search) > MOST_CORNER_BITS;
    uint32_t flips = corner & ~1U;
    if (plan.focus_count > 0)
        focus[0] = *plan.focus;
    plan.focus = focus;
    for (size_t i = 0; i < parameters->count; i++) {
        const struct lc_dimension *parameter = &parameters->items[i];
        if (!has_ends(parameter))
            continue;
        const bool is_low = is_random ? lc_one_in(&search->dice, 2) : (corner ^ flips) & 1;
        flips >>= 1;
        focus[plan.focus_count++] = (struct lc_focus){
            parameter, is_low ? parameter->min : parameter->max, .repeat = LC_EVERY_REPEAT};
    }
    lc_try_plan(search, plan);
}

/* A product is largest for inputs at the same end, and a difference at opposite ends. */
static const uint8_t worst_data[][2] = {{LC_DATA_MAX, LC_DATA_MAX},
                                        {LC_DATA_MIN, LC_DATA_MIN},
                                        {LC_DATA_MAX, LC_DATA_MIN},
                                        {LC_DATA_MIN, LC_DATA_MAX}};

static size_t count_worst_data(const struct lc_search *search)
{
    return lc_has_traits(search, LC_TWO_INPUTS) ? 4 : 2;
}

static void try_large_corners(struct lc_search *search, uint32_t corners)
{
    enum { WORST_WORK = 1000000, OPPOSITE_CORNERS = 2 };
    const size_t sizes = search->survey.sizes.count;
    const bool reduces = lc_has_traits(search, LC_REDUCES);
    const uint64_t volume = LC_LARGE_VOLUME / (!reduces ? 16 : sizes > 1 ? 4 : 1);
    struct lc_plan plan = {.treatment.placement = LC_PLACE_MISALIGNED,
                           .others = LC_OTHERS_AT_BOUND,
                           .bound = lc_side_within(volume, sizes) + 1};
    /* Without a reduction, only a recurrence such as a prefix sum could grow with the size. */
    const size_t kinds = reduces ? count_worst_data(search) : 1;
    const uint64_t limit = search->work + WORST_WORK;
    for (uint32_t corner = 0; corner < (reduces ? corners : 1); corner++) {
        if (corner >= OPPOSITE_CORNERS && !lc_has_budget(search, limit))
            return;
        for (size_t kind = 0; kind < kinds; kind++) {
            plan.treatment.data[0] = worst_data[kind][0];
            plan.treatment.data[1] = worst_data[kind][1];
            if ((reduces && corner == 0 && kind % 2 == 0) || !lc_skips(search))
                try_at_corner(search, plan, corner);
        }
    }
}

/* Runs a case with this size long and the others short, to see whether its outputs stay short. */
static bool is_summed(struct lc_search *search, const struct lc_dimension *size)
{
    enum { LONG = 64, SHORT = 2 };
    if (size->max < LONG)
        return false;
    struct lc_survey *notes = &search->notes;
    const size_t input = notes->longest_input, output = notes->longest_output;
    const struct lc_focus focus = {size, lc_max(size->min, LONG), .repeat = LC_EVERY_REPEAT};
    notes->longest_input = notes->longest_output = 0;
    lc_try_plan(search, (struct lc_plan){.focus = &focus,
                                         .focus_count = 1,
                                         .others = LC_OTHERS_AT_BOUND,
                                         .bound = SHORT});
    const bool reduces = notes->longest_input > 0 && lc_survey_finds_reduction(notes);
    notes->longest_input = (size_t)lc_max(notes->longest_input, input);
    notes->longest_output = (size_t)lc_max(notes->longest_output, output);
    return reduces;
}

/* A kernel may sum over one of its sizes alone, as a filter does over its taps. */
static void try_long_sum(struct lc_search *search, const struct lc_dimension *size)
{
    const struct lc_focus focus = {size, lc_clamp(LC_LARGE_VOLUME + 1, size->min, size->max),
                                   .repeat = LC_EVERY_REPEAT};
    const uint64_t side =
        lc_side_within(4 * (uint64_t)LC_LARGE_VOLUME / focus.value, search->survey.sizes.count - 1);
    struct lc_plan plan = {.focus = &focus,
                           .focus_count = 1,
                           .others = LC_OTHERS_AT_BOUND,
                           .bound = lc_min(side, LC_VECTOR_AND_TAIL)};
    /* For a reduction, lc_sweep_large has tried opposite inputs at this size. */
    const size_t kinds = lc_has_traits(search, LC_REDUCES) ? 1 : count_worst_data(search);
    for (size_t kind = 0; kind < kinds; kind++) {
        plan.treatment.data[0] = worst_data[kind][0];
        plan.treatment.data[1] = worst_data[kind][1];
        if (kind == 0 || !lc_skips(search))
            try_at_corner(search, plan, 0);
    }
}

void lc_sweep_worst(struct lc_search *search)
{
    enum { CORNERS_WORK = 1000000 };
    const uint32_t corners = 1U << lc_min(count_corner_bits(search), MOST_CORNER_BITS);
    const uint64_t limit = search->work + CORNERS_WORK;
    struct lc_plan plan = lc_plan_through_all_loops(search);
    plan.treatment.data[0] = plan.treatment.data[1] = LC_DATA_EXTREMES;
    for (uint32_t corner = 0; corners > 1 && corner < corners && lc_has_budget(search, limit);
         corner++)
        if (!lc_skips(search))
            try_at_corner(search, plan, corner);
    if (search->survey.sizes.count > 0 || lc_has_traits(search, LC_REDUCES))
        try_large_corners(search, corners);
    const struct lc_dimensions *sizes = &search->survey.sizes;
    for (size_t i = 0; i < sizes->count && sizes->count > 1; i++)
        if (is_summed(search, &sizes->items[i]))
            try_long_sum(search, &sizes->items[i]);
}
