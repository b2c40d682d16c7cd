/* What the sweeps of a kernel have reached, which says whether more are needed. `variants` has a
 * bit for each. */
#pragma once

#include "checker.h"

/* The instructions that have not run. It is 0 if the user chose the cases, or if there is no trace
 * to tell. */
size_t count_left(const struct checker *checker, uint32_t variants);

/* Whether instructions have run that are not in `swept`. */
bool has_new_code(const struct checker *checker, uint32_t variants, const struct reach *swept);

/* After a sweep, adds to the checker's record where its calls by pointer led. Following calls
 * doubles the time of a case, so it repeats the whole sweep only if the start leaves a doubt. */
void follow_calls(const struct checker *checker, struct sweep sweep);
