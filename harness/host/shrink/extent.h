/* How far a stray access goes. A guard stops it at its first forbidden byte, so the case is run
 * again with more and more slack, until the fault is gone. */
#pragma once

#include "../isa/instruction.h"
#include "trial.h"

/* The least slack that is enough, in bytes; or 0 if none is. `pc` gets the furthest access's. */
uint32_t measure_extent(struct oracle oracle, const struct outcome *failure, uint64_t *pc);

/* How far that access goes. A guard can stand only where the buffer's alignment lets it: behind an
 * int32_t, 9 bytes of slack are really 12. `instruction` may be NULL. */
uint32_t whole_extent(const struct outcome *failure, const struct instruction *instruction,
                      uint32_t slack);

/* The knob, and the spec's option of the same name, that allows this kind of stray access. */
enum lc_knob slack_for(enum lc_kind kind);

/* The names of the buffers that are in the same memory as the fault's. */
strings buffers_at_fault(const struct outcome *failure);

/* In bytes: the most that the buffer of a stray access can be given. */
uint32_t most_slack_for(const struct outcome *failure);
