/* What the files of the spec API give each other and the pass driver. */
#pragma once

#include "../../generate/fill.h"
#include "../state/case.h"

/* Makes lc_call lead to this function. */
void lc_call_select(const struct lc_case *c, lc_function function);

/* Passes over the scratch buffers that only the first pass may have had. */
void lc_skip_own_scratch(struct lc_case *c);

/* Makes the buffer's data, in the first pass. */
__attribute__((noinline)) void lc_make_input(struct lc_case *c, struct lc_buffer *buffer);
/* For a buffer of structs. `data` needs no range; `repeat` is the knob's value. */
void lc_fill_fields(struct lc_case *c, const struct lc_buffer *buffer, uint8_t *packed,
                    struct lc_data data, uint32_t repeat);
/* Whether one of the spec's T is in the buffer's range. */
bool lc_allows(const struct lc_buffer *buffer, const uint8_t *element);
/* Fills its rows with other data that the spec allows. */
void lc_load_other_input(struct lc_case *c, struct lc_buffer *buffer);

/* Under the knob `secret`: when an input is made, and just before the first call. */
void lc_vary_secret(struct lc_case *c, struct lc_buffer *buffer);
void lc_match_secrets(struct lc_case *c);
