/* Works out the addresses that A64 code touches, from its arguments and its integer arithmetic.
 *
 * The model wants only their alignment, and this costs far less than a log of the registers. What
 * cannot be known, such as a pointer read from a structure, is taken to be 0, which is aligned. */
#pragma once

#include "a64_operands.h"

enum { A64_ARGUMENTS = 8, A64_SPILLS = 256 };

struct a64_values {
    uint64_t registers[A64_V0];
    struct a64_spill {
        uint64_t address, value;
    } spills[A64_SPILLS]; /* integers that were stored lately, by address */
};

enum a64_effect {
    A64_NO_EFFECT,
    A64_LOAD,
    A64_STORE,
    A64_FORGET,
    A64_MOVE,
    A64_NOT,
    A64_NEGATE,
    A64_ADD,
    A64_SUBTRACT,
    A64_AND,
    A64_CLEAR,
    A64_OR,
    A64_XOR,
    A64_SHIFT_LEFT,
    A64_SHIFT_RIGHT,
    A64_FIELD_LEFT,
    A64_FIELD_RIGHT,
    A64_MULTIPLY_ADD,
    A64_MULTIPLY_SUBTRACT
};

/* Of an instruction whose result is its first operand, an integer register. */
enum a64_effect a64_effect_of(const char *mnemonic);

/* `arguments` are x0 to x7, or NULL. */
void start_a64_values(struct a64_values *values, const uint64_t *arguments);

/* Returns the address, for a load or a store. */
uint64_t apply_a64_effect(struct a64_values *values, enum a64_effect effect,
                          const struct a64_operands *operands);
