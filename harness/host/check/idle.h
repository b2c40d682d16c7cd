/* Sweeps the variants that use _x intrinsics again, briefly, in a build with junk in the idle
 * lanes. */
#pragma once

#include "../session/session.h"
#include "job.h"
#include "known.h"

/* Adds what it finds to the jobs' verdicts. Returns an error, or NULL. */
const char *check_idle_lanes(const struct session *session, const struct known_lists *lists,
                             struct result_store *store, job_list jobs);
