/* Runs altered copies of a failing case. */
#pragma once

#include "../run/command.h"

/* What runs the cases: a guest, an audit of its trace, or a test's predicate. */
struct oracle {
    void (*run_case)(void *context, const struct single_case *single, struct outcome *outcome);
    /* May be NULL. */
    void (*run_sweep)(void *context, const struct sweep *sweep, struct outcome *outcome);
    void *context;
    double timeout;
    bool is_always_afresh; /* an earlier case may hide the fault */
};

struct trial {
    struct oracle oracle;
    struct outcome best, latest;
    settings pinned;  /* the user's */
    settings changes; /* for the next run */
    bool is_afresh;   /* the next run needs a new guest */
    settings all;
};

struct trial start_trial(struct oracle oracle, settings pinned, const struct outcome *failure);

void change_draw(struct trial *trial, const struct draw *draw, int64_t value);
void change_knob(struct trial *trial, const char *owner, enum lc_knob knob, uint32_t value);
void change_all_buffers(struct trial *trial, enum lc_knob knob, uint32_t value);

/* Runs the best case with the changes, and forgets them. True if it fails in the same way. */
bool run_trial(struct trial *trial);
bool latest_fails_alike(const struct trial *trial);
void keep_latest(struct trial *trial);
