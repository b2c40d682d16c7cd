/* A scoreboard for a core that issues in order, two instructions a cycle at most. */
#pragma once

#include "operation.h"

/* Every cycle is put down to one cause. */
enum cause {
    CAUSE_WIDTH = PIPE_NONE, /* then one for each pipe */
    CAUSE_LATENCY = PIPES,
    CAUSE_ADDRESS,
    CAUSE_MISALIGNED,
    CAUSE_TAKEN_BRANCH,
    CAUSES
};

/* Zeroed, it is empty. */
struct pipeline {
    uint64_t now;   /* the cycle, from 1, in which the latest operation finished issuing */
    bool can_pair;  /* with that operation */
    enum pipe pipe; /* of that operation */
    struct result {
        uint64_t issued, ready;
        enum chain chain;
        bool is_base, is_load;
    } results[REGISTER_LIMIT];
    uint64_t free_from[PIPES];
    bool has_half_free[PIPES]; /* in the cycle before that */
};

/* The cycles by which one operation moved the clock on. */
struct issue {
    unsigned cycles[CAUSES];
    unsigned stalls; /* those of them in which it only waited */
    enum cause stall_cause;
};

/* `address` is that of a load or a store. */
struct issue issue_operation(struct pipeline *pipeline, const struct operation *operation,
                             uint64_t address);

/* After a branch that was taken. */
void lose_cycles(struct pipeline *pipeline, unsigned cycles);

/* Such as "the load port". */
const char *cause_name(enum cause cause);
