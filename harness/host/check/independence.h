/* Whether a variant that has passed was compared with anything but itself.
 *
 * It was not if it only forwards to code that the reference runs, or if the reference runs its
 * vector code. Most variants show at once that they share no code with the reference. For the rest,
 * the sweep is repeated with the reference alone, to see which code that runs. */
#pragma once

#include "checker.h"

/* Settles CHECK_INDEPENDENCE. `last` is the last round of the variant's sweep. */
void check_independence(const struct checker *checker, struct sweep last, struct verdict *verdict);
