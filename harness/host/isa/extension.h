/* The optional parts of the architecture, and which instructions belong to them. */
#pragma once

#include "../target/target.h"
#include "instruction.h"

/* The name of an extension that the instruction needs, and that neither the target's features nor
 * its compiler flags claim; or NULL. Thread-safe. */
const char *undeclared_extension(const struct target *target,
                                 const struct instruction *instruction);

/* The same, for a core that has `extensions`, which spaces separate. */
const char *extension_beyond(const char *extensions, bool is_cortex_m,
                             const struct instruction *instruction);
