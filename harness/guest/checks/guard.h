/* Finds accesses outside buffers and writes to inputs. */
#pragma once

#include "../state/case.h"

/* Puts the buffer's canary in the accessible memory around and between its rows. */
void lc_paint_margins(const struct lc_buffer *buffer);
void lc_check_margins(struct lc_case *c);

/* Around a call. Inputs are compared with a copy, and in some cases made read-only as well. */
void lc_lock_inputs(struct lc_case *c);
void lc_unlock_inputs(struct lc_case *c);
void lc_check_inputs(struct lc_case *c);

/* Fails the pass if a memory fault at `address` concerns a buffer. */
void lc_blame_buffer(struct lc_case *c, uintptr_t address, uintptr_t pc, uintptr_t lr);
