/* Gets a sweep past a variant's fault, to those that it hides. */
#pragma once

#include "checker.h"

/* Adds it to the verdict's `faults`. Of the stray accesses of one kind to one buffer, the latest is
 * kept, which goes furthest. False if no sweep can get past it. */
bool get_past(struct checker *checker, struct verdict *verdict, const struct failure *failure);
