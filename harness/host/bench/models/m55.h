/* Turns Thumb instructions, with Helium, into operations of the Cortex-M55. */
#pragma once

#include "operation.h"

/* False if the table lacks the instruction. */
bool decode_for_m55(const struct instruction *instruction, struct operation *operation);
