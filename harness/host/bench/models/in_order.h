/* A scoreboard for a core that issues in order, two instructions a cycle at most. */
#pragma once

#include "cause.h"
#include "dataflow.h"
#include "profile.h"

/* Of the two instructions that can issue in a cycle. */
enum slots { ALONE = 0, FIRST_SLOT = 1, SECOND_SLOT = 2, EITHER_SLOT = 3 };

/* An instruction as such a core sees it. */
struct operation {
    struct dataflow flow;
    enum pipe pipe;
    enum slots slots;
    uint8_t cycles;    /* for which it holds up all that follows; 0 if it is free */
    uint8_t bubble;    /* cycles that are lost if it is a branch, and is taken */
    uint8_t busy;      /* for which it holds its pipe, if that is longer */
    bool is_half;      /* takes half of its pipe, so that two can share a cycle */
    bool is_simple;    /* runs a stage early, if its operands are there by then */
    bool shuns_vector; /* cannot be the second of a pair whose first is on the vector pipe */
    bool lingers;      /* takes a cycle more, unless a load or a store comes next */

    /* A load or a store that spans more aligned pieces than it must is slower by the penalty. */
    uint8_t access_bytes, piece_bytes, misaligned_penalty;
};

/* These return false if the core's table lacks the instruction. */
bool decode_for_a55(const struct core *core, const struct instruction *instruction,
                    struct operation *operation);
bool decode_for_cortex_m(const struct core *core, const struct instruction *instruction,
                         struct operation *operation);

/* Zeroed, it is empty. */
struct pipeline {
    uint64_t now;   /* the cycle, from 1, in which the latest operation finished issuing */
    bool can_pair;  /* with that operation */
    bool lingers;   /* that operation does */
    enum pipe pipe; /* of that operation */
    struct result {
        uint64_t forwarded, ready;
        enum chain chain;
        bool is_base, is_load;
    } results[REGISTER_LIMIT];
    uint64_t free_from[PIPES];
    bool has_half_free[PIPES]; /* in the cycle before that */
};

/* `address` is that of a load or a store. Each cycle is charged to `entry`, unless that is NULL. */
void issue_operation(struct pipeline *pipeline, const struct operation *operation, uint64_t address,
                     bool is_taken, struct profile_entry *entry);

/* Returns the call's cycles. `entry` is that of its last instruction, or NULL. */
uint64_t finish_call(const struct pipeline *pipeline, struct profile_entry *entry);
