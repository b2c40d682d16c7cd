/* Compares a run's costs with stored ones. */
#pragma once

#include <stdio.h>

#include "baseline.h"

enum gate { GATE_PASSED, GATE_FAILED, GATE_COMPARED_NOTHING };

/* Prints what has changed. It fails if a cost has grown by more than `threshold` percent, or a row
 * has lost its cycles. */
enum gate compare_baselines(FILE *to, const struct baseline *stored, const struct scope *scope,
                            double threshold);
