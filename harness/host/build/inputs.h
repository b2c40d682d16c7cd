/* What a step's tools say that they read. */
#pragma once

#include "step.h"

/* For a step that has run: the files that it read or looked for, and the directories that it
 * searched, each with a slash at its end. Returns false if they cannot all be known. */
bool find_inputs(const struct step *step, strings *paths);

/* The source and headers that its compiler last read. */
strings compiled_files(const struct step *step);

/* What a tool wrote into a file, or "" if it wrote none. */
const char *written_text(const char *path);
