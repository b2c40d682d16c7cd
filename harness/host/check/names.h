/* A misspelt name must not switch a check off. Both of these die on one. */
#pragma once

#include "../session/session.h"
#include "job.h"

/* Each name that a spec gave lc_testing must be one of its kernel's functions, on some target. */
void require_tested_names(const struct session *session, job_list jobs);

/* Each setting of the request must have had an effect, in this shard or another. */
void require_used_settings(const struct request *request, job_list jobs);
