#include "search.h"

#include "../model/bytes.h"
#include "range.h"

void lc_update_survey(struct lc_search *search)
{
    const struct lc_survey *survey = &search->survey;
    lc_copy((uint8_t *)&search->survey, (const uint8_t *)&search->notes, sizeof search->notes);
    const bool reduces = lc_survey_finds_reduction(survey);
    const bool has_characters =
        survey->narrowest_element <= sizeof(uint16_t) && !survey->has_floats;
    search->traits =
        (survey->sizes.count <= 1 ? LC_ONE_SIZE : 0) |
        (survey->input_count > 1 ? LC_TWO_INPUTS : 0) | (reduces ? LC_REDUCES : 0) |
        (survey->has_floats ? LC_HAS_FLOATS : 0) |
        (has_characters && (reduces || survey->input_count == 1) ? LC_MAY_READ_TEXT : 0);
}

static struct lc_attempt attempt(struct lc_search *search, struct lc_plan *plan)
{
    enum { EXPENSIVE_PAGED_ROWS = 200 }; /* the most in a sweep, under has_few_regions */
    const struct lc_sweep *request = &search->request;
    plan->mode = LC_MODE_SWEEP;
    plan->serial = ++search->serial;
    plan->seed = lc_mix(request->seed, plan->serial);
    plan->survey = &search->survey;
    plan->notes = &search->notes;
    if (search->paged_rows > EXPENSIVE_PAGED_ROWS && request->has_few_regions)
        plan->treatment.never |= LC_PAGED;
    const struct lc_attempt made = request->run(request->context, plan);
    search->paged_rows += made.paged_rows;
    search->is_over = made.ends_sweep;
    return made;
}

__attribute__((noinline)) void lc_try_plan(struct lc_search *search, struct lc_plan plan)
{
    enum { RETRIES = 3, BOUND_DIVISOR = 4 };
    /* Work is estimated from the sizes, so a limit like strnlen's must not use up the budget. */
    enum { MOST_WORK = 16 * LC_LARGE_VOLUME };
    for (int retry = 0; retry <= RETRIES && !search->is_over; retry++) {
        const struct lc_attempt made = attempt(search, &plan);
        if (made.status == LC_WAS_DROPPED)
            continue;
        /* The sweep chose to combine these sizes, so too large a case is no error of the spec. */
        if (made.status == LC_WAS_TOO_LARGE && plan.focus_count > 1)
            return;
        if (made.status == LC_WAS_TOO_LARGE && plan.bound > 0) {
            plan.bound = retry + 1 < RETRIES ? plan.bound / BOUND_DIVISOR : 0;
            continue;
        }
        search->cases++;
        search->work += lc_min(made.work, MOST_WORK);
        search->is_stuck = made.status == LC_WAS_TOO_LARGE;
        search->is_over |= search->is_stuck || search->cases == search->request.cases;
        return;
    }
}

uint64_t lc_side_within(uint64_t volume, size_t count)
{
    if (count <= 1)
        return lc_max(volume, 1);
    uint64_t side = 1;
    for (uint64_t step = UINT64_C(1) << lc_bit_length(volume | 1) / count; step > 0; step /= 2) {
        uint64_t product = 1;
        for (size_t i = 0; i < count && product <= volume; i++)
            product *= side + step;
        side += product <= volume ? step : 0;
    }
    return side;
}

static uint64_t bound_for_other_sizes(const struct lc_search *search, uint64_t value)
{
    if (search->survey.sizes.count <= 1)
        return value < LC_SMALL_VOLUME ? LC_TINY_BOUND : 0; /* for n[1], n[2] and so on */
    /* No buffer is this long, so it is a limit like strnlen's. Testing it needs some data. */
    if (value >= INT32_MAX)
        return LC_TINY_BOUND;
    if (value > LC_LARGE_VOLUME / LC_VECTOR_AND_TAIL)
        return 0;
    return lc_min(1 + LC_SMALL_VOLUME / (uint32_t)(value | 1), LC_VECTOR_AND_TAIL);
}

void lc_try_size(struct lc_search *search, struct lc_focus size, struct lc_treatment treatment,
                 const struct lc_content *content)
{
    enum { INNER_ROWS = 4 }; /* enough for an inner row, and for a loop that takes four rows */
    struct lc_focus focus[] = {size, {0}};
    struct lc_plan plan = {.treatment = treatment,
                           .focus = focus,
                           .focus_count = 1,
                           .bound = bound_for_other_sizes(search, size.value)};
    if (content) {
        plan.constant = content->constant;
        focus[1] = content->parameter;
        plan.focus_count += content->parameter.dimension != NULL;
    }
    if ((treatment.always & LC_PAGED) && search->survey.sizes.count > 1) {
        plan.others = LC_OTHERS_AT_BOUND;
        plan.bound = INNER_ROWS + lc_roll_below(&search->dice, INNER_ROWS);
    }
    lc_try_plan(search, plan);
}

void lc_try_each_repeat(struct lc_search *search, const struct lc_dimension *size, uint64_t value,
                        struct lc_treatment treatment)
{
    enum { MOST_REPEATS = 8 };
    /* Not every case makes every draw. One that does not is cheap, so a large size insists. */
    const int tries = value > LC_SMALL_VOLUME ? 32 : 1;
    const uint32_t count = (uint32_t)lc_clamp(size->repeats, 1, MOST_REPEATS);
    for (uint32_t i = 1; i <= count; i++) {
        const uint32_t repeat = i == MOST_REPEATS ? size->repeats : i;
        search->notes.has_met_focus = false;
        for (int k = 0; k < tries && !search->notes.has_met_focus; k++)
            lc_try_size(search, (struct lc_focus){size, value, .repeat = repeat}, treatment, NULL);
    }
}

bool lc_skips(struct lc_search *search)
{
    enum { KEPT_ONE_IN = 6 };
    return search->request.is_brief && !lc_one_in(&search->dice, KEPT_ONE_IN);
}

struct lc_treatment lc_any_treatment(struct lc_search *search)
{
    static const uint8_t choices[] = {LC_DATA_RANDOM, LC_DATA_RANDOM,     LC_DATA_EDGES,
                                      LC_DATA_EDGES,  LC_ANY_DATA,        LC_ANY_DATA,
                                      LC_ANY_DATA,    LC_ANY_EXTREME_DATA};
    enum { TEXT_ODDS = 8 };
    uint8_t data = LC_ANY_OF(&search->dice, choices);
    if (lc_has_traits(search, LC_MAY_READ_TEXT) && lc_one_in(&search->dice, TEXT_ODDS))
        data = LC_DATA_TEXT;
    return (struct lc_treatment){.data = {data, data}};
}

uint64_t lc_lanes_in_vector(const struct lc_search *search)
{
    enum { NARROWEST_VECTOR_BITS = 128 };
    const size_t bits = (size_t)lc_max(search->request.vector_bits, NARROWEST_VECTOR_BITS);
    return bits / 8 / search->survey.narrowest_element;
}

uint64_t lc_unrolled_step(const struct lc_search *search)
{
    enum { UNROLLING = 4 };
    return UNROLLING * lc_lanes_in_vector(search);
}

struct lc_plan lc_plan_through_all_loops(const struct lc_search *search)
{
    enum { ALL_LOOPS = 127 };
    return (struct lc_plan){
        .others = LC_OTHERS_AT_BOUND,
        .bound =
            lc_min(lc_side_within(LC_SMALL_VOLUME - 1, search->survey.sizes.count), ALL_LOOPS)};
}

size_t lc_threshold_count(const struct lc_search *search)
{
    size_t count = 0;
    while (count < search->request.hint_count && search->request.hints[count] != 0)
        count++;
    return count;
}

bool lc_fit_hint(const struct lc_dimension *dimension, uint64_t hint, uint64_t *value)
{
    if (dimension->kind == LC_DRAW_PICK)
        return false;
    if (dimension->kind == LC_DRAW_REAL) {
        *value = lc_constant_as(LC_FLOAT | 8, hint);
        return lc_dimension_holds(dimension, *value);
    }
    /* The code does not give the number's width or sign: 0xffff may mean 65535 or -1. */
    for (size_t bytes = sizeof hint; bytes > 0; bytes /= 2) {
        const uint64_t low = hint & lc_all_bits((lc_type)bytes);
        const uint64_t extended = (uint64_t)lc_sign_extend((lc_type)bytes, low);
        if (low != hint && extended != hint)
            break;
        *value = lc_dimension_holds(dimension, low) ? low : extended;
        if (lc_dimension_holds(dimension, *value))
            return true;
        if (dimension->kind == LC_DRAW_SIZE && bytes == sizeof(uint32_t))
            break;
    }
    return false;
}
