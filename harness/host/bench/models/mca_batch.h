/* Has llvm-mca time regions of code. It is slow to start, so they go in batches, and each only
 * once. */
#pragma once

#include "../../base/text.h"

/* The cycles of some lines of assembly, from an empty pipeline. */
struct region {
    uint64_t key;
    text assembly; /* until it is timed */
    uint64_t cycles;
    const char *lacking, *error; /* an instruction, or else llvm-mca's words, if there are none */
};

struct mca_batch {
    strings command;  /* without the input */
    const char *path; /* for the input */

    LIST(struct region *) pending;
    size_t pending_bytes;
};

/* Takes over `assembly`. Its cycles are there after run_batch, at the latest. */
const struct region *add_region(struct mca_batch *batch, text assembly);
void run_batch(struct mca_batch *batch);

void append_region(text *to, const text *assembly);
