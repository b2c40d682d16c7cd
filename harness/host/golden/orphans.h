/* Golden files that no kernel of a run uses. */
#pragma once

#include "../session/session.h"

/* A note on each, for the user. */
struct unused_golden {
    strings orphans;      /* their kernels are gone */
    strings orphan_paths; /* in the same order */
    strings elsewhere;    /* their kernels may belong to other targets or sources than this run's */
};

/* Of those that --kernel selects. If there are any, it preprocesses the specs for other targets. */
struct unused_golden find_unused_golden(const struct session *session);
