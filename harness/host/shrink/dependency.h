/* Finds what a failure rests on, by taking one thing away at a time. */
#ifndef HOST_DEPENDENCY_H
#define HOST_DEPENDENCY_H

#include "trial.h"

/* Such as "in place" or "alignment". */
strings find_dependencies(struct judge judge, const struct outcome *failure);

#endif
