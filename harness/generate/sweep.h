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
    /* Numbers from the variants' code. Those before the first 0 are thresholds: the code compares
     * a core register with them, so they are likely to be sizes. */
    const uint64_t *hints;
    size_t hint_count;
    size_t vector_bits;
    bool has_few_regions; /* so that paged rows are expensive */

    struct lc_attempt (*run)(void *context, const struct lc_plan *plan);
    void *context;
};

struct lc_sweep_result {
    uint32_t cases;
    /* It gave up, and the latest attempt that did not run says why. */
    bool is_stuck;
};

struct lc_sweep_result lc_sweep(const struct lc_sweep *request);
