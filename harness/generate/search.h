/* A sweep under way, and what its phases share. */
#pragma once

#include "odds.h"
#include "sweep.h"

/* Some phases are for some kinds of spec only. */
enum lc_trait {
    LC_ONE_SIZE = 1, /* or none */
    LC_TWO_INPUTS = 2,
    LC_REDUCES = 4,
    LC_HAS_FLOATS = 8,
    LC_MAY_READ_TEXT = 16,
};

struct lc_search {
    struct lc_sweep request;
    struct lc_survey survey; /* as the notes were at the start of the phase */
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

/* A number for the data to be made of, and the parameter that has it too, if any. */
struct lc_content {
    uint64_t constant;
    struct lc_focus parameter;
};

/* Takes in what the cases so far have shown. */
void lc_update_survey(struct lc_search *search);

static inline bool lc_has_traits(const struct lc_search *search, unsigned traits)
{
    return (search->traits & traits) == traits;
}

/* Whether cases may go on, until the sweep's work has reached `limit`. */
static inline bool lc_may_go_on(const struct lc_search *search, uint64_t limit)
{
    return !search->is_over && search->work < limit;
}

/* Runs a case, unless the sweep is over. Fills in all that a plan gets from the sweep. */
void lc_try_plan(struct lc_search *search, struct lc_plan plan);

/* Runs a case with one size given, and the others small. `content` may be NULL. */
void lc_try_size(struct lc_search *search, const struct lc_dimension *size, uint64_t value,
                 struct lc_treatment treatment, const struct lc_content *content);

/* Any data, in any place. */
struct lc_treatment lc_any_treatment(struct lc_search *search);

/* The largest value that `count` sizes can all have within `volume`; at least 1. */
uint64_t lc_side_within(uint64_t volume, size_t count);

/* The elements in one turn of a loop that is unrolled four times. */
uint64_t lc_unrolled_step(const struct lc_search *search);

size_t lc_threshold_count(const struct lc_search *search);

/* The value that a hint stands for in this draw, if there is one in its range. */
bool lc_fit_hint(const struct lc_dimension *dimension, uint64_t hint, uint64_t *value);

/* Every loop has powers of two and their masks, so they say little about a kernel. */
static inline bool lc_is_round(uint64_t hint)
{
    const uint64_t magnitude = hint >> 63 ? -hint : hint;
    return (magnitude & (magnitude - 1)) == 0 || (magnitude & (magnitude + 1)) == 0;
}
