/* `lanecheck check`: variants against the reference, and the reference against golden files. */
#pragma once

#include "known.h"

/* With `lists`, each distinct fault of a variant is looked for. */
verdict_list check_session(const struct session *session, const struct known_lists *lists);

/* Marks the gaps that are to leave the exit status alone. */
void allow_gaps(const struct project *project, verdict_list verdicts);
