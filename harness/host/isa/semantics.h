/* What instructions do with their operands, with memory and with the flow of control. */
#pragma once

#include "instruction.h"

/* A row's traits are these and those of enum implicit. */
enum trait {
    TAKES_S = 1 << 16, /* and then sets the flags */
    OPENS_BLOCK = 1 << 17,
    LOADS = 1 << 18,
    STORES = 1 << 19,
    PREFETCHES = 1 << 20,
    MULTIPLE = 1 << 21, /* its base has no brackets, or is the stack pointer */
    PAIR = 1 << 22,     /* GNU may leave out the second register */
    JUMPS = 1 << 23,
    MAY_JUMP = 1 << 24,
    RETURNS = 1 << 25,
    TRAPS = 1 << 26
};

struct semantics {
    const char *stems; /* patterns as for file names, which spaces separate */

    /* A letter for each operand or list before the address. The last letter repeats.
     *   r read   w written   x both   m written in part
     *   b written, and also read if there is only one more operand: "adds r0, #1"
     *   p written if it is the second of a pair, and otherwise read: "vmov r0, r1, d0" */
    const char *roles;
    unsigned traits;
    enum arithmetic arithmetic;
};

/* `stem` is interned. NULL if no row has it. */
const struct semantics *find_semantics(enum instruction_set set, const char *stem);

/* Fills in the roles, the access and the flow. With NULL, the first operand is written and the
 * others are read. */
void apply_semantics(struct instruction *instruction, const struct semantics *semantics,
                     struct instruction_storage *storage);
