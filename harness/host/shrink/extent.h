/* How far a stray access goes. A guard stops it at its first forbidden byte, so the case is run
 * again with more and more slack, until the fault is gone. */
#pragma once

#include "../image/listing.h"
#include "trial.h"

/* In bytes, or 0 if no slack is enough. */
uint32_t measure_extent(struct oracle oracle, const struct listing *listing,
                        const struct outcome *failure);

/* The knob, and the spec's option of the same name, that allows this kind of stray access. */
enum lc_knob slack_for(enum lc_kind kind);

/* The names of the buffers that are in the same memory as the fault's. */
strings buffers_at_fault(const struct outcome *failure);
