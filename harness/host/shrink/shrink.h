/* Reduces a failing case to the smallest that fails in the same way.
 * Smaller sizes count most, then picks and integers nearer to zero, then plainer reals and knobs.
 * It runs on the host, so that a hang or an exit() shrinks like any other fault. */
#pragma once

#include "trial.h"

struct shrunk {
    struct outcome outcome;
    bool fails_alone; /* and not only after the cases before it */
};

/* `sweep` found the failure; its settings stay as they are. */
struct shrunk shrink(struct oracle oracle, const struct sweep *sweep,
                     const struct outcome *failure);
