/* lanecheck's own models, of cores that issue in order. They stream, and so have no limit. */
#pragma once

#include "model.h"

/* Whether there is one of that core, for the target's instruction set. */
bool has_in_order_model(const struct target *target, const char *core);

/* There must be. Instructions' indexes are below `index_limit`. */
struct model *new_in_order_model(const char *core, size_t index_limit);
