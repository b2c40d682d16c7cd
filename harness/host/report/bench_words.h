/* What the reports of `bench` say alike. */
#pragma once

#include "../bench/row.h"
#include "json.h"

/* "Cycles are modelled for cortex-a55 by lanecheck in-order 1, whose median error is 4%." */
const char *model_text(const struct estimate *estimate);

/* "-" unless it is known. */
const char *count_text(bool is_known, uint64_t count);

/* "3.20x", "undecided" or "-". */
const char *speed_up_text(const struct row *row);

/* "41.2 +-0.3 ns", or "-". */
const char *measured_text(const struct measured *measured);

json_t *json_tools(const struct bench_results *results);

/* What identifies the row, and its instructions, cycles, core and model. */
json_t *json_costs(const struct row *row);
