/* The records that describe a case to the host. */
#pragma once

#include "case.h"

/* What is about to run. It also tells the host that the guest is alive. */
void lc_describe_pass(const struct lc_case *c);
void lc_describe_inside(bool is_in_call);
/* The first words that the call is given, in registers and then on the stack. */
void lc_describe_arguments(const struct lc_case *c);
void lc_describe_begin(const struct lc_case *c);
void lc_describe_draw(const struct lc_draw *draw);
void lc_describe_buffer(const struct lc_buffer *buffer);
void lc_describe_values(enum lc_values which, const struct lc_buffer *buffer,
                        const uint8_t *packed);
void lc_describe_result(struct lc_label label, lc_type type, uint64_t bits,
                        struct lc_tolerance tolerance);
/* The case's fault, after whatever of the case has not been described. */
void lc_describe_fault(const struct lc_case *c);
