/* What llvm-mca is told of a core, and how instructions are written so that it times them rightly.
 * docs/benchmarks.md states each rule. */
#pragma once

#include "../../isa/instruction.h"

enum mca_correction {
    FREE_LANE_LOADS = 1 << 0,
    WHOLE_MULTIPLIERS = 1 << 1,
    NARROW_STORES = 1 << 2,
    NO_FILLING = 1 << 3,
    SPLIT_STORES = 1 << 4
};

/* llvm-mca takes four cycles over a lone return. These three are its own. */
enum { MCA_FILL_CYCLES = 3 };

struct mca_rules {
    const char *cores;
    unsigned dispatch_width; /* 0 for LLVM's own */
    unsigned corrections;
    double error; /* as a fraction; 0 if it has not been measured */
};

/* Never NULL: a core that is not in the table has none. */
const struct mca_rules *mca_rules_for(const char *core);

/* Appends a line or two, or nothing for an instruction that is free. */
void append_for_mca(text *to, const struct instruction *instruction, unsigned corrections);
