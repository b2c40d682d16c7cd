/* Golden files that no kernel of a run uses. */
#pragma once

#include "../session/session.h"

struct unused_golden {
    strings orphans;   /* their kernels are gone */
    strings elsewhere; /* their kernels seem to be declared, but not for these builds */
};

/* Of those that --kernel selects. */
struct unused_golden find_unused_golden(const struct session *session);
