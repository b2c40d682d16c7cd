/* A factor is a draw. Its levels are the values that may take a special path, such as width 8. */
#include "../model/bytes.h"
#include "phases.h"

enum {
    FEW_COMBINATIONS = 4096,
    PRIME_BEYOND_FEW = 4099,
    LARGEST_VOLUME = 8 * LC_LARGE_VOLUME,  /* a frame of 1920 by 1080 */
    REPEATED_VOLUME = LC_LARGE_VOLUME / 8, /* a larger combination is tried only once */
    FEW_VOLUME = 14000000,                 /* summed: sides 4, 8, 16 and 32 in four dimensions */
    COVER_WORK = 2 * FEW_VOLUME,
    MOST_FACTORS = 2 * LC_MAX_NAMES,
    MOST_LISTED = 12,
};

struct factor {
    const struct lc_dimension *dimension;
    uint32_t levels;
    /* If none are listed, level i is the minimum plus i. Otherwise the listed values are the
     * levels, and a level after them means any value but listed[0]. */
    uint32_t listed_count;
    uint64_t listed[MOST_LISTED];
};

struct factors {
    struct factor items[MOST_FACTORS];
    size_t count;
};

static void list_level(struct factor *factor, uint64_t value)
{
    for (size_t i = 0; i < factor->listed_count; i++)
        if (factor->listed[i] == value)
            return;
    if (factor->listed_count < MOST_LISTED && lc_dimension_holds(factor->dimension, value))
        factor->listed[factor->listed_count++] = value;
    factor->levels = factor->listed_count;
}

static void add_factor(struct factors *factors, const struct factor *factor)
{
    if (factor->levels > 0)
        factors->items[factors->count++] = *factor;
}

static struct lc_focus focus_at(const struct factor *factor, uint32_t level)
{
    const struct lc_dimension *dimension = factor->dimension;
    if (level < factor->listed_count)
        return (struct lc_focus){.dimension = dimension, .value = factor->listed[level]};
    if (factor->listed_count == 0)
        return (struct lc_focus){.dimension = dimension, .value = dimension->min + level};
    return (struct lc_focus){dimension, factor->listed[0], .is_avoided = true};
}

/* Stops counting once it is past FEW_COMBINATIONS. */
static uint32_t count_combinations(const struct factors *factors)
{
    uint32_t product = 1;
    for (size_t i = 0; i < factors->count && product <= FEW_COMBINATIONS; i++)
        product *= factors->items[i].levels;
    return product;
}

static bool are_few(const struct factors *factors, uint32_t most)
{
    uint64_t volume = 1;
    for (size_t i = 0; i < factors->count && volume <= FEW_VOLUME; i++) {
        const struct factor *factor = &factors->items[i];
        uint64_t sum = 0;
        for (uint32_t level = 0; level < factor->levels; level++)
            sum += factor->dimension->kind == LC_DRAW_SIZE
                       ? lc_min(focus_at(factor, level).value, FEW_VOLUME)
                       : 1;
        volume *= sum;
    }
    return volume <= FEW_VOLUME && count_combinations(factors) <= most;
}

struct cover {
    struct lc_search *search;
    uint64_t work_limit;
    bool is_paged;
    uint32_t dense_levels; /* of two factors; beyond them, every third pair is tried. 0 for all */
};

static void try_combination(const struct cover *cover, const struct lc_focus *focus, size_t count,
                            uint64_t largest_volume)
{
    enum { OTHERS_BOUND = 8 };
    struct lc_plan plan = {.treatment = lc_any_treatment(cover->search),
                           .focus = focus,
                           .focus_count = count,
                           .bound = OTHERS_BOUND};
    uint64_t volume = 1;
    for (size_t i = 0; i < count && volume <= LARGEST_VOLUME; i++)
        if (focus[i].dimension->kind == LC_DRAW_SIZE)
            volume *= lc_clamp(focus[i].value, 1, LARGEST_VOLUME + 1);
    if (cover->is_paged) {
        plan.treatment.always = LC_PAGED;
        plan.treatment.placement = LC_PLACE_AT_END;
    }
    if (volume <= largest_volume && !lc_skips(cover->search))
        lc_try_plan(cover->search, plan);
}

/* In a scattered order, so that what the budget cuts off is spread evenly. */
static void cover_all(const struct cover *cover, const struct factors *factors,
                      uint32_t least_cases)
{
    const uint32_t total = count_combinations(factors);
    static struct lc_focus focus[MOST_FACTORS];
    for (uint32_t i = 0;
         i < lc_max(total, least_cases) && lc_has_budget(cover->search, cover->work_limit); i++) {
        uint32_t rest = i * PRIME_BEYOND_FEW % total;
        for (size_t k = 0; k < factors->count; rest /= factors->items[k++].levels)
            focus[k] = focus_at(&factors->items[k], rest % factors->items[k].levels);
        try_combination(cover, focus, factors->count,
                        i < total && !cover->search->request.is_brief ? LARGEST_VOLUME
                                                                      : REPEATED_VOLUME);
    }
}

static void cover_pair(const struct cover *cover, const struct factor *a, const struct factor *b)
{
    enum { PERIOD = 3 };
    const uint32_t phase = lc_roll_below(&cover->search->dice, PERIOD);
    for (uint32_t i = 0; i < a->levels; i++)
        for (uint32_t j = 0; j < b->levels && lc_has_budget(cover->search, cover->work_limit); j++)
            if (!cover->dense_levels || lc_max(i, j) < cover->dense_levels ||
                (i + j) % PERIOD == phase)
                try_combination(cover, (const struct lc_focus[]){focus_at(a, i), focus_at(b, j)}, 2,
                                LARGEST_VOLUME);
}

static void cover_pairs(const struct cover *cover, const struct factors *factors)
{
    for (size_t i = 0; i < factors->count; i++)
        for (size_t j = i + 1; j < factors->count; j++)
            cover_pair(cover, &factors->items[i], &factors->items[j]);
}

static struct cover new_cover(struct lc_search *search, bool is_paged)
{
    return (struct cover){
        .search = search, .work_limit = search->work + COVER_WORK, .is_paged = is_paged};
}

/* Repeatedly drops the last level of the factor with the most levels, until at most `most`
 * combinations are left. Factors before `first` are kept whole. False if too many remain. */
static bool trim_factors(struct factors *factors, size_t first, uint32_t most)
{
    while (!are_few(factors, most)) {
        struct factor *widest = NULL;
        for (size_t i = first; i < factors->count; i++)
            if (factors->items[i].levels > (widest ? widest->levels : 1))
                widest = &factors->items[i];
        if (!widest)
            return false;
        widest->levels--;
    }
    return true;
}

static void add_smallest_sizes(const struct lc_search *search, struct factors *factors,
                               uint64_t side)
{
    for (size_t i = 0; i < search->survey.sizes.count; i++) {
        const struct lc_dimension *size = &search->survey.sizes.items[i];
        const uint64_t levels = lc_min(size->max - size->min, side - 1) + 1;
        add_factor(factors, &(struct factor){.dimension = size, .levels = (uint32_t)levels});
    }
}

/* The commonest come first. */
static void add_block_sizes(const struct lc_search *search, struct factors *factors)
{
    static const uint8_t sides[] = {4, 8, 16, 32, 2, 64, 12, 24, 48};
    for (size_t i = 0; i < search->survey.sizes.count; i++) {
        struct factor factor = {.dimension = &search->survey.sizes.items[i]};
        for (size_t k = 0; k < LC_COUNT_OF(sides); k++)
            list_level(&factor, sides[k]);
        add_factor(factors, &factor);
    }
}

/* A pick or a flag has a level for each value. Others have 0, 1 if real, and any other value. */
static struct factor paths_of(const struct lc_dimension *parameter)
{
    enum { MOST_FLAG_VALUES = 4 };
    struct factor factor = {.dimension = parameter};
    const uint64_t span = parameter->max - parameter->min;
    if (parameter->kind == LC_DRAW_PICK ||
        (parameter->kind == LC_DRAW_INT && span < MOST_FLAG_VALUES)) {
        factor.levels = (uint32_t)span + 1;
        return factor;
    }
    list_level(&factor, 0);
    if (parameter->kind == LC_DRAW_REAL)
        list_level(&factor, lc_bits_of(1));
    factor.levels += factor.levels > 0;
    return factor;
}

static void add_paths(const struct lc_search *search, struct factors *factors)
{
    for (size_t i = 0; i < search->survey.parameters.count; i++) {
        const struct factor factor = paths_of(&search->survey.parameters.items[i]);
        add_factor(factors, &factor);
    }
}

/* Returns whether a threshold in range is distinctive: not a power of two or a mask. */
static bool add_thresholds(const struct lc_search *search, struct factors *factors,
                           const struct lc_dimensions *dimensions)
{
    const size_t thresholds = lc_threshold_count(search);
    bool is_distinctive = false;
    for (size_t i = 0; i < dimensions->count; i++) {
        struct factor factor = {.dimension = &dimensions->items[i]};
        for (int takes_powers = 0; takes_powers <= 1; takes_powers++) {
            for (size_t k = 0; k < thresholds; k++) {
                uint64_t value;
                if (lc_fit_hint(factor.dimension, search->request.hints[k], &value) &&
                    lc_is_power_or_mask(value) == takes_powers)
                    list_level(&factor, value);
            }
            /* Reals do not count: as a double's bits, even 16 would look distinctive. */
            is_distinctive |=
                !takes_powers && factor.levels > 0 && factor.dimension->kind != LC_DRAW_REAL;
        }
        add_factor(factors, &factor);
    }
    return is_distinctive;
}

/* Pairs of small sizes, and the smallest again with guards between their rows. */
static void cover_grids(struct lc_search *search, struct factors *factors)
{
    enum { GRID_CASES = 34 * 34, PAGED_GRID_CASES = 9 * 9 }; /* past 32 and past 8, for two sizes */
    enum { DENSE_SIDE = 18 };
    const size_t count = search->survey.sizes.count, pairs = count * (count - 1) / 2;
    for (int is_paged = 0; is_paged <= 1 && pairs > 0; is_paged++) {
        struct cover cover = new_cover(search, is_paged);
        cover.dense_levels = DENSE_SIDE;
        factors->count = 0;
        add_smallest_sizes(search, factors,
                           lc_side_within((is_paged ? PAGED_GRID_CASES : GRID_CASES) / pairs, 2));
        cover_pairs(&cover, factors);
    }
}

/* Block sizes such as 16x8 are common, so they are repeated. With many sizes, rare sides go. */
static void cover_blocks(struct lc_search *search, struct factors *factors)
{
    enum { LEAST_BLOCK_CASES = 160, COMMONEST_BLOCKS = 9 };
    factors->count = 0;
    add_block_sizes(search, factors);
    if (factors->count < 2)
        return;
    struct cover cover = new_cover(search, false);
    if (!are_few(factors, FEW_COMBINATIONS))
        cover_pairs(&cover, factors);
    trim_factors(factors, 0, FEW_COMBINATIONS);
    cover_all(&cover, factors, LEAST_BLOCK_CASES);
    cover = new_cover(search, true);
    trim_factors(factors, 0, COMMONEST_BLOCKS);
    cover_all(&cover, factors, 0);
}

/* Each path through the code may have its own version for each block size. If that makes too many,
 * the rarer sizes are left out. */
static void cover_paths(struct lc_search *search, struct factors *factors)
{
    enum { PATHS_WITH_BLOCKS = FEW_COMBINATIONS / 8 };
    factors->count = 0;
    add_paths(search, factors);
    const size_t parameters = factors->count;
    const uint32_t most =
        (uint32_t)lc_clamp(count_combinations(factors), PATHS_WITH_BLOCKS, FEW_COMBINATIONS);
    add_block_sizes(search, factors);
    if (parameters == 0)
        return;
    const struct cover cover = new_cover(search, false);
    if (!are_few(factors, most))
        cover_pairs(&cover, factors);
    if (trim_factors(factors, parameters, most))
        cover_all(&cover, factors, 0);
}

static void cover_thresholds(struct lc_search *search, struct factors *factors)
{
    /* Most thresholds have nothing to do with a given draw, so these get a smaller budget. */
    enum { THRESHOLD_COMBINATIONS = FEW_COMBINATIONS / 8 };
    enum { TRIES = 16 }; /* of each combination, in case a bug also needs a rare layout */
    factors->count = 0;
    bool is_distinctive = add_thresholds(search, factors, &search->survey.sizes);
    is_distinctive |= add_thresholds(search, factors, &search->survey.parameters);
    if (factors->count < 2 || !(is_distinctive || search->request.round > 0))
        return;
    const struct cover cover = new_cover(search, false);
    if (!are_few(factors, THRESHOLD_COMBINATIONS))
        cover_pairs(&cover, factors);
    if (trim_factors(factors, 0, THRESHOLD_COMBINATIONS))
        cover_all(&cover, factors,
                  (uint32_t)lc_min(TRIES * count_combinations(factors), THRESHOLD_COMBINATIONS));
}

void lc_sweep_combinations(struct lc_search *search)
{
    static struct factors factors;
    if (search->request.round == 0) {
        cover_grids(search, &factors);
        cover_blocks(search, &factors);
        cover_paths(search, &factors);
    }
    cover_thresholds(search, &factors);
}
