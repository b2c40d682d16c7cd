/* The case generator: which cases a kernel gets, and how many. */
#pragma once

#include "plan.h"

/* What came of running a plan. */
struct lc_attempt {
    enum { LC_RAN, LC_WAS_DROPPED, LC_WAS_TOO_LARGE } status;
    bool ends_sweep;
    uint64_t work;     /* roughly, elements processed */
    size_t paged_rows; /* rows that had guards of their own */
};

struct lc_sweep {
    uint32_t seed;
    uint32_t cases; /* 0 leaves it to the budget */
    uint32_t round; /* above 0, a short sweep of other cases, for code that has not run yet */
    /* Another vector length has had the whole sweep. This one takes the sizes that matter for its
     * own vectors, and a sample of the other cases. */
    bool is_brief;
    /* Numbers from the variants' code: first the thresholds, then a 0, then the others. A threshold
     * is one that the code compares a core register with, so it is likely to be a size. */
    const uint64_t *hints;
    size_t hint_count;
    size_t vector_bits;
    bool has_few_regions; /* an MPU makes the guards, so guarding each row is slow */

    struct lc_attempt (*run)(void *context, const struct lc_plan *plan);
    void *context;
};

struct lc_sweep_result {
    uint32_t cases;
    /* The sweep gave up. The last case that was dropped or too large has the reason. */
    bool is_stuck;
};

struct lc_sweep_result lc_sweep(const struct lc_sweep *request);
