/* For the spec that `lanecheck draft` generates to run its probes. */
#pragma once

#include <stddef.h>
#include <stdint.h>

union lc_word_of_call {
    int64_t integer;
    double real;
    void *pointer;
};

/* Calls one function with these arguments. */
typedef void lc_thunk(const union lc_word_of_call *arguments, void *result);

/* The whole of a kernel's body. It runs the host's request, and sends the reply. */
void lc_run_probe(lc_thunk *const *thunks);
