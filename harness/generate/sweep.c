/* A sweep is a fixed sequence of phases. It depends on the seed, the spec, the hints and the vector
 * length, and on nothing that a variant does, so any case can be reached again by its serial
 * number.
 *
 * Budgets count work, which is roughly elements, so that a costly spec gets fewer cases.
 */
#include "sweep.h"

#include "../model/bytes.h"
#include "phases.h"

/* The sweep gives up if, after 20,000 attempts, the spec has kept fewer than one in 200. */
enum { LEAST_ATTEMPTS = 20000, MOST_ATTEMPTS_PER_CASE = 200 };

/* Small cases against each guard, to learn the spec's draws and inputs. */
static void survey_spec(struct lc_search *search)
{
    enum { SURVEY_CASES = 24 };
    static const struct lc_treatment treatments[] = {
        {.placement = LC_PLACE_AT_END},
        {.placement = LC_PLACE_AT_START, .always = LC_PAGED},
        {.placement = LC_PLACE_AT_END, .always = LC_PAGED},
        {.placement = LC_PLACE_AT_START, .always = LC_READ_ONLY_INPUTS}};
    while (search->cases < SURVEY_CASES && search->serial < LEAST_ATTEMPTS / 2 && !search->is_over)
        lc_try_plan(search, (struct lc_plan){
                                .treatment = treatments[search->cases % LC_COUNT_OF(treatments)],
                                .bound = LC_TINY_BOUND});
}

/* Half of the cases are tiny, and large ones are rare. */
static void try_at_random(struct lc_search *search, uint32_t count)
{
    enum { MEDIUM_VOLUME = 8192, MEDIUM_EVERY = 16, LARGE_EVERY = 1024, CONSTANT_ODDS = 8 };
    struct lc_content content;
    struct lc_plan plan = {.treatment = lc_any_treatment(search), .bound = LC_TINY_BOUND};
    if (lc_one_in(&search->dice, CONSTANT_ODDS)) {
        plan.treatment = lc_any_content(search, &content);
        plan.constant = content.constant;
        plan.focus = &content.parameter;
        plan.focus_count = content.parameter.dimension != NULL;
    }
    if (count % 2 == 0) {
        const uint64_t volume = count % LARGE_EVERY == 0    ? LC_LARGE_VOLUME
                                : count % MEDIUM_EVERY == 0 ? MEDIUM_VOLUME
                                                            : LC_SMALL_VOLUME / 2;
        plan.others = LC_OTHERS_SPREAD;
        plan.bound = lc_side_within(volume, search->survey.sizes.count);
    }
    lc_try_plan(search, plan);
}

/* Enough for each integer of a short range to get its turn; see choose.c. */
static uint32_t least_cases(const struct lc_search *search)
{
    enum { LEAST_CASES = 200, LONGEST_RANGE = 1024 };
    const struct lc_dimensions *parameters = &search->survey.parameters;
    uint32_t cases = LEAST_CASES;
    for (size_t i = 0; i < parameters->count; i++) {
        const uint64_t span = parameters->items[i].max - parameters->items[i].min;
        if (parameters->items[i].kind == LC_DRAW_INT && span <= LONGEST_RANGE)
            cases = (uint32_t)lc_max(cases, 2 * (span + 1));
    }
    return cases;
}

/* Every sweep has some random cases, and has more if its other phases were short. */
static void sweep_at_random(struct lc_search *search)
{
    enum { BRIEF_WORK = 25000, RANDOM_WORK = 100000, LEAST_WORK = 600000 };
    const struct lc_sweep *request = &search->request;
    const bool is_short = request->round > 0 || request->is_brief;
    const uint64_t limit = lc_max(search->work + (request->is_brief ? BRIEF_WORK : RANDOM_WORK),
                                  is_short ? 0 : LEAST_WORK);
    const uint32_t cases = least_cases(search);
    for (uint32_t count = 1; !search->is_over; count++) {
        if (!request->cases && search->cases >= cases && search->work >= limit)
            return;
        if (search->serial >= LEAST_ATTEMPTS &&
            search->cases < search->serial / MOST_ATTEMPTS_PER_CASE) {
            search->is_stuck = true;
            return;
        }
        try_at_random(search, count);
    }
}

struct lc_sweep_result lc_sweep(const struct lc_sweep *request)
{
    static const struct {
        void (*run)(struct lc_search *search);
        bool is_in_extra_rounds;
    } phases[] = {{lc_sweep_small, false},
                  {lc_sweep_combinations, true},
                  {lc_sweep_constants, true},
                  {lc_sweep_large, false},
                  {lc_sweep_worst, false}};

    static struct lc_search search; /* it is too large for the stack */
    lc_paint((uint8_t *)&search, sizeof search, 0);
    search.request = *request;
    search.notes.narrowest_element = sizeof(uint64_t);
    if (request->round > 0) {
        search.request.seed = lc_mix(~request->seed, request->round);
        search.request.is_brief = false;
    }
    /* Each vector length takes another sample. */
    search.dice.seed =
        ~search.request.seed + (request->is_brief ? (uint32_t)request->vector_bits : 0);
    survey_spec(&search);
    for (size_t i = 0; i < LC_COUNT_OF(phases) && search.cases > 0 && !search.is_over; i++) {
        lc_update_survey(&search);
        if (request->round == 0 || phases[i].is_in_extra_rounds)
            phases[i].run(&search);
    }
    lc_update_survey(&search);
    sweep_at_random(&search);
    return (struct lc_sweep_result){search.cases, search.is_stuck};
}
