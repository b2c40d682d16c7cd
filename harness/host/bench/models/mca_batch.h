/* Puts questions to llvm-mca. It is slow to start, so they go in batches, and each only once. */
#pragma once

#include "../../base/text.h"

/* The cycles of some lines of assembly, from an empty pipeline. */
struct question {
    uint64_t key;
    text assembly; /* until it is answered */
    uint64_t cycles;
    const char *lacking, *error; /* an instruction, or else llvm-mca's words, if there are none */
};

struct mca_batch {
    strings command;   /* without the input */
    const char *path;  /* for the input */
    uint64_t identity; /* a hash of all else that the answers depend on */
    LIST(struct question *) pending;
    size_t pending_bytes;
};

/* Takes over `assembly`. The answer is there after answer_batch, at the latest. */
const struct question *ask_mca(struct mca_batch *batch, text assembly);
void answer_batch(struct mca_batch *batch);

void append_region(text *to, const text *assembly);
