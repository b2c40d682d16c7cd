/* The records that describe a case to the host. */
#ifndef LC_NARRATE_H
#define LC_NARRATE_H

#include "buffer.h"
#include "draw.h"

/* The heartbeat: what is about to run. */
void lc_narrate_pass(void);

void lc_narrate_begin(void);
void lc_narrate_draw(const struct lc_draw *draw);
void lc_narrate_buffer(const struct lc_buffer *buffer);
void lc_narrate_values(enum lc_values which, const struct lc_buffer *buffer, const uint8_t *packed);
void lc_narrate_result(struct lc_label label, lc_type type, uint64_t bits,
                       struct lc_tolerance tolerance);

/* lc_case.fault, after whatever of its case has not been narrated. */
void lc_narrate_fault(void);

#endif
