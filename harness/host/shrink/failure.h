/* From a fault that a guest reported to a failure that a person can act on. */
#pragma once

#include "../result/verdict.h"
#include "../run/guest.h"
#include "../session/request.h"
#include "trial.h"

/* Leaves the case as it is. Its replay command runs that case alone. */
struct failure *describe_failure(const struct request *request, const struct guest *guest,
                                 const struct kernel *kernel, const struct outcome *outcome);

/* For a fault that lies in the code, whatever the case. */
struct failure *describe_luck(const struct request *request, const struct guest *guest,
                              const struct kernel *kernel, const struct outcome *outcome);

/* For a kernel that passes alone, and failed after others. `culprits` are those that changed static
 * memory, or none if the damage lies elsewhere. */
struct failure *describe_damage(const struct request *request, const struct guest *guest,
                                const struct kernel *kernel, const struct outcome *outcome,
                                strings culprits);

/* Also finds what the failure depends on. If a `sweep` found it, the case is shrunk first. That may
 * be NULL, and so may `oracle`, for the guest itself. */
struct failure *diagnose_failure(const struct request *request, struct guest *guest,
                                 const struct kernel *kernel, const struct sweep *sweep,
                                 const struct oracle *oracle, const struct outcome *outcome);

/* A command that sweeps these functions as the request does. */
const char *sweep_command(const struct request *request, const struct guest *guest,
                          const struct kernel *kernel, const struct sweep *sweep);
