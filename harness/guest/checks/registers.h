/* The registers of a call: junk in all that carries nothing, and afterwards everything that the
 * procedure call standard says must survive. */
#pragma once

#include "../state/case.h"

/* Tells the wrapper which registers it has to carry. */
void lc_select_convention(const struct lc_arguments *arguments);

/* From lc_caller, makes lc_given. */
void lc_prepare_registers(struct lc_case *c, uint64_t junk);
void lc_check_registers(struct lc_case *c);
/* At the end of a pass. */
void lc_check_fp_flags(struct lc_case *c);

/* `bytes` is below 8. */
uint64_t lc_with_junk_above(uint64_t value, size_t bytes, uint64_t junk);
