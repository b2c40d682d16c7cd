#include "blame.h"

#include "../result/explain.h"

struct blame find_blame(struct oracle oracle, struct sweep sweep, const struct lc_fault *fault,
                        bool may_be_earlier_kernel)
{
    const uint32_t victim = 1U << fault->function, others = sweep.functions & ~victim;
    struct blame blame = {.on = BLAME_ITSELF};
    sweep.warnings = 0;
    sweep.functions = victim;
    oracle.run_sweep(oracle.context, &sweep, &blame.outcome);
    if (blame.outcome.fault.kind != LC_PASS)
        return blame;

    for (uint32_t left = others; left; left &= left - 1) {
        blame.variant = first_function(left);
        /* The reference always runs, so it needs no bit. */
        blame.pair = sweep.functions = (1U << blame.variant | victim) & ~1U;
        oracle.run_sweep(oracle.context, &sweep, &blame.outcome);
        if (has_fault_in(&blame.outcome, fault->function)) {
            blame.on = BLAME_OTHER_VARIANT;
            return blame;
        }
    }
    /* A guest that was killed from outside may die just once. */
    if (may_be_earlier_kernel && !is_killed(fault))
        blame.on = BLAME_EARLIER_KERNEL;
    return blame;
}
