/* Whether a step's output is what the files on disk would give now.
 *
 * A step that has run leaves a receipt: the paths that it read, and a fingerprint of its command,
 * its tools, its output, those files, and any file that a search could find in place of one. Time
 * stamps never vouch for a file. */
#pragma once

#include "step.h"

const char *receipt_path(const char *output);

/* The same for any output path. */
uint64_t hash_command(const struct step *step);

bool is_fresh(const struct step *step);

/* Writes none if an input outside `build_directory` has changed since `start`, a time of change:
 * the step may have read it before that. Returns whether it wrote one. */
bool write_receipt(const struct step *step, const char *build_directory, int64_t start);

/* Each file is looked at once, until this is called. */
void forget_files(void);

/* Changes when the file does; 0 if there is none. */
uint64_t stamp_of(const char *path);
