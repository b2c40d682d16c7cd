/* Turns A64 instructions into operations of the Cortex-A55, or of the A53 before it. */
#pragma once

#include "a64_values.h"
#include "operation.h"

struct decoded {
    struct operation operation;
    struct a64_operands operands;
    enum a64_effect effect;
};

/* False if the core, or the table, lacks the instruction. */
bool decode_for_a55(const char *mnemonic, const char *operands, bool is_a53,
                    struct decoded *decoded);
