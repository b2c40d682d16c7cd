/* Follows values through registers and memory, along every path through some code. It knows moves,
 * sums, and plain loads and stores, which is enough to see that a register is restored. */
#pragma once

#include "instruction.h"

/* An origin is a register's number for the value that it had at the start, FIRST_RESULT plus an
 * instruction's place in the code for what that one gave, or one of these. */
enum { CONSTANT = ZERO_REGISTER, MIXED = REGISTER_LIMIT, FIRST_RESULT };

/* origin + offset + times * term. */
struct value {
    uint32_t origin, term;
    int64_t offset, times;
    unsigned bytes;   /* the lowest, for which that holds */
    bool has_drifted; /* by an amount that is not known, as in a loop */
    bool is_rewound;  /* after that, by a subtraction that nothing has used since */
};

enum { MAX_SLOTS = 96 };

struct value_state {
    bool is_reached;
    struct value registers[REGISTER_LIMIT];
    struct slot {
        struct value address, contents;
        unsigned bytes;
    } slots[MAX_SLOTS];
    size_t slot_count;
};

typedef void value_visitor(void *context, const struct instruction *instruction,
                           const struct value_state *before);

/* Visits each instruction that can be reached from the first. Returns what holds wherever the code
 * ends or branches out, which the caller frees. A return to its caller is no such place. */
struct value_state *follow_values(instruction_list code, value_visitor *visit, void *context);

/* Whether so many low bytes of the register are as they were at the start; 0 means all. A pointer
 * that a loop steps, and that is wound back after it, is taken to be. */
bool is_unchanged(const struct value_state *values, unsigned number, unsigned bytes);

/* The instruction that gave the value's origin, or NULL. */
const struct instruction *source_of(instruction_list code, struct value value);
