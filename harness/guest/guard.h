/* Finds accesses outside buffers and writes to inputs. */
#ifndef LC_GUARD_H
#define LC_GUARD_H

#include "buffer.h"

/* Puts canaries in the accessible memory around and between the rows. */
void lc_guard_paint_margins(struct lc_buffer *buffer, uint64_t canary);
void lc_guard_check_margins(void);

/* Around a call. Inputs are compared with a copy, and in some cases made read-only as well. */
void lc_guard_lock_inputs(void);
void lc_guard_unlock_inputs(void);
void lc_guard_check_inputs(void);

/* Fails the pass if a memory fault at `address` concerns a buffer. */
void lc_guard_explain(uintptr_t address, uintptr_t pc, uintptr_t lr);

#endif
