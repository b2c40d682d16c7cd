/* Finds who is to blame for a fault whose case passes when it is run alone. The function that
 * failed may only have met the damage that other code did to its memory. */
#pragma once

#include "../shrink/trial.h"

struct blame {
    enum { BLAME_ITSELF, BLAME_OTHER_VARIANT, BLAME_EARLIER_KERNEL } on;

    /* For another variant: which, the two of them, and how the victim failed beside it. */
    uint32_t variant, pair;
    struct outcome outcome;
};

/* `fault` ended `sweep`. The oracle must run each sweep in a new guest. `may_be_earlier_kernel`
 * says that the guest had run other kernels, and that its runs repeat exactly. */
struct blame find_blame(struct oracle oracle, struct sweep sweep, const struct lc_fault *fault,
                        bool may_be_earlier_kernel);
