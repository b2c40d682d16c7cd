/* A file in memory that child processes can read and run. However lanecheck ends, none is left. */
#pragma once

#include "text.h"

struct scratch_file {
    const char *path;
    int descriptor; /* to be closed, even after an error */
};

/* Returns why it failed, or NULL. */
const char *open_scratch_file(struct scratch_file *file, const void *bytes, size_t count);
