/* Scores a spec by how many altered copies of each variant its sweep catches. */
#pragma once

#include "../result/verdict.h"
#include "../session/session.h"
#include "mutation.h"

enum { DEFAULT_MUTANTS = 100 };

struct survivor {
    struct mutation mutation;
    struct location location;
    bool has_run; /* whether any case reaches the instruction */
};

struct score {
    /* Of the variant as it is. One that fails has no mutants. */
    struct verdict verdict;
    size_t mutants, killed;
    LIST(struct survivor) survivors; /* by source line */
};

typedef LIST(struct score) score_list;

/* Gives a score for each variant in each build. Returns why it could not, or NULL. */
const char *mutate_session(const struct session *session, score_list *scores);
