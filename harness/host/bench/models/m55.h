/* Turns Thumb instructions, with Helium, into operations of the Cortex-M55. */
#pragma once

#include "operation.h"

/* `is_narrow` is true of a 16-bit encoding. False if the table lacks the instruction. */
bool decode_for_m55(const char *mnemonic, const char *operands, bool is_narrow,
                    struct operation *operation);
