/* A file in memory that child processes can read and run. However lanecheck ends, none is left. */
#pragma once

#include "text.h"

struct scratch_file {
    const char *path; /* NULL until the first write */
    int descriptor;
};

/* These return why they failed, or NULL. */
const char *write_scratch_file(struct scratch_file *file, uint64_t offset, const void *bytes,
                               size_t count);
const char *copy_to_scratch_file(struct scratch_file *file, const char *path);

void close_scratch_file(struct scratch_file *file);
