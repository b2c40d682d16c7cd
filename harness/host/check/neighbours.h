/* Finds a kernel that passes alone, and fails after another has changed static memory.
 *
 * Each kernel's own sweep starts from static memory as it was linked. Here, those that changed it
 * run first in a new guest, and then every kernel runs again, those of other shards included. */
#pragma once

#include "../session/request.h"
#include "job.h"

/* After the jobs have run. Settles CHECK_NEIGHBOURS, and fails the rows that were damaged. Returns
 * why it could not, or NULL. */
const char *check_neighbours(const struct request *request, job_list jobs);
