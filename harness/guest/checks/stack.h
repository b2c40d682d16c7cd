/* The stack on which kernels run: junk below its pointer, and canaries in the caller's frame. */
#pragma once

#include "../state/case.h"

/* Moves the stacked arguments there, and sets lc_given.sp. */
void lc_prepare_stack(struct lc_case *c, uint64_t junk);
void lc_check_frame(struct lc_case *c);

/* Fails the pass if a memory fault at `address` concerns this stack. */
void lc_blame_stack(struct lc_case *c, uintptr_t address, uintptr_t pc, uintptr_t lr);

/* The deepest byte that a call wrote in an LC_ACTION_MEASURE. */
size_t lc_stack_bytes_used(void);
