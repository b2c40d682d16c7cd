/* Tells vector code from the scalar code that uses the same registers. */
#pragma once

#include "instruction.h"

/* Whether it computes on several lanes at once, or on an extension that only intrinsics reach, such
 * as CRC. It leaves out what compilers also use for scalar code: moves, plain loads and stores, and
 * their idioms for popcount, copysign and conversions. */
bool is_vector_code(const struct instruction *instruction);
