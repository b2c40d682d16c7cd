/* Keeps the verdicts of a job that passed cleanly, and reuses them while its key is the same. */
#pragma once

#include "job.h"

struct key key_of_job(const struct request *request, const struct keyer *keyer,
                      const struct job *job);

/* Fills in the jobs that need not run, and sets their `is_cached`. */
void recall_verdicts(struct result_store *store, job_list jobs);

/* After a job has run. Code can get where no relocation points, as by running off the end of its
 * section. Then the footprint is not known after all. */
void confirm_footprint(struct job *job);

void keep_verdicts(struct result_store *store, job_list jobs);
