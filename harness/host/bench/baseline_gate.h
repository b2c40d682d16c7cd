/* Compares a run's costs with stored ones. */
#pragma once

#include "baseline.h"

enum gate { GATE_PASSED, GATE_FAILED, GATE_COMPARED_NOTHING };

/* Says what has changed, gives each row of the run its `before`, and adds to `gone`. It fails if a
 * cost has grown by more than `threshold` percent, or a row has lost its cycles. */
enum gate compare_baselines(text *to, const struct baseline *stored, const struct scope *scope,
                            double threshold, strings *gone);
