/* The table of Cortex-M55 timings. */
#pragma once

#include "operation.h"

struct m55_timing {
    const char *stems;
    enum pipe pipe;
    uint8_t latency;
    uint8_t double_cycles; /* on doubles, which are not pipelined */
};

/* `is_vector` says that an operand is a whole q register. NULL if it is lacking. */
const struct m55_timing *find_m55_timing(const char *stem, bool is_vector);
