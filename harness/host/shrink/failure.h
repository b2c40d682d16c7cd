/* From a fault that a guest reported to a failure that a person can act on. */
#pragma once

#include "../result/verdict.h"
#include "../run/guest.h"
#include "../session/request.h"
#include "trial.h"

/* Leaves the case as it is. Its replay command runs that case alone. */
struct failure *describe_failure(const struct request *request, const struct guest *guest,
                                 const struct kernel *kernel, const struct outcome *outcome);

/* Shrinks it first, unless `sweep` is NULL, and finds what it depends on. */
struct failure *investigate_failure(const struct request *request, struct guest *guest,
                                    const struct kernel *kernel, const struct sweep *sweep,
                                    const struct outcome *outcome);

struct investigation {
    const struct request *request;
    struct guest *guest;
    const struct kernel *kernel;
    const struct sweep *sweep; /* or NULL */
    known_list known;          /* faults that are passed over */
    struct judge judge;        /* may be left out, for the guest itself */
};

/* The same, with more to say about how. */
struct failure *investigate(const struct investigation *investigation,
                            const struct outcome *outcome);

/* A command that sweeps these functions as the request does. */
const char *sweep_command(const struct request *request, const struct guest *guest,
                          const struct kernel *kernel, uint32_t functions);
