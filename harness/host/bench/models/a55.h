/* Turns A64 instructions into operations of the Cortex-A55, or of the A53 before it. */
#pragma once

#include "operation.h"

/* False if the core, or the table, lacks the instruction. */
bool decode_for_a55(const struct instruction *instruction, bool is_a53,
                    struct operation *operation);
