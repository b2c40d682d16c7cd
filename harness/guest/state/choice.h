/* The choices of a case: recorded in the first pass, and given back in the others. */
#pragma once

#include "case.h"

/* The next free record, for a draw that lc_keep_draw then adds to the case. */
struct lc_draw *lc_new_draw(struct lc_case *c, struct lc_label label, enum lc_draw_kind kind);
uint64_t lc_keep_draw(struct lc_case *c, struct lc_draw *draw, uint64_t value);
uint64_t lc_recall_draw(struct lc_case *c, const char *name, enum lc_draw_kind kind);

/* Draws a knob of a buffer, in the first pass. One that is 0 is not recorded. */
uint32_t lc_draw_knob(struct lc_case *c, struct lc_label owner, enum lc_knob knob);
uint32_t lc_draw_knob_up_to(struct lc_case *c, struct lc_label owner, enum lc_knob knob,
                            uint32_t max);
/* A buffer's distance from its guard: a multiple of `align`. */
size_t lc_draw_offset(struct lc_case *c, struct lc_label owner, size_t align);
void lc_draw_case_knobs(struct lc_case *c);
/* The larger of what the spec allows and what the host grants. */
size_t lc_draw_slack(struct lc_case *c, struct lc_label owner, enum lc_knob knob, size_t least);

/* The product of the case's sizes: the work of a kernel that loops over all of them. */
uint64_t lc_volume_of(const struct lc_case *c);
