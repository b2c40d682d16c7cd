/* Follows constants through the core registers, one instruction after another.
 *
 * What is not known counts as 0, so "add x0, x0, #8" makes an unknown x0 an unknown 8. That is
 * exact for sums, and otherwise a guess at the low bits. */
#pragma once

#include "instruction.h"

struct constant {
    uint64_t number;
    bool is_known;
};

/* Zeroed, nothing is known. */
struct constants {
    struct constant registers[ZERO_REGISTER + 1];
};

/* Of an immediate or a core register. */
struct constant value_of(const struct constants *constants, const struct operand *operand);

/* The same, with the shift that follows it. */
struct constant operand_value(const struct constants *constants,
                              const struct instruction *instruction, size_t position);

/* What its arithmetic gives for its first operand. */
struct constant result_of(const struct constants *constants, const struct instruction *instruction);

/* Where its access goes. */
struct constant address_of(const struct constants *constants,
                           const struct instruction *instruction);

/* Gives the result to its first operand, and forgets any other register that it writes. A load
 * of several registers from the stack changes nothing: it is most likely an epilogue, and the code
 * below it is reached by another path. */
void set_result(struct constants *constants, const struct instruction *instruction,
                struct constant result);

/* For each instruction of a function in turn: the address that it finishes building or loads a
 * pointer from, or 0. A load with an index gives the start of its table. */
uint64_t address_formed(struct constants *constants, const struct instruction *instruction);
