/* The user's .data and .bss: an overrun of them is a fault, and a change a warning. */
#pragma once

#include "../state/case.h"

void lc_paint_fences(void);

/* Around a call, once its arguments are known. */
void lc_note_statics(struct lc_case *c);
void lc_check_statics(struct lc_case *c);

/* Differs after any change to it, or to the user's thread-local variables. */
uint64_t lc_hash_statics(void);
