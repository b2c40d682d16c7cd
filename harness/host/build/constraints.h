/* What each asm statement declares, in the registers that the compiler chose for it. */
#pragma once

#include "../isa/instruction.h"

struct asm_operand {
    struct register_set registers; /* of a memory operand, those of its address */
    unsigned bytes;                /* of its value in one register; 0 if that is all of it */
    bool is_output;                /* in registers */
    bool is_early;                 /* "=&r" */
    bool is_tied;                  /* it is half of a "+r", or of an "=r" with a "0" */
    bool is_pinned;                /* by register int x asm("x0") */
};

struct constraints {
    LIST(struct asm_operand) operands; /* as the template numbers them */
    struct register_set clobbered;
    bool may_read, may_write; /* memory, by an operand or the clobber */
};

typedef LIST(struct constraints) constraints_list;

/* The flags with which the compiler describes its statements: GCC in the file `path`, and Clang on
 * standard error. */
strings constraints_flags(enum instruction_set set, bool is_clang, const char *path);

/* From that description, one for each statement that the compiler marks in its assembly. */
constraints_list parse_constraints(enum instruction_set set, bool is_clang, const char *dump);

/* Whether a line of that assembly is the mark before a statement, or the one after it. */
bool opens_statement(bool is_clang, const char *line);
bool closes_statement(bool is_clang, const char *line);
