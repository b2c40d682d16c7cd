/* Verifies or rewrites the golden files of a project. */
#pragma once

#include "orphans.h"
#include "update.h"

struct golden_run {
    const char *host_error; /* why a cross target stands in for the host, or NULL */
    const struct target *stand_in;
    verdict_list verdicts;
    LIST(struct golden_update) updates;
    struct unused_golden unused;
};

/* Returns why the run is void, or NULL. `run` has what was done until then. */
const char *run_golden(const struct request *request, struct golden_run *run);
