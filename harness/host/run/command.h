/* What a guest can be asked to run, and the commands of protocol.h that ask it. */
#pragma once

#include "build.h"
#include "outcome.h"

typedef LIST(uint64_t) hint_list;
/* Faults of the same kind and subject as these are skipped. */
typedef LIST(struct lc_fault) known_list;

struct sweep {
    uint32_t seed, cases; /* 0 cases for the default budget */
    uint32_t round;       /* 0, or above for extra effort */
    bool is_brief;        /* for a further vector length */
    uint32_t functions;   /* a bit for each */
    enum lc_kind kind;    /* the only kind to stop at, or LC_PASS for any */
    settings settings;
    hint_list hints;
    lc_kind_set warnings; /* to look for */
    known_list known;
    double timeout;       /* 0 for the guest's */
    bool skips_diagnosis; /* if the guest dies, the sweep is not repeated to find the case */
    /* If set, it gets each case that passed, after all of that case's log. False ends the sweep. */
    bool (*after_case)(void *context, const struct outcome *outcome);
    void *context;
};

struct single_case {
    enum lc_mode mode;
    uint32_t seed, function;
    enum lc_action action;
    settings settings;
    values_list inputs;
    lc_kind_set warnings;
    known_list known;
    double timeout; /* 0 for the guest's */
    bool is_afresh; /* in a guest that has run nothing else */
};

/* Cases describe themselves from the serial number `verbose_from` on, unless that is 0. A guest
 * that is given a `time_limit`, in seconds, ends itself when a case takes longer. */
void write_sweep(struct lc_writer *to, const struct kernel *kernel, const struct sweep *sweep,
                 uint32_t verbose_from, double time_limit);
void write_case(struct lc_writer *to, const struct kernel *kernel, const struct single_case *single,
                double time_limit);
