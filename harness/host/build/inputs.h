/* Finds out which files a step has read. */
#pragma once

#include "step.h"

/* Call after the step has run. Also adds the names that it may have looked for in vain. Returns
 * false if they cannot all be known. */
bool find_inputs(const struct step *step, strings *paths);

/* The source and headers that its compiler last read. */
strings compiled_files(const struct step *step);
