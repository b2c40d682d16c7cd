/* The table of Cortex-A55 timings. */
#pragma once

#include "operation.h"

enum a55_trait {
    SHIFTS = 1 << 0,     /* needs its operands a cycle early */
    FULL_WIDTH = 1 << 1, /* takes the whole vector pipe, even on 64 bits */
    NOT_ON_A53 = 1 << 2,
    SIMPLE = 1 << 3, /* without a shift, it can use the early ALU */
    FUSED = 1 << 4
};

struct a55_timing {
    const char *stems;
    enum pipe pipe;
    uint8_t latency, cycles;
    unsigned traits;
    enum chain chain;
};

/* `is_simd` says that an operand is a vector or floating-point register. NULL if it is lacking. */
const struct a55_timing *find_a55_timing(const char *stem, bool is_simd);
