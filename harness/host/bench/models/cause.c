#include "cause.h"

const char *cause_name(enum cause cause)
{
    static const char *const names[CAUSES] = {[CAUSE_WIDTH] = "issue width",
                                              [PIPE_INTEGER] = "integer unit",
                                              [PIPE_SLOW_INTEGER] = "multi-cycle integer unit",
                                              [PIPE_BRANCH] = "branch unit",
                                              [PIPE_LOAD] = "load port",
                                              [PIPE_STORE] = "store port",
                                              [PIPE_STORE_DATA] = "store data port",
                                              [PIPE_MULTIPLIER] = "multiplier",
                                              [PIPE_DIVIDER] = "divider",
                                              [PIPE_VECTOR] = "vector unit",
                                              [PIPE_VECTOR_PAIR] = "vector pipes 0 and 1",
                                              [PIPE_FIRST_VECTOR] = "vector pipe 0",
                                              [PIPE_VECTOR_MULTIPLIER] = "vector multiplier",
                                              [PIPE_VECTOR_SHIFTER] = "vector shifter",
                                              [PIPE_VECTOR_DIVIDER] = "floating-point divider",
                                              [CAUSE_LATENCY] = "operand latency",
                                              [CAUSE_ADDRESS] = "address latency",
                                              [CAUSE_STORE] = "earlier store",
                                              [CAUSE_PARTIAL_REGISTER] = "partly written register",
                                              [CAUSE_MISALIGNED] = "misalignment",
                                              [CAUSE_TAKEN_BRANCH] = "taken branch"};
    return names[cause];
}
