/* A sweep under way, and what its phases share. */
#pragma once

#include "odds.h"
#include "sweep.h"

/* Properties of a spec that decide which cases are worth running. */
enum lc_trait {
    LC_ONE_SIZE = 1, /* or none */
    LC_TWO_INPUTS = 2,
    LC_REDUCES = 4,
    LC_HAS_FLOATS = 8,
    LC_MAY_READ_TEXT = 16,
};

struct lc_search {
    struct lc_sweep request;
    struct lc_survey survey; /* a copy of `notes` from the start of the phase */
    struct lc_survey notes;
    unsigned traits;
    struct lc_dice dice;
    uint32_t serial, cases;
    uint64_t work;
    size_t paged_rows;
    bool is_over, is_stuck;
};

/* Bits for struct lc_treatment. */
enum {
    LC_IN_PLACE = 1 << LC_KNOB_ALIAS,
    LC_NEGATIVE = 1 << LC_KNOB_NEGATIVE,
    LC_PAGED = 1 << LC_KNOB_PAGED,
    LC_READ_ONLY_INPUTS = 1 << LC_KNOB_READONLY,
};

/* A volume is the product of a case's sizes. */
enum {
    LC_SMALL_VOLUME = 1024,
    LC_LARGE_VOLUME = 1 << 18, /* overflows 16 bits, even if it counts in steps of four */
};

/* A narrower case may never enter the vector loop, where the accumulators are. */
enum { LC_VECTOR_AND_TAIL = 17 };

/* A value to put in the data, and the parameter, if any, that gets the same value. */
struct lc_content {
    uint64_t constant;
    struct lc_focus parameter;
};

/* Updates the survey and the traits from what the cases so far have drawn. */
void lc_update_survey(struct lc_search *search);

static inline bool lc_has_traits(const struct lc_search *search, unsigned traits)
{
    return (search->traits & traits) == traits;
}

static inline bool lc_has_budget(const struct lc_search *search, uint64_t limit)
{
    return !search->is_over && search->work < limit;
}

/* Runs a case, unless the sweep is over. Sets the plan's mode, seed, serial and survey. */
void lc_try_plan(struct lc_search *search, struct lc_plan plan);

/* Runs a case with one size given, and the others small. `content` may be NULL. */
void lc_try_size(struct lc_search *search, struct lc_focus size, struct lc_treatment treatment,
                 const struct lc_content *content);

/* The same for each of n, n[1], n[2]... in turn. Of very many, it takes the first and the last. */
void lc_try_each_repeat(struct lc_search *search, const struct lc_dimension *size, uint64_t value,
                        struct lc_treatment treatment);

/* Whether to leave out a case that does not depend on the vector length. A brief sweep leaves out
 * most. */
bool lc_skips(struct lc_search *search);

/* Any data, in any place. */
struct lc_treatment lc_any_treatment(struct lc_search *search);

/* The largest n for which n^count is at most `volume`; at least 1. */
uint64_t lc_side_within(uint64_t volume, size_t count);

/* The elements in a vector, and in one iteration of a loop that is unrolled four times. */
uint64_t lc_lanes_in_vector(const struct lc_search *search);
uint64_t lc_unrolled_step(const struct lc_search *search);

size_t lc_threshold_count(const struct lc_search *search);

/* The sizes at a length that goes through an unrolled loop, a plain one and a tail. */
struct lc_plan lc_plan_through_all_loops(const struct lc_search *search);

/* Converts a hint to a value of this draw. False if the value is out of the draw's range. */
bool lc_fit_hint(const struct lc_dimension *dimension, uint64_t hint, uint64_t *value);

/* Every loop has numbers like 16 and 15, so they say little about a kernel. */
static inline bool lc_is_power_or_mask(uint64_t hint)
{
    const uint64_t magnitude = hint >> 63 ? -hint : hint;
    return (magnitude & (magnitude - 1)) == 0 || (magnitude & (magnitude + 1)) == 0;
}
