/* How two instructions differ. */
#pragma once

#include "../isa/instruction.h"

enum change { DROPPED, NEW_IMMEDIATE, NEW_CONDITION, NEW_REGISTER, NEW_OPERATION, CHANGES };

/* Adds those that it names. In 32-bit code, a q register stands for its parts. */
void add_registers(struct register_set *to, const struct instruction *instruction);

struct difference {
    enum change change;
    /* Small for a likely slip: an immediate that is off by one, or a register that is in use. */
    double size;
};

/* False unless they differ in just one respect, and in more than name. */
bool find_difference(const struct instruction *before, const struct instruction *after,
                     struct register_set in_use, struct difference *difference);
