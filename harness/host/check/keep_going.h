/* --keep-going: the faults that a variant's first one hides. */
#pragma once

#include "checker.h"

/* Fills in `faults`, starting from the verdict's failure. Of the stray accesses of one kind to one
 * buffer, it keeps the furthest. */
void find_further_faults(const struct checker *checker, struct verdict *verdict);
