/* Asks GNU as what it has against instructions, by assembling their text again. */
#pragma once

#include "../target/target.h"
#include "instruction.h"

/* Both are NULL for an instruction that it takes. */
struct objection {
    const char *lacks;         /* the extension or version that the instruction needs */
    const char *unpredictable; /* why it is so */
};

/* `architecture` is some directives, or NULL for what the target's flags and features claim.
 * `objections` has a zeroed one for each instruction. Returns an error, or NULL. Thread-safe. */
const char *ask_assembler(const struct target *target, const char *architecture,
                          instruction_list code, struct objection *objections);
