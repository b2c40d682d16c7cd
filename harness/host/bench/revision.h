/* Benchmarks a git revision of the project. Its files are copied into the build directory, and
 * another lanecheck runs there. Nothing in the repository or the working tree is written. */
#pragma once

#include "baseline.h"

struct revision {
    const char *name, *commit;
    const char *root; /* of the working tree */
};

/* These die with the cause. */
struct revision find_revision(const struct request *request);
struct baseline baseline_at(const struct revision *revision, const struct session *session);
