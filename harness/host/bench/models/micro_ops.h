/* An instruction as a core that runs out of order sees it. */
#pragma once

#include "core.h"
#include "dataflow.h"

enum { MAX_STAGES = 3 };

struct micro_ops {
    struct dataflow flow; /* its results come from the last stage, but for a base */
    uint8_t slots;        /* of dispatch and of the window */
    bool fuses;           /* with a comparison before it, and then takes no slot */

    bool is_store; /* its stages do not wait for each other */
    bool steps_base;
    unsigned access_bytes; /* 0 for a gather */

    /* These are for a machine with halves. It stalls when an operation on whole vectors reads one
     * that was last written as a word, as by "ldr s0". */
    uint8_t halves;
    bool writes_word, joins_words;

    uint8_t stage_count;
    struct stage {
        enum pipe pipe : 8;
        uint8_t count; /* of micro-operations, which may go to different ports */
        uint8_t cycles, latency;
    } stages[MAX_STAGES];
};

/* False if the core's table lacks the instruction. `vector_bytes` is SVE's length. */
bool decode_micro_ops(const struct core *core, const struct instruction *instruction,
                      unsigned vector_bytes, struct micro_ops *ops);
