/* What one instruction shows of the rules that it might break. */
#pragma once

#include "../isa/access.h"

enum { X18 = 18, A64_STACK_ALIGNMENT = 16, A32_CALL_ALIGNMENT = 8 };

bool writes_x18(const struct instruction *instruction);

/* It demands an alignment that some QEMU does not check. */
bool has_unchecked_alignment(const struct access *access);

/* It moves AArch64's stack pointer by anything but a constant multiple of 16. */
bool may_misalign_stack(const struct instruction *instruction);

/* It goes, or makes a pointer, downward from the stack pointer without moving that. */
bool may_reach_below_stack(const struct instruction *instruction);

/* It makes another register point into the stack. */
bool copies_stack_pointer(const struct instruction *instruction);
