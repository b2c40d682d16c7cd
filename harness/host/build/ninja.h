/* Runs steps side by side, through Ninja. Nothing in a word of a command is special. */
#pragma once

#include "step.h"

struct ninja_options {
    const char *directory;
    unsigned jobs;
    bool is_quiet; /* or else the tools' messages are passed on */
    bool keeps_going;
};

/* Returns the file's path. No step may depend on another, and their outputs must not exist. */
const char *write_ninja_file(const char *directory, step_list steps);

/* Calls `finished` for each step that succeeds, and marks those that fail. True if all succeed. */
bool run_ninja(const char *file, step_list steps, struct ninja_options options,
               void (*finished)(const struct step *step, void *context), void *context);
