/* What a cycle is put down to. The names are the same on every core. */
#pragma once

#include "core.h"

enum cause {
    CAUSE_WIDTH = PIPE_NONE, /* then one for each pipe */
    CAUSE_LATENCY = PIPES,
    CAUSE_ADDRESS,
    CAUSE_STORE,
    CAUSE_PARTIAL_REGISTER,
    CAUSE_MISALIGNED,
    CAUSE_TAKEN_BRANCH,
    CAUSES
};

/* Such as "load port". */
const char *cause_name(enum cause cause);

/* The earliest cycle for something, and why it is no earlier. */
struct bound {
    uint64_t cycle;
    enum cause cause;
};

static inline void wait_until(struct bound *bound, uint64_t cycle, enum cause cause)
{
    if (cycle > bound->cycle)
        *bound = (struct bound){cycle, cause};
}
