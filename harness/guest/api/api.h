/* What the files of the spec API give each other and the pass driver. */
#pragma once

#include "../state/case.h"

/* Makes lc_call lead to this function. */
void lc_call_select(const struct lc_case *c, lc_function function);

/* Passes over the scratch buffers that only the first pass may have had. */
void lc_skip_own_scratch(struct lc_case *c);

/* Makes the buffer's data, in the first pass. */
__attribute__((noinline)) void lc_make_input(struct lc_case *c, struct lc_buffer *buffer);
/* Fills its rows with other data that the spec allows. */
void lc_load_other_input(struct lc_case *c, struct lc_buffer *buffer);

/* Under the knob `secret`: when an input is made, and just before the first call. */
void lc_vary_secret(struct lc_case *c, struct lc_buffer *buffer);
void lc_match_secrets(struct lc_case *c);
