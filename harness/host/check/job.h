/* One kernel in one build, at all its vector lengths. */
#pragma once

#include "../cache/key.h"
#include "../golden/format.h"
#include "../result/verdict.h"
#include "../run/reach.h"

struct job {
    const struct build *build;
    const struct kernel *kernel;
    uint32_t variants;
    uint32_t scalable_variants; /* the others run at the first length only */
    lc_kind_set warnings;
    const struct golden_file *golden;
    struct key key;
    bool is_in_shard; /* or else another run has it */

    struct reach *reach;   /* what ran, at any length */
    struct reach *swept;   /* what ran in a whole sweep */
    verdict_list verdicts; /* length by length */
    struct usage usage;
    strings tested;
    bool changes_statics, has_printed, is_cached;
};

/* Those of one build stand together. */
typedef LIST(struct job) job_list;
typedef LIST(struct job *) job_refs;

/* Takes the jobs of one build from the front of `rest`. Empty at the end. */
static inline job_list take_build(job_list *rest)
{
    job_list jobs = {.items = rest->items};
    while (jobs.count < rest->count && rest->items[jobs.count].build == rest->items->build)
        jobs.count++;
    rest->items += jobs.count;
    rest->count -= jobs.count;
    return jobs;
}

static inline uint32_t variants_at(const struct job *job, unsigned vector_bits)
{
    return vector_bits == job->kernel->lengths.items[0] ? job->variants : job->scalable_variants;
}
