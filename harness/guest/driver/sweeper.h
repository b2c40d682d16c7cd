/* Runs the cases that the generator plans. */
#pragma once

#include "../state/case.h"

struct lc_sweeper {
    uint32_t seed, cases, round;
    uint32_t functions;    /* a bit for each */
    enum lc_kind kind;     /* stop only at this kind of fault; LC_PASS stops at any */
    uint32_t verbose_from; /* the serial number from which cases describe themselves; 0 for none */
    bool steps;            /* asks the host after each case whether to go on */
};

/* Returns how many cases ran, and describes the fault that ended them. */
uint32_t lc_run_sweep(struct lc_case *c, const struct lc_sweeper *sweeper);
