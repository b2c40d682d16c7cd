/* Verifies or rewrites the golden files of a project. */
#pragma once

#include "orphans.h"
#include "update.h"

struct golden_run {
    verdict_list verdicts;
    strings notes; /* for the user: what was dropped, what was not used, and so on */
};

/* Returns an error, or NULL. `run` has what was done until then. */
const char *run_golden(const struct request *request, struct golden_run *run);
