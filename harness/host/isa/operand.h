/* Registers in an instruction's operands. */
#pragma once

#include "instruction.h"
#include "registers.h"

enum { NO_REGISTER = -1 };

/* The number of the core register whose name starts the text, as in struct registers. The zero
 * register is none. */
int core_register(enum instruction_set set, const char *name);

int stack_pointer(enum instruction_set set);

/* After the next comma that is outside braces and brackets, or else the end of the text. */
const char *next_operand(const char *operand);

/* True if a register of one of these banks, such as "zp", is among the operands. */
bool uses_bank(const struct instruction *instruction, const char *banks);
