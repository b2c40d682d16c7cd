/* The kernels and variants that a run's targets leave out. */
#pragma once

#include "../result/verdict.h"
#include "../session/session.h"

/* A `no-target` row for each that the request selects. */
verdict_list unrun_rows(const struct session *session);

/* The names of the kernels of which nothing runs. For a run on only some of the project's targets,
 * which has no such rows. */
strings unrun_kernels(const struct session *session);

/* A `no-target` row. `variant` may be NULL, and `file` says which lanecheck.ini may allow it. */
struct verdict row_without_target(const char *kernel, const char *file, const char *variant,
                                  const char *message);
