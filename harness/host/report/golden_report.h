/* What `golden` has to say besides its verdicts. */
#pragma once

#include "../golden/golden.h"

/* These go to standard error, whatever the format. */
void report_orphans(strings paths);
void report_golden_notes(const struct golden_run *run);

void report_golden_changes(verdict_list verdicts);
