/* Which cases of a sweep the audit traces, and when it has seen enough of them. */
#pragma once

#include "../run/outcome.h"
#include "suspects.h"

/* How far the sweep has got in the variant's code. */
struct progress {
    size_t blocks;    /* that have run; it grows with each new path */
    size_t suspects;  /* that have run */
    size_t unreached; /* instructions */
};

/* Zeroed, it is at the start of a sweep. */
struct case_chooser {
    struct progress progress;
    size_t idle_cases; /* in a row, that took no new path */
    size_t chosen;
};

struct case_choice {
    bool is_traced;
    bool wants_more; /* if not, the sweep may end here */
};

/* Of a case that has just passed, and taken the sweep to `now`. */
struct case_choice choose_case(struct case_chooser *chooser, const struct suspects *suspects,
                               struct progress now, const struct outcome *outcome);

/* Whether tracing all of its instructions would take longer than starting another QEMU. */
bool is_large_case(const struct outcome *outcome);
