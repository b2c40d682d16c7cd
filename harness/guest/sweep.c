/* A sweep is a fixed sequence of phases. It depends on the seed, the spec and the vector length,
 * and on nothing that a variant does, so any case can be reached again by its serial number.
 *
 * Budgets count work, which is roughly elements, so that a costly spec gets fewer cases.
 */
#include "sweep.h"

#include "../common/hash.h"
#include "bytes.h"
#include "case.h"
#include "draw.h"
#include "platform.h"
#include "survey.h"

enum {
    SURVEY_CASES = 24,
    MIN_CASES = 200,
    MAX_FRUITLESS_ATTEMPTS = 20000,
    RETRIES = 3, /* of a case that the spec drops */

    SHORT_SIZES = 66,     /* each is tried with every kind of data */
    DENSE_SIZES = 1040,   /* each is tried once: */
    DENSE_SIZES_2D = 264, /* fewer, where there are several dimensions */
    GRID_SIDE = 34,

    SHORT_WORK = 1500000,
    DENSE_WORK = 8000000,
    GRID_WORK = 1500000,
    EDGE_WORK = 1500000,
    RANDOM_WORK = 900000,
    LARGE_VOLUME = 1 << 18,
    CORNER_VOLUME = 1 << 20,
};

static struct {
    struct lc_sweep request;
    uint32_t serial, cases;
    uint64_t work; /* of the current phase */
    bool is_over;
    struct lc_fault last_drop;
} sweep;

static bool is_too_large(const struct lc_fault *fault)
{
    return fault->cause == LC_BUFFER_TOO_LARGE || fault->cause == LC_CASE_TOO_LARGE;
}

static enum lc_kind attempt(struct lc_plan plan)
{
    plan.mode = LC_MODE_SWEEP;
    plan.serial = ++sweep.serial;
    plan.seed = lc_mix(sweep.request.seed, plan.serial);
    lc_case.plan = plan;
    lc_case.narrates = plan.serial == sweep.request.narrated;
    const bool is_skipped = sweep.request.narrated && !lc_case.narrates;
    const enum lc_kind kind = lc_run_case(is_skipped ? 0 : sweep.request.functions);
    sweep.is_over = lc_case.narrates;
    return kind;
}

static void try_plan(struct lc_plan plan)
{
    for (int retry = 0; retry <= RETRIES && !sweep.is_over; retry++) {
        const enum lc_kind kind = attempt(plan);
        if (kind == LC_DROPPED) {
            sweep.last_drop = lc_case.fault;
            lc_case.fault.kind = LC_PASS;
            continue;
        }
        /* Sizes that are only too large together are the sweep's doing, not the spec's. */
        if (kind == LC_BAD_SPEC && is_too_large(&lc_case.fault) && plan.bound > 0) {
            plan.bound = retry + 1 < RETRIES ? plan.bound / 4 : 0;
            lc_case.fault.kind = LC_PASS;
            continue;
        }
        if (sweep.request.kind != LC_PASS && kind != sweep.request.kind)
            lc_case.fault.kind = LC_PASS;
        sweep.cases++;
        sweep.work += lc_max(lc_case.work, lc_draws_volume());
        sweep.is_over |= lc_case.fault.kind != LC_PASS || sweep.cases == sweep.request.cases;
        return;
    }
}

static bool has_budget(uint64_t budget)
{
    return !sweep.is_over && sweep.work < budget;
}

static enum lc_style any_style(void)
{
    static const enum lc_style styles[8] = {LC_STYLE_RANDOM, LC_STYLE_RANDOM, LC_STYLE_MIXED,
                                            LC_STYLE_MIXED,  LC_STYLE_MIXED,  LC_STYLE_EDGES,
                                            LC_STYLE_EDGES,  LC_STYLE_EXTREME};
    return styles[lc_mix(~sweep.request.seed, sweep.serial) % 8];
}

static struct lc_plan focused(const struct lc_dimension *size, uint64_t value, enum lc_style style)
{
    return (struct lc_plan){.style = style, .focus = {{size->name, value}}, .bound = 40};
}

static void survey_spec(void)
{
    lc_survey_reset();
    while (sweep.cases < SURVEY_CASES && sweep.serial < MAX_FRUITLESS_ATTEMPTS / 2 &&
           !sweep.is_over)
        try_plan(
            (struct lc_plan){.style = LC_STYLE_RANDOM,
                             .placement = sweep.cases % 2 ? LC_PLACE_AT_START : LC_PLACE_AT_END,
                             .bound = 40});
    lc_survey_publish();
}

/* Tails: every short size against each guard, then with each kind of data. */
static void sweep_short_sizes(const struct lc_dimension *size)
{
    static const struct lc_plan rounds[] = {
        {.style = LC_STYLE_RANDOM, .placement = LC_PLACE_AT_END},
        {.style = LC_STYLE_RANDOM, .placement = LC_PLACE_AT_START},
        {.style = LC_STYLE_MIN},
        {.style = LC_STYLE_MAX},
        {.style = LC_STYLE_MIN_AGAINST_MAX},
        {.style = LC_STYLE_MAX_AGAINST_MIN},
        {.style = LC_STYLE_EDGES},
        {.style = LC_STYLE_MIXED},
        {.style = LC_STYLE_EXTREME},
        {.style = LC_STYLE_EDGES},
        {.style = LC_STYLE_MIXED},
        {.style = LC_STYLE_EDGES},
    };
    const size_t round_count = lc_survey.size_count == 1 ? sizeof rounds / sizeof rounds[0] : 7;
    const uint64_t last = lc_min(size->max, size->min + SHORT_SIZES);
    sweep.work = 0;
    for (size_t round = 0; round < round_count && has_budget(SHORT_WORK); round++) {
        for (uint64_t value = size->min; value <= last && has_budget(DENSE_WORK); value++) {
            struct lc_plan plan = focused(size, value, rounds[round].style);
            plan.placement = rounds[round].placement;
            try_plan(plan);
        }
    }
}

/* Up to twice an unrolled step of four vectors, and for one dimension well past that. */
static void sweep_dense_sizes(const struct lc_dimension *size)
{
    const uint64_t lanes = lc_arch_vector_bits() / 8 / lc_survey.narrowest_element;
    const uint64_t reach = lc_survey.size_count == 1 ? DENSE_SIZES : DENSE_SIZES_2D;
    const uint64_t last = lc_min(size->max, size->min + lc_max(reach, 8 * lanes + 8));
    sweep.work = 0;
    for (uint64_t value = size->min + SHORT_SIZES + 1; value <= last && has_budget(DENSE_WORK);
         value++) {
        const enum lc_style style = value > 264 && sweep.serial % 4 ? LC_STYLE_RANDOM : any_style();
        struct lc_plan plan = focused(size, value, style);
        plan.bound = lc_min(plan.bound, 1 + 1024 / value);
        plan.placement = sweep.serial % 4 ? LC_PLACE_AT_END : LC_PLACE_ANYWHERE;
        try_plan(plan);
    }
}

static void sweep_grid(const struct lc_dimension *a, const struct lc_dimension *b, uint64_t side)
{
    sweep.work = 0;
    for (uint64_t i = a->min; i <= a->max && i < a->min + side; i++) {
        for (uint64_t j = b->min; j <= b->max && j < b->min + side && has_budget(GRID_WORK); j++) {
            struct lc_plan plan = focused(a, i, any_style());
            plan.focus[1] = (struct lc_focus){b->name, j};
            plan.bound = 8;
            try_plan(plan);
        }
    }
}

/* The largest bound for `count` sizes that keeps their product, times `value`, within `volume`. */
static uint64_t bound_within(uint64_t volume, uint64_t value, size_t count)
{
    uint64_t bound = 1;
    for (uint64_t step = 1 << 20; step > 0 && count > 0; step /= 2) {
        uint64_t product = value;
        for (size_t i = 0; i < count && product <= volume; i++)
            product *= bound + step;
        bound += product <= volume ? step : 0;
    }
    return bound;
}

static void try_edge(const struct lc_dimension *size, uint64_t value, enum lc_style style)
{
    if (value <= size->min + SHORT_SIZES || value > size->max)
        return;
    struct lc_plan plan = focused(size, value, style);
    plan.bound =
        lc_min(plan.bound, bound_within(LARGE_VOLUME / 4, value, lc_survey.size_count - 1) - 1);
    plan.placement = style == LC_STYLE_RANDOM ? LC_PLACE_AT_END : LC_PLACE_ANYWHERE;
    try_plan(plan);
}

/* Counters and accumulators overflow past powers of two, and soonest with extreme data. */
static void sweep_edges(const struct lc_dimension *size)
{
    const enum lc_style last_style = size->max > 16 * LARGE_VOLUME ? LC_STYLE_RANDOM
                                     : lc_survey.input_count > 1   ? LC_STYLE_MAX_AGAINST_MIN
                                                                   : LC_STYLE_MAX;
    for (enum lc_style style = LC_STYLE_RANDOM; style <= last_style; style++) {
        try_edge(size, size->max, style);
        if (size->max > LARGE_VOLUME)
            try_edge(size, LARGE_VOLUME + 1, style);
    }
    sweep.work = 0;
    for (uint64_t power = 128; power <= LARGE_VOLUME / 4 && has_budget(EDGE_WORK); power *= 2) {
        for (uint64_t value = power - 1; value <= power + 1; value++) {
            try_edge(size, value, LC_STYLE_RANDOM);
            for (enum lc_style style = LC_STYLE_MIN; power <= 1024 && style <= LC_STYLE_EDGES;
                 style++)
                try_edge(size, value, style);
        }
    }
    if (size->max <= LARGE_VOLUME) {
        try_edge(size, size->max - 1, LC_STYLE_RANDOM);
        try_edge(size, size->max & ~UINT64_C(255), LC_STYLE_RANDOM);
    }
}

/* Several sizes large at once: `size` at its maximum, or without one, all of them alike. */
static void sweep_corner(const struct lc_dimension *size)
{
    if (size && size->max > CORNER_VOLUME / 2)
        return;
    struct lc_plan plan = {.others = LC_OTHERS_AT_BOUND,
                           .bound = bound_within(LARGE_VOLUME, 1, lc_survey.size_count)};
    if (size) {
        plan.focus[0] = (struct lc_focus){size->name, size->max};
        const uint64_t volume =
            size->max > LARGE_VOLUME / 17 ? CORNER_VOLUME + LARGE_VOLUME : LARGE_VOLUME;
        plan.bound = bound_within(volume, size->max, lc_survey.size_count - 1);
    }
    plan.style = lc_survey.input_count > 1 ? LC_STYLE_MAX_AGAINST_MIN : LC_STYLE_MIN;
    try_plan(plan);
    plan.style = LC_STYLE_MAX;
    try_plan(plan);
    plan.style = LC_STYLE_RANDOM;
    if (!size)
        try_plan(plan);
}

static void sweep_at_random(void)
{
    const uint64_t budget = lc_survey.size_count ? RANDOM_WORK : 2 * RANDOM_WORK;
    sweep.work = 0;
    for (uint32_t count = 0; !sweep.is_over; count++) {
        if (!sweep.request.cases && sweep.cases >= MIN_CASES && sweep.work >= budget)
            return;
        if (sweep.serial >= MAX_FRUITLESS_ATTEMPTS && sweep.cases < sweep.serial / 200) {
            lc_case.fault = sweep.last_drop;
            return;
        }
        struct lc_plan plan = {.style = count < 32 ? (enum lc_style)(count % 8) : any_style(),
                               .bound = 40};
        if (count % 2) {
            const uint64_t volume = count % 1024 == 1023 ? LARGE_VOLUME
                                    : count % 16 == 1    ? 8192
                                                         : 512;
            plan.others = LC_OTHERS_SPREAD;
            plan.bound = bound_within(volume, 1, lc_survey.size_count);
        }
        try_plan(plan);
    }
}

static void sweep_sizes(void)
{
    const struct lc_dimension *sizes = lc_survey.sizes;
    const size_t count = lc_survey.size_count;
    for (size_t i = 0; i < count; i++)
        sweep_short_sizes(&sizes[i]);
    for (size_t i = 0; i < count; i++)
        sweep_edges(&sizes[i]);
    for (size_t i = 0; i < count; i++)
        sweep_dense_sizes(&sizes[i]);
    if (count < 2)
        return;
    for (size_t i = 0; i < count; i++) {
        for (size_t j = i + 1; j < count; j++)
            sweep_grid(&sizes[i], &sizes[j],
                       count == 2 ? GRID_SIDE : 2 + GRID_SIDE * 3 / 2 / count);
        sweep_corner(&sizes[i]);
    }
    sweep_corner(NULL);
}

uint32_t lc_sweep(const struct lc_sweep *request)
{
    sweep = (__typeof__(sweep)){.request = *request};
    lc_case.has_called = lc_case.has_observed = false;
    survey_spec();
    if (sweep.cases > 0)
        sweep_sizes();
    sweep_at_random();

    const bool is_complete = lc_case.fault.kind == LC_PASS && sweep.cases >= SURVEY_CASES;
    if (is_complete && !(lc_case.has_called && lc_case.has_observed))
        lc_case.fault =
            (struct lc_fault){.kind = LC_BAD_SPEC,
                              .cause = lc_case.has_called ? LC_OBSERVES_NOTHING : LC_NEVER_CALLS};
    return sweep.cases;
}
