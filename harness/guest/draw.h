/* The draws of a case: made in the first pass, and given back in the others. */
#ifndef LC_DRAW_H
#define LC_DRAW_H

#include "name.h"

struct lc_draw {
    struct lc_label label;
    const char *knob; /* the name's suffix, for a knob */
    enum lc_draw_kind kind;
    uint64_t min, max, value;
    const int64_t *choices;
    size_t choice_count;
};

void lc_draws_begin_pass(void);
void lc_draws_narrate(void);

/* The product of the case's sizes: the work of a kernel that loops over all of them. */
uint64_t lc_draws_volume(void);

/* Draws a knob of a buffer, in the first pass. One that is 0 is not recorded. */
uint32_t lc_draw_knob(struct lc_label owner, enum lc_knob knob);

/* A knob of the whole case, from LC_KNOB_READONLY on. */
uint32_t lc_case_knob(enum lc_knob knob);

#endif
