/* Finds what a failure rests on, by taking one thing away at a time. */
#pragma once

#include "trial.h"

/* Such as "in place" or "alignment". */
strings find_dependencies(struct oracle oracle, const struct outcome *failure);
