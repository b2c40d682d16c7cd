/* `lanecheck check`: variants against the reference, and the reference against golden files. */
#pragma once

#include "../result/verdict.h"
#include "../session/session.h"

verdict_list check_session(const struct session *session);

/* Marks the gaps that are to leave the exit status alone. */
void allow_gaps(const struct project *project, verdict_list verdicts);
