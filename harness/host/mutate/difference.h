/* How two instructions differ, going by their text. */
#pragma once

#include "../isa/instruction.h"

enum change { DROPPED, IMMEDIATE, CONDITION, REGISTER, OPERATION, CHANGES };

/* A bit for each register, in the banks of core, vector and predicate registers. */
enum bank { CORE_BANK, VECTOR_BANK, PREDICATE_BANK, BANKS };
struct register_set {
    uint32_t banks[BANKS];
};

void add_registers(struct register_set *to, const struct instruction *instruction);

struct difference {
    enum change change;
    /* Small for a likely slip: an immediate that is off by one, or a register that is in use. */
    double size;
};

/* False unless they differ in just one respect, and in more than name. */
bool find_difference(enum instruction_set set, const char *before, const char *after,
                     struct register_set in_use, struct difference *difference);
