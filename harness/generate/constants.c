/* Finds paths like `if (n == 5000)` and `if (src[i] == key)`, by trying the numbers in the code
 * (hints) and the drawn values as sizes, parameters and data. */
#include "../model/bytes.h"
#include "phases.h"
#include "range.h"

/* Each input gets the value densely and sparsely, alone and together with the others. */
static const uint8_t value_patterns[][2] = {
    {LC_DATA_VALUE, LC_DATA_VALUE},           {LC_DATA_WITH_VALUE, LC_DATA_WITH_VALUE},
    {LC_DATA_NEAR_VALUE, LC_DATA_NEAR_VALUE}, {LC_DATA_VALUE, LC_DATA_RANDOM},
    {LC_DATA_RANDOM, LC_DATA_VALUE},
};
enum { ONE_INPUT_PATTERNS = 3, DATA_WORK = 2000000 };

static uint32_t value_pattern_count(const struct lc_search *search)
{
    return lc_has_traits(search, LC_TWO_INPUTS) ? LC_COUNT_OF(value_patterns) : ONE_INPUT_PATTERNS;
}

static struct lc_treatment value_treatment(const struct lc_search *search, uint32_t number)
{
    const uint8_t *data = value_patterns[number % value_pattern_count(search)];
    return (struct lc_treatment){.data = {data[0], data[1]}};
}

/* Code that compares a magnitude has a threshold for one sign only. `float_bytes` is the size of
 * the float that the constant will be read as, by lc_constant_as, or 0 for an integer. */
static uint64_t negated(uint64_t constant, size_t float_bytes)
{
    const bool is_short = constant <= UINT16_MAX || constant >= (uint64_t)INT16_MIN;
    const bool is_word = constant <= UINT32_MAX || constant >= (uint64_t)INT32_MIN;
    if (float_bytes == 0 || (is_short && float_bytes > 2))
        return -constant;
    return is_short  ? (uint16_t)constant ^ 0x8000U
           : is_word ? (uint32_t)constant ^ UINT32_C(1) << 31
                     : constant ^ UINT64_C(1) << 63;
}

static uint64_t negated_element(const struct lc_search *search, uint64_t constant)
{
    return negated(constant, search->survey.has_floats ? search->survey.narrowest_element : 0);
}

static uint64_t any_hint(struct lc_search *search)
{
    const size_t count = search->request.hint_count;
    return count ? search->request.hints[lc_roll_below(&search->dice, (uint32_t)count)] : 0;
}

/* Gives the parameter a value as any case would, and returns it as a constant for the data. */
static uint64_t draw_ahead(struct lc_search *search, const struct lc_dimension *parameter,
                           struct lc_focus *focus)
{
    const struct lc_plan plan = {
        .mode = LC_MODE_SWEEP, .seed = lc_roll(&search->dice), .serial = search->serial};
    const struct lc_key key = {parameter->name, 0};
    *focus = (struct lc_focus){.dimension = parameter};
    if (parameter->kind == LC_DRAW_PICK) {
        focus->value = lc_roll_up_to(&search->dice, parameter->max);
        return (uint64_t)lc_survey_option(&search->survey, parameter, focus->value);
    }
    if (parameter->kind == LC_DRAW_INT) {
        focus->value =
            (uint64_t)lc_choose_int(&plan, key, (int64_t)parameter->min, (int64_t)parameter->max);
        return focus->value;
    }
    /* Keep 7 bits of the fraction, so that converting to a half or a bfloat16 does not round. */
    enum { DROPPED_BITS = 45 };
    const double real =
        lc_choose_real(&plan, key, lc_double_of(parameter->min), lc_double_of(parameter->max));
    focus->value = lc_bits_of(real) >> DROPPED_BITS << DROPPED_BITS;
    return focus->value;
}

struct lc_treatment lc_any_content(struct lc_search *search, struct lc_content *content)
{
    enum { NEGATED_ODDS = 4 };
    const struct lc_dimensions *parameters = &search->survey.parameters;
    *content = (struct lc_content){.constant = any_hint(search)};
    if ((search->survey.has_floats || search->survey.has_signed) &&
        lc_one_in(&search->dice, NEGATED_ODDS))
        content->constant = negated_element(search, content->constant);
    if (parameters->count > 0 && lc_one_in(&search->dice, 2)) {
        const size_t chosen = lc_roll_below(&search->dice, (uint32_t)parameters->count);
        content->constant = draw_ahead(search, &parameters->items[chosen], &content->parameter);
    }
    return value_treatment(search, lc_roll(&search->dice));
}

/* A kernel that counts matches in 8-bit lanes overflows if more than 255 vectors all match. */
static void try_all_matching(struct lc_search *search, uint64_t constant,
                             const struct lc_focus *focus)
{
    enum { COUNTS_IN_BYTE = 256 };
    if (!lc_has_traits(search, LC_ONE_SIZE | LC_REDUCES | LC_MAY_READ_TEXT))
        return;
    lc_try_plan(search, (struct lc_plan){.treatment = {.data = {LC_DATA_VALUE, LC_DATA_VALUE}},
                                         .constant = constant,
                                         .focus = focus,
                                         .focus_count = focus != NULL,
                                         .others = LC_OTHERS_AT_BOUND,
                                         .bound = (COUNTS_IN_BYTE + 1) * lc_unrolled_step(search)});
}

static void try_as_data(struct lc_search *search, uint64_t constant)
{
    /* Each element takes a neighbour at random, so a short input needs several cases. */
    enum { LEAST_ELEMENTS = 16 };
    const uint32_t laps =
        1 +
        (LEAST_ELEMENTS - 1) / (uint32_t)lc_clamp(search->survey.longest_input, 1, LEAST_ELEMENTS);
    struct lc_plan plan = lc_plan_through_all_loops(search);
    plan.constant = constant;
    for (uint32_t i = 0; i < laps * value_pattern_count(search); i++) {
        plan.treatment = value_treatment(search, i);
        if (!lc_skips(search))
            lc_try_plan(search, plan);
    }
    if (constant > UINT8_MAX || !lc_has_traits(search, LC_MAY_READ_TEXT))
        return;
    try_all_matching(search, constant, NULL);
    /* A search stops at its first match, so each case tests only one position. */
    enum { PLACES = 32 };
    plan.treatment.data[0] = plan.treatment.data[1] = LC_DATA_WITH_VALUE;
    for (int i = 0;
         i < PLACES && search->survey.input_count == 1 && lc_has_traits(search, LC_REDUCES); i++)
        if (!lc_skips(search))
            lc_try_plan(search, plan);
}

/* A wide hint may be several packed elements: for bytes, 0x0a0d gives 0x0d and 0x0a. */
static void try_hints_as_data(struct lc_search *search)
{
    const lc_type lane = (lc_type)search->survey.narrowest_element;
    const uint64_t limit = search->work + DATA_WORK;
    for (size_t i = 0; i < search->request.hint_count && lc_has_budget(search, limit); i++) {
        uint64_t rest = search->request.hints[i];
        try_as_data(search, rest);
        for (size_t bits = 8 * lc_bytes_of(lane); bits < 64; bits += 8 * lc_bytes_of(lane)) {
            const uint64_t before = rest & lc_all_bits(lane);
            rest >>= 8 * lc_bytes_of(lane);
            const uint64_t element = rest & lc_all_bits(lane);
            const bool is_one_float =
                search->survey.has_floats && search->request.hints[i] <= UINT32_MAX;
            if (element != before && element != 0 && element != lc_all_bits(lane) && !is_one_float)
                try_as_data(search, element);
        }
    }
}

/* The edges of a signed type already have the powers of two with both signs. */
static void try_negated_hints_as_data(struct lc_search *search)
{
    const struct lc_survey *survey = &search->survey;
    const uint64_t limit = search->work + DATA_WORK;
    for (size_t i = 0; i < search->request.hint_count && lc_has_budget(search, limit); i++) {
        const uint64_t hint = search->request.hints[i];
        if (survey->has_floats ? hint != 0 : survey->has_signed && !lc_is_power_or_mask(hint))
            try_as_data(search, negated_element(search, hint));
    }
}

/* Puts 0, and each parameter's value, in the data: a search may look for those or stop at them. */
static void try_draws_as_data(struct lc_search *search)
{
    enum { TRIES = 24, DRAWS_WORK = 1000000 };
    const struct lc_dimensions *parameters = &search->survey.parameters;
    const uint64_t limit = search->work + DRAWS_WORK;
    for (uint32_t round = 0; round < TRIES && lc_has_budget(search, limit); round++) {
        if (round > 0 && lc_skips(search))
            continue;
        struct lc_focus focus;
        struct lc_plan plan = {.treatment = value_treatment(search, round), .bound = LC_TINY_BOUND};
        lc_try_plan(search, plan);
        for (size_t i = 0; i < parameters->count; i++) {
            plan.constant = draw_ahead(search, &parameters->items[i], &focus);
            plan.focus = &focus;
            plan.focus_count = 1;
            lc_try_plan(search, plan);
            if (round == 0)
                try_all_matching(search, plan.constant, &focus);
        }
    }
}

static void try_as_parameter(struct lc_search *search, const struct lc_dimension *parameter,
                             uint64_t value, uint64_t limit)
{
    static const int8_t steps[] = {0, -1, 0, 1, 0};
    /* Step a real by one ulp of a float, so that its neighbours survive a cast to float. */
    const uint64_t unit = parameter->kind == LC_DRAW_REAL ? UINT64_C(1) << (52 - 23) : 1;
    struct lc_focus focus = {.dimension = parameter, .repeat = LC_EVERY_REPEAT};
    struct lc_plan plan = lc_plan_through_all_loops(search);
    plan.focus = &focus;
    plan.focus_count = 1;
    for (size_t k = 0; k < LC_COUNT_OF(steps); k++) {
        focus.value = value + (uint64_t)steps[k] * unit;
        plan.treatment = k > 0 ? lc_any_treatment(search) : plan.treatment;
        if (k == 0 || !lc_skips(search))
            lc_try_plan(search, plan);
    }
    focus.value = value;
    for (focus.repeat = 1; parameter->repeats > 1 && focus.repeat <= parameter->repeats &&
                           lc_has_budget(search, limit);
         focus.repeat++)
        if (!lc_skips(search))
            lc_try_plan(search, plan);
}

static void try_hints_as_parameter(struct lc_search *search, const struct lc_dimension *parameter)
{
    enum { WALKED_IN_FULL = 256, PARAMETER_WORK = 1000000 };
    if (parameter->kind == LC_DRAW_INT && parameter->max - parameter->min <= WALKED_IN_FULL)
        return;
    const size_t count = search->request.hint_count;
    const uint64_t limit = search->work + PARAMETER_WORK;
    for (size_t i = 0; i < count && lc_has_budget(search, limit); i++) {
        const uint64_t hint = search->request.hints[i];
        const uint64_t share = search->work + (limit - search->work) / (count - i);
        uint64_t value;
        if (lc_fit_hint(parameter, hint, &value))
            try_as_parameter(search, parameter, value, share);
        const bool is_real = parameter->kind == LC_DRAW_REAL;
        if (hint != 0 &&
            lc_fit_hint(parameter, negated(hint, is_real ? sizeof(double) : 0), &value))
            try_as_parameter(search, parameter, value, share);
    }
}

static void try_in_range(struct lc_search *search, const struct lc_dimension *size, uint64_t value)
{
    const struct lc_treatment plain = {{LC_DATA_RANDOM, LC_DATA_RANDOM}, LC_PLACE_AT_END, 0, 0};
    if (lc_dimension_holds(size, value) && value - size->min > lc_dense_reach(search))
        lc_try_each_repeat(search, size, value, plain);
}

/* The size itself with every alignment and many kinds of data, and every tail beyond it. */
static void try_threshold(struct lc_search *search, const struct lc_dimension *size, uint64_t value,
                          uint64_t work)
{
    enum { TRIES = 256, TRIES_IF_POWER = 16, TAILS = 32 };
    const uint32_t tries = lc_is_power_or_mask(value) ? TRIES_IF_POWER : TRIES;
    const uint32_t hints = (uint32_t)search->request.hint_count;
    uint64_t limit = search->work + work / 2;
    try_in_range(search, size, value);
    for (uint32_t i = 0; i < tries && lc_has_budget(search, limit); i++) {
        /* Every other try has the next hint as its data, and a few have a drawn value. */
        struct lc_content content = {.constant = search->request.hints[i / 2 % hints]};
        struct lc_treatment treatment = i % 2        ? value_treatment(search, i / 2 / hints)
                                        : i % 8 == 6 ? lc_any_content(search, &content)
                                                     : lc_any_treatment(search);
        treatment.placement = LC_PLACE_SHIFTED;
        if (!lc_skips(search))
            lc_try_size(search, (struct lc_focus){.dimension = size, .value = value}, treatment,
                        &content);
    }
    limit = search->work + work / 2;
    try_in_range(search, size, value - 1);
    for (uint64_t tail = 1; tail <= TAILS && (tail == 1 || lc_has_budget(search, limit)); tail++)
        if (tail == 1 || !lc_skips(search))
            try_in_range(search, size, value + tail);
}

/* A hint like 32767 is usually for saturation, and lc_sweep_large tries such sizes anyway. */
static bool may_be_size(const struct lc_dimension *size, uint64_t hint, uint64_t *value)
{
    return lc_fit_hint(size, hint, value) && !(lc_is_power_or_mask(hint) && *value >= INT16_MAX);
}

static void try_thresholds(struct lc_search *search, const struct lc_dimension *size)
{
    enum { THRESHOLD_WORK = 1500000, THRESHOLDS_WORK = 8 * THRESHOLD_WORK };
    const size_t thresholds = lc_threshold_count(search);
    const uint64_t limit = search->work + THRESHOLDS_WORK;
    for (size_t i = 0; i < thresholds && lc_has_budget(search, limit); i++) {
        uint64_t value;
        const uint64_t share = (limit - search->work) / (thresholds - i);
        if (may_be_size(size, search->request.hints[i], &value))
            try_threshold(search, size, value, lc_min(share, THRESHOLD_WORK));
    }
}

/* A hint that is no threshold may still be a size. Extra rounds also multiply and divide each hint
 * by powers of two, in case the code counts bytes or vectors instead of elements. */
static void try_hints_as_size(struct lc_search *search, const struct lc_dimension *size)
{
    enum { SIZES_WORK = 200000, EXTRA_SIZES_WORK = 1000000, LONGEST_SHIFT = 6 };
    const bool is_extra = search->request.round > 0;
    const uint64_t limit = search->work + (is_extra ? EXTRA_SIZES_WORK : SIZES_WORK);
    for (size_t i = is_extra ? 0 : lc_threshold_count(search); i < search->request.hint_count;
         i++) {
        const uint64_t hint = search->request.hints[i];
        if (lc_is_power_or_mask(hint) || hint > UINT32_MAX)
            continue;
        for (int shift = 0; shift <= (is_extra ? LONGEST_SHIFT : 0) && lc_has_budget(search, limit);
             shift++) {
            try_in_range(search, size, (hint << shift) + (is_extra && shift == 0));
            if (shift > 0 && hint % (1U << shift) == 0)
                try_in_range(search, size, hint >> shift);
        }
    }
}

void lc_sweep_constants(struct lc_search *search)
{
    const struct lc_survey *survey = &search->survey;
    if (survey->input_count > 0) {
        try_hints_as_data(search);
        try_negated_hints_as_data(search);
        try_draws_as_data(search);
    }
    for (size_t i = 0; i < survey->parameters.count; i++)
        try_hints_as_parameter(search, &survey->parameters.items[i]);
    for (size_t i = 0; i < survey->sizes.count; i++) {
        try_thresholds(search, &survey->sizes.items[i]);
        try_hints_as_size(search, &survey->sizes.items[i]);
    }
}
