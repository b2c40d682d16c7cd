/* Whether a step's output is what the files on disk would give now. Not thread-safe.
 *
 * A step that has run leaves a receipt. It lists the files that the step read or looked for, and
 * the directories that it searched. It starts with a hash of the command, the tools, the output,
 * those files, and any file in those directories that a search could find in place of one. */
#pragma once

#include "step.h"

const char *receipt_path(const char *output);

bool is_fresh(const struct step *step);

/* Writes none if a file outside `build_directory` has changed since `start`, since the step may
 * have read it before that. Returns whether it wrote one. */
bool write_receipt(const struct step *step, const char *build_directory, int64_t start);

/* Of the command and its tools, but not of the output's path. */
uint64_t hash_command(const struct step *step);

/* 0 if there is no such file. */
uint64_t content_hash(const char *path);
