/* Numbered jobs, shared among a few threads. */
#pragma once

#include <stddef.h>

/* Returns its error, or NULL. A job never ends the process. */
typedef const char *job_function(void *context, size_t job);

/* Returns the first error, after which no job is started. `activity` labels the progress line;
 * without one, the jobs show their own. */
const char *run_jobs(const char *activity, size_t jobs, unsigned threads, job_function *run,
                     void *context);
