/* Small sizes come first, so that the first failure is near the smallest. */
#include "../model/bytes.h"
#include "phases.h"

/* How far above its minimum a size goes: a little past 1, 2, 3, 4, 8, 16 and 64 vectors of 16
 * bytes. */
enum {
    PAST_ONE_VECTOR = 18,
    PAST_TWO_VECTORS = 34,
    SHORTEST_REACH = 48,
    SHORT_REACH = 66,
    MEDIUM_REACH = 136,
    LONG_REACH = 264,
    LONGEST_REACH = 1040,
};

#define BOTH(pattern) {pattern, pattern}

/* A walk tries sizes up to `reach` with one treatment, if the spec has the traits. Two patterns
 * are tried in both orders. If the spec has several sizes, the walks are shorter. */
static const struct walk {
    uint16_t reach, traits;
    struct lc_treatment treatment;
} walks[] = {
    {LONGEST_REACH, 0, {BOTH(LC_DATA_RANDOM), LC_PLACE_AT_END, 0, LC_IN_PLACE}},
    {SHORT_REACH,
     0,
     {BOTH(LC_DATA_RANDOM), LC_PLACE_AT_START, LC_READ_ONLY_INPUTS, LC_IN_PLACE | LC_PAGED}},
    {MEDIUM_REACH, 0, {BOTH(LC_DATA_MIN), LC_PLACE_AT_START, LC_PAGED, 0}},
    {MEDIUM_REACH, 0, {BOTH(LC_DATA_MAX), LC_PLACE_AT_END, LC_PAGED, 0}},
    {SHORT_REACH, 0, {BOTH(LC_DATA_RANDOM), LC_PLACE_ANYWHERE, LC_IN_PLACE | LC_NEGATIVE, 0}},
    {SHORT_REACH, 0, {.data = BOTH(LC_DATA_EDGES)}},
    {LONG_REACH, LC_ONE_SIZE, {BOTH(LC_DATA_EDGES), LC_PLACE_AT_START, 0, 0}},
    {SHORT_REACH, LC_ONE_SIZE, {.data = BOTH(LC_ANY_DATA)}},
    {SHORT_REACH, LC_TWO_INPUTS, {.data = {LC_DATA_MIN, LC_DATA_MAX}}},
    {LONG_REACH, LC_MAY_READ_TEXT, {.data = BOTH(LC_DATA_TEXT)}},
    {LONG_REACH, LC_ONE_SIZE | LC_REDUCES | LC_MAY_READ_TEXT, {.data = BOTH(LC_DATA_TEXT)}},
    {LONG_REACH, LC_ONE_SIZE | LC_REDUCES, {.data = BOTH(LC_DATA_LAST_MIN)}},
    {LONG_REACH, LC_ONE_SIZE | LC_REDUCES, {.data = BOTH(LC_DATA_LAST_MAX)}},
    {MEDIUM_REACH,
     LC_ONE_SIZE | LC_REDUCES | LC_TWO_INPUTS,
     {.data = {LC_DATA_SHARED, LC_DATA_ALMOST_SHARED}}},
    {SHORTEST_REACH, LC_ONE_SIZE, {.data = {LC_DATA_MINUS_ONE, LC_DATA_RANDOM}}},
    {SHORTEST_REACH, LC_ONE_SIZE | LC_HAS_FLOATS, {.data = {LC_DATA_NAN, LC_DATA_RANDOM}}},
    {SHORTEST_REACH, LC_ONE_SIZE | LC_HAS_FLOATS, {.data = {LC_DATA_INFINITY, LC_DATA_RANDOM}}},
    {SHORTEST_REACH,
     LC_ONE_SIZE | LC_HAS_FLOATS,
     {.data = {LC_DATA_MINUS_INFINITY, LC_DATA_INFINITY}}},
    {SHORTEST_REACH, LC_ONE_SIZE | LC_HAS_FLOATS, {.data = {LC_DATA_MINUS_ZERO, LC_DATA_ZERO}}},
    {SHORTEST_REACH, LC_ONE_SIZE | LC_HAS_FLOATS, {.data = {LC_DATA_SUBNORMAL, LC_DATA_SMALL}}},
};

enum { TAIL = 8 };

/* Two iterations of an unrolled loop and a tail, at any vector length. */
static uint64_t unrolled_reach(const struct lc_search *search)
{
    return 2 * lc_unrolled_step(search) + TAIL;
}

static uint64_t farthest_reach(const struct lc_search *search)
{
    return lc_max(lc_has_traits(search, LC_ONE_SIZE) ? LONGEST_REACH : LONG_REACH,
                  unrolled_reach(search));
}

uint64_t lc_dense_reach(const struct lc_search *search)
{
    if (search->request.is_brief)
        return lc_min(2 * lc_lanes_in_vector(search) + TAIL, SHORT_REACH);
    /* Two iterations of an unrolled loop at least, and for one size four. */
    const bool has_bytes = search->survey.narrowest_element == 1;
    uint64_t reach = lc_has_traits(search, LC_ONE_SIZE) && has_bytes ? LONG_REACH : MEDIUM_REACH;
    /* A number in the code may be the length of a block, or a mask for one. */
    for (size_t i = 0; i < search->request.hint_count; i++) {
        const uint32_t hint = (uint32_t)search->request.hints[i];
        const uint32_t block = hint >> 31 ? -hint : hint;
        if (block <= LONGEST_REACH)
            reach = lc_max(reach, 2 * block + TAIL);
    }
    return lc_min(reach, farthest_reach(search));
}

struct walker {
    const struct walk *walk;
    /* It takes every step up to `dense_reach`, and from there those that `phase` picks. */
    uint64_t dense_reach, reach, work_left;
    uint32_t period, phase;
};

static void take_step(struct lc_search *search, const struct walk *walk,
                      const struct lc_dimension *size, uint64_t step)
{
    const struct lc_focus focus = {.dimension = size, .value = size->min + step};
    struct lc_treatment treatment = walk->treatment;
    /* Long random data reaches its maximum early, so a wrong tail would not change the result. */
    if (walk == walks && step > LONG_REACH && lc_has_traits(search, LC_REDUCES) &&
        lc_one_in(&search->dice, 2))
        treatment.data[0] = treatment.data[1] = LC_DATA_LATE;
    if (walk == walks && step <= SHORT_REACH)
        lc_try_each_repeat(search, size, focus.value, treatment);
    else
        lc_try_size(search, focus, treatment, NULL);
    if (treatment.data[0] != treatment.data[1] && lc_has_traits(search, LC_TWO_INPUTS)) {
        treatment.data[0] = walk->treatment.data[1];
        treatment.data[1] = walk->treatment.data[0];
        lc_try_size(search, focus, treatment, NULL);
    }
}

static size_t list_walkers(struct lc_search *search, struct walker *walkers)
{
    /* The budget for each size. Only a spec whose buffers are far longer than the size runs out. */
    enum { DENSE_WORK = 8000000, WALK_WORK = 600000, MOST_BUDGETS = 16 };
    /* These are odd, so that the steps still end in every tail. */
    enum { FIRST_PERIOD = 11, BRIEF_PERIOD = 23, OTHER_PERIOD = 3 };
    const uint64_t sizes = lc_clamp(search->survey.sizes.count, 1, MOST_BUDGETS);
    const uint32_t phase = lc_roll_below(&search->dice, FIRST_PERIOD * BRIEF_PERIOD * OTHER_PERIOD);
    const bool is_brief = search->request.is_brief;
    size_t count = 0;
    walkers[count++] = (struct walker){
        .walk = walks,
        .dense_reach = lc_dense_reach(search),
        .reach = is_brief ? lc_max(unrolled_reach(search), LONG_REACH) : farthest_reach(search),
        .work_left = DENSE_WORK * sizes,
        .period = is_brief ? BRIEF_PERIOD : FIRST_PERIOD,
        .phase = phase};
    for (const struct walk *walk = walks + 1; walk < walks + LC_COUNT_OF(walks); walk++)
        if (lc_has_traits(search, walk->traits))
            walkers[count++] = (struct walker){
                .walk = walk,
                .dense_reach =
                    search->survey.narrowest_element == 1 ? PAST_TWO_VECTORS : PAST_ONE_VECTOR,
                .reach = sizes > 1 ? lc_min(walk->reach, SHORT_REACH) : walk->reach,
                .work_left = WALK_WORK * sizes,
                .period = OTHER_PERIOD,
                .phase = phase + (uint32_t)(walk - walks)};
    return count;
}

static bool is_on_walk(struct lc_search *search, const struct walker *walker, uint32_t step,
                       uint64_t size)
{
    const bool is_due = step <= walker->dense_reach || (step + walker->phase) % walker->period == 0;
    if (walker->walk != walks)
        return is_due && !lc_skips(search);
    /* A whole number of vectors, or one element more or less. */
    return is_due || (step <= unrolled_reach(search) &&
                      (uint32_t)(size + 1) % (uint32_t)lc_lanes_in_vector(search) <= 2);
}

void lc_sweep_small(struct lc_search *search)
{
    /* Sometimes one walk also tries a size beyond its reach, to test long unrolled code. */
    enum { BEYOND_ODDS = 32 };
    /* A spec without sizes gets each walk a few times. */
    static const struct lc_dimension no_size = {.kind = LC_DRAW_SIZE, .max = 3};
    const struct lc_dimensions *sizes = &search->survey.sizes;
    struct walker walkers[LC_COUNT_OF(walks)];
    const size_t count = list_walkers(search, walkers);

    for (uint32_t step = 0; step <= walkers->reach && !search->is_over; step++) {
        for (size_t i = 0; i < lc_max(sizes->count, 1); i++) {
            const struct lc_dimension *size = sizes->count ? &sizes->items[i] : &no_size;
            if (step > size->max - size->min)
                continue;
            const size_t goes_beyond = lc_roll_below(&search->dice, (uint32_t)count * BEYOND_ODDS);
            for (size_t k = 0; k < count; k++) {
                struct walker *walker = &walkers[k];
                const bool is_taken = step > walker->reach
                                          ? k == goes_beyond && !lc_skips(search)
                                          : is_on_walk(search, walker, step, size->min + step);
                if (walker->work_left == 0 || !is_taken)
                    continue;
                const uint64_t before = search->work;
                take_step(search, walker->walk, size, step);
                walker->work_left -= lc_min(walker->work_left, search->work - before);
            }
        }
    }
}
