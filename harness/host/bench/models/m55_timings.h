/* The table of Cortex-M55 timings. */
#pragma once

#include "operation.h"

/* Which operands an instruction writes. */
enum m55_form {
    M55_READS_ALL,
    M55_UNARY,  /* the first */
    M55_BINARY, /* the first, which it also reads if there is only one more */
    M55_UPDATES,
    M55_WRITES_PAIR,
    M55_UPDATES_PAIR,
    M55_MOVES, /* those that are of the first one's kind, integer or not */
    M55_LOADS,
    M55_STORES
};

struct m55_timing {
    const char *mnemonics;
    enum m55_form form;
    enum pipe pipe;
    uint8_t latency;
    uint8_t double_cycles; /* on doubles, which are not pipelined */
};

/* `is_vector` says that an operand is a whole q register. The mnemonic may have a condition, a
 * predicate or a suffix. NULL if it is lacking; else `*stem` is the mnemonic without them. */
const struct m55_timing *find_m55_timing(const char *mnemonic, bool is_vector, const char **stem);
