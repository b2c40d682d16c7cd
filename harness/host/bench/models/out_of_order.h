/* Times a core that runs out of order, in one pass in program order.
 *
 * An instruction takes its slots of dispatch and of the window, and puts each of its
 * micro-operations in the queue of one port. That issues in the first cycle in which its operands
 * are ready and the port is free. So an older operation always goes first, and nothing that has
 * been placed moves again. */
#pragma once

#include "addresses.h"
#include "micro_ops.h"
#include "profile.h"

struct scheduler;

struct step {
    const struct instruction *instruction;
    const struct micro_ops *ops;
    struct constant address;
    bool is_taken;
};

/* To be freed with free. */
struct scheduler *new_scheduler(const struct machine *machine);
void reset_scheduler(struct scheduler *scheduler);

/* The next instruction starts a call, whose integers and memory are ready. */
void forget_arguments(struct scheduler *scheduler);

/* Returns the cycles from the retirement of the instruction before to this one's. If there is a
 * profile, they are charged to it with that weight. */
unsigned schedule(struct scheduler *scheduler, const struct step *step, struct profile *profile,
                  double weight);
