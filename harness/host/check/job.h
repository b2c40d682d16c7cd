/* One kernel in one build, at one vector length. */
#pragma once

#include "../golden/format.h"
#include "../result/verdict.h"
#include "../run/reach.h"

struct job {
    const struct build *build;
    unsigned vector_bits;
    const struct kernel *kernel;
    uint32_t variants;
    lc_kind_set warnings;
    const struct golden_file *golden;
    bool verifies_golden;
    bool is_in_shard;    /* or else another run has it */
    struct reach *reach; /* for --coverage: the kernel's, over all vector lengths */

    verdict_list verdicts;
    struct usage usage;
    strings tested;
    bool changes_statics;
};

/* Those of one build and vector length stand together. */
typedef LIST(struct job) job_list;

static inline bool can_share_guest(const struct job *a, const struct job *b)
{
    return a->build == b->build && a->vector_bits == b->vector_bits;
}
