/* Large cases are expensive, so there are few, at the sizes where counters and accumulators
 * overflow. */
#include "../model/bytes.h"
#include "phases.h"

static const struct lc_treatment at_random = {
    {LC_DATA_RANDOM, LC_DATA_RANDOM}, LC_PLACE_AT_END, 0, 0};
static const struct lc_treatment all_min = {.data = {LC_DATA_MIN, LC_DATA_MIN}};
static const struct lc_treatment all_max = {.data = {LC_DATA_MAX, LC_DATA_MAX}};
static const struct lc_treatment max_and_min = {.data = {LC_DATA_MAX, LC_DATA_MIN}};
static const struct lc_treatment min_and_max = {.data = {LC_DATA_MIN, LC_DATA_MAX}};
static const struct lc_treatment all_edges = {.data = {LC_DATA_EDGES, LC_DATA_EDGES}};
static const struct lc_treatment all_late = {{LC_DATA_LATE, LC_DATA_LATE}, LC_PLACE_AT_END, 0, 0};

/* Up to this size a case is cheap enough to try its neighbours too. */
enum { CHEAP_SIZE = 8192 };
enum { CORNER_VOLUME = 5 * LC_LARGE_VOLUME };

/* Skips small sizes, which lc_sweep_small has tried with many treatments. The maximum is tried for
 * each draw of the name, and another size for one of them. */
static void try_large(struct lc_search *search, const struct lc_dimension *size, uint64_t value,
                      struct lc_treatment treatment)
{
    enum { LONGEST_SMALL = 18 };
    if (value < size->min || value - size->min <= LONGEST_SMALL || value > size->max)
        return;
    if (value == size->max)
        lc_try_each_repeat(search, size, value, treatment);
    else
        lc_try_size(search, (struct lc_focus){.dimension = size, .value = value}, treatment, NULL);
}

/* A reduction gets its extreme values near the end, and any other kernel gets random data. */
static struct lc_treatment varied(const struct lc_search *search)
{
    return lc_has_traits(search, LC_REDUCES) ? all_late : at_random;
}

static void try_extremes(struct lc_search *search, const struct lc_dimension *size, uint64_t value,
                         uint64_t other_value)
{
    /* With several sizes, try_corner already tries opposite inputs at the maximum size. */
    const bool may_add_up =
        lc_has_traits(search, LC_ONE_SIZE) ? lc_has_traits(search, LC_REDUCES) : value < size->max;
    try_large(search, size, value, all_max);
    try_large(search, size, other_value, all_min);
    if (lc_has_traits(search, LC_TWO_INPUTS) && (may_add_up || value <= CHEAP_SIZE)) {
        try_large(search, size, value, max_and_min);
        try_large(search, size, other_value, min_and_max);
    }
}

static void try_powers(struct lc_search *search, const struct lc_dimension *size)
{
    enum { FIRST_POWER = 128, LAST_POWER = 1 << 16, POWERS_WORK = 1000000 };
    /* A narrow counter shows at the maximum too, so only a sum needs every power. */
    const uint64_t last = lc_has_traits(search, LC_REDUCES) ? LAST_POWER : CHEAP_SIZE;
    const uint64_t limit = search->work + POWERS_WORK;
    for (uint64_t power = FIRST_POWER; power <= last && lc_has_budget(search, limit); power *= 2) {
        const uint64_t around = power <= CHEAP_SIZE;
        for (uint64_t value = power - around; value <= power + around; value++) {
            if (lc_skips(search))
                continue;
            try_large(search, size, value, value == power ? varied(search) : at_random);
            if (power <= LC_SMALL_VOLUME) {
                try_extremes(search, size, value, value);
                try_large(search, size, value, all_edges);
            }
        }
    }
}

/* Every tail after a long body, for code that changes its method with the size. */
static void try_long_tails(struct lc_search *search, const struct lc_dimension *size)
{
    enum { BODY = 2048, TAILS = 32, LONGER_ODDS = 4, TAILS_WORK = 300000 };
    const uint64_t limit = search->work + TAILS_WORK;
    for (uint64_t tail = 2; tail < TAILS && lc_has_budget(search, limit); tail++)
        if (!lc_skips(search))
            try_large(search, size, ((tail + 1) % LONGER_ODDS ? BODY : 2 * BODY) + tail,
                      varied(search));
}

/* A size near 2^31 or more is a limit, as in strnlen, and may wrap if it is added to a pointer or
 * rounded up. If it is a buffer's length after all, the sweep ends with a "too large" error. */
static void try_limits(struct lc_search *search, const struct lc_dimension *size)
{
    enum { NEIGHBOURS = 32 };
    static const uint64_t tops[] = {INT32_MAX, UINT32_MAX, INT64_MAX, UINT64_MAX};
    for (size_t i = 0; i < LC_COUNT_OF(tops) && tops[i] <= size->max; i++) {
        for (uint64_t k = 0; k < NEIGHBOURS; k++) {
            try_large(search, size, tops[i] - k, lc_any_treatment(search));
            try_large(search, size, tops[i] + 1 + k, lc_any_treatment(search));
            /* A search that ends too soon is only wrong if there is something to find. */
            const uint64_t closest = tops[i] - lc_roll_magnitude(&search->dice, NEIGHBOURS) + 1;
            struct lc_content content;
            const struct lc_treatment treatment = lc_any_content(search, &content);
            lc_try_size(search, (struct lc_focus){.dimension = size, .value = closest}, treatment,
                        &content);
        }
    }
}

/* Whether try_corner takes every draw of this name to its maximum. */
static bool has_corner(const struct lc_search *search, const struct lc_dimension *size)
{
    return search->survey.sizes.count > 1 && size->repeats == 1 && !size->is_dependent &&
           size->max <= CORNER_VOLUME / 2;
}

static void try_maximum(struct lc_search *search, const struct lc_dimension *size)
{
    enum { LARGEST_WITH_EXTREMES = 16 * LC_LARGE_VOLUME };
    /* lc_sweep_worst has a large case with extreme data for any kernel. */
    const bool reduces = lc_has_traits(search, LC_REDUCES);
    if (size->max > LC_LARGE_VOLUME + 1) {
        try_large(search, size, LC_LARGE_VOLUME + 1, varied(search));
        if (reduces)
            try_extremes(search, size, LC_LARGE_VOLUME + 1, LC_LARGE_VOLUME + 1);
    }
    try_limits(search, size);
    if (!lc_has_traits(search, LC_ONE_SIZE | LC_REDUCES) && size->max > CHEAP_SIZE &&
        lc_skips(search))
        return;
    if (reduces || !has_corner(search, size) || size->max <= CHEAP_SIZE)
        try_large(search, size, size->max, varied(search));
    if (size->max <= (reduces ? LARGEST_WITH_EXTREMES : CHEAP_SIZE) && !lc_skips(search))
        try_extremes(search, size, size->max, size->max - 1);
}

/* A difference is largest for inputs at opposite ends of the range, a product at the same end. */
static void try_with_extremes(struct lc_search *search, struct lc_plan plan)
{
    plan.treatment = lc_has_traits(search, LC_TWO_INPUTS) ? min_and_max : all_min;
    lc_try_plan(search, plan);
    plan.treatment = all_max;
    lc_try_plan(search, plan);
}

/* One size at its maximum, and the others as large as can be afforded. */
static void try_corner(struct lc_search *search, const struct lc_dimension *size)
{
    if (size->max == 0 || size->max > CORNER_VOLUME / 2)
        return;
    const bool reduces = lc_has_traits(search, LC_REDUCES);
    const size_t others = search->survey.sizes.count - 1;
    const struct lc_focus focus = {.dimension = size, .value = size->max};
    struct lc_plan plan = {.focus = &focus,
                           .focus_count = 1,
                           .others = LC_OTHERS_AT_BOUND,
                           .bound = lc_side_within(LC_LARGE_VOLUME / size->max, others)};
    const bool is_cheap = size->max * LC_VECTOR_AND_TAIL <= LC_LARGE_VOLUME;
    if (!is_cheap)
        plan.bound = lc_min(lc_side_within(CORNER_VOLUME / size->max, others),
                            reduces ? LC_VECTOR_AND_TAIL
                                    : lc_min(lc_lanes_in_vector(search) + 1, LC_VECTOR_AND_TAIL));
    /* Constant data would hide a wrong address. */
    plan.treatment = reduces ? max_and_min : at_random;
    if (reduces && is_cheap)
        try_with_extremes(search, plan);
    else
        lc_try_plan(search, plan);
}

/* Makes a * b large, so that y * stride may overflow. If one must be small, the other is larger. */
static void try_two_large(struct lc_search *search, const struct lc_dimension *a,
                          const struct lc_dimension *b)
{
    const uint64_t side = lc_side_within(LC_LARGE_VOLUME, 2);
    const uint64_t first = lc_clamp(LC_LARGE_VOLUME / lc_clamp(b->max, 1, side), a->min, a->max);
    const uint64_t second = lc_clamp(LC_LARGE_VOLUME / lc_max(first, 1), b->min, b->max);
    const struct lc_focus focus[] = {{.dimension = a, .value = first},
                                     {.dimension = b, .value = second}};
    lc_try_plan(search, (struct lc_plan){
                            .treatment = at_random, .focus = focus, .focus_count = 2, .bound = 1});
}

static void try_several_large(struct lc_search *search)
{
    enum { PAIRS_WORK = 64 * LC_LARGE_VOLUME };
    const bool reduces = lc_has_traits(search, LC_REDUCES);
    const struct lc_dimensions *sizes = &search->survey.sizes;
    for (size_t i = 0; i < sizes->count; i++)
        if (!lc_skips(search))
            try_corner(search, &sizes->items[i]);
    const uint64_t limit = search->work + PAIRS_WORK;
    for (size_t i = 0; i < sizes->count; i++)
        for (size_t j = i + 1; j < sizes->count && lc_has_budget(search, limit); j++)
            if (!lc_skips(search))
                try_two_large(search, &sizes->items[i], &sizes->items[j]);

    struct lc_plan alike = {.treatment = varied(search),
                            .others = LC_OTHERS_AT_BOUND,
                            .bound = lc_side_within(LC_LARGE_VOLUME, sizes->count)};
    for (size_t i = 0; i < sizes->count; i++)
        if (sizes->items[i].max < alike.bound)
            return; /* try_corner has run a larger case */
    if (sizes->count > 2)
        lc_try_plan(search, alike);
    if (reduces && !lc_skips(search))
        try_with_extremes(search, alike);
}

void lc_sweep_large(struct lc_search *search)
{
    const struct lc_dimensions *sizes = &search->survey.sizes;
    for (size_t i = 0; i < sizes->count; i++) {
        if (sizes->count == 1)
            try_long_tails(search, &sizes->items[i]);
        try_powers(search, &sizes->items[i]);
        try_maximum(search, &sizes->items[i]);
    }
    /* A size whose maximum depends on another size has shown its whole range only now. */
    lc_update_survey(search);
    if (sizes->count > 1)
        try_several_large(search);
}
