/* The table of Cortex-A55 timings, for all but loads and stores, which go by their size. */
#pragma once

#include "operation.h"

enum a55_trait {
    NO_RESULT = 1 << 0,    /* the first operand is only read */
    READS_RESULT = 1 << 1, /* it is read as well as written */
    SETS_FLAGS = 1 << 2,
    READS_FLAGS = 1 << 3,
    LINKS = 1 << 4,
    SHIFTS = 1 << 5,     /* needs its operands a cycle early */
    FULL_WIDTH = 1 << 6, /* takes the whole vector pipe, even on 64 bits */
    NOT_ON_A53 = 1 << 7,
    SIMPLE = 1 << 8, /* without a shift, it can use the early ALU */
    FUSED = 1 << 9
};

struct a55_timing {
    const char *mnemonics;
    enum pipe pipe;
    uint8_t latency, cycles;
    unsigned traits;
    enum chain chain;
};

/* `is_simd` says that an operand is a vector or floating-point register. NULL if it is lacking. */
const struct a55_timing *find_a55_timing(const char *mnemonic, bool is_simd);
