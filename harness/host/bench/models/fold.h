/* Finds where a long call only repeats itself. llvm-mca reads an instruction ten times more slowly
 * than it simulates one, so it is given such a loop's body once, and told to iterate. */
#pragma once

#include "../../isa/instruction.h"

typedef LIST(const struct instruction *) sequence;

struct fold {
    size_t start, period; /* of one iteration, in the call */
    size_t iterations;    /* that are left out, from `start` on */
};

typedef LIST(struct fold) fold_list;

/* In their order. Some iterations of each loop are kept, for the cost of entering and leaving it.
 */
fold_list find_folds(sequence call);
