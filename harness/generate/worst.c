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
 * order if they are few, and else at random. */
static void try_at_corner(struct lc_search *search, struct lc_plan plan, uint32_t corner)
{
    static struct lc_focus focus[LC_MAX_NAMES];
    const struct lc_dimensions *parameters = &search->survey.parameters;
    const bool is_random = corner > 1 && count_corner_bits(search) > MOST_CORNER_BITS;
    uint32_t flips = corner & ~1U;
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
    const size_t kinds = !reduces ? 1 : lc_has_traits(search, LC_TWO_INPUTS) ? 4 : 2;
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
}
