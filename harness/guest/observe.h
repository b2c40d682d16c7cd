/* Records the reference's outputs and results, and holds later passes to them. */
#ifndef LC_OBSERVE_H
#define LC_OBSERVE_H

void lc_observe_begin_pass(void);

/* Before a further call, which may overwrite what the last one wrote. */
void lc_observe_between_calls(void);

void lc_observe_end_pass(void);

#endif
