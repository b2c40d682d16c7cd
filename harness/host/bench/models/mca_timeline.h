/* Reads llvm-mca's timeline into a profile. */
#pragma once

#include "fold.h"
#include "profile.h"

#define MCA_TIMELINE_FLAGS "-json -timeline -timeline-max-cycles=0 -instruction-info=false"

/* `given` has an instruction for each line, and NULL after each call, and `fill` cycles are left
 * out of each. False if the report does not fit it. */
bool read_mca_timeline(const char *report, sequence given, unsigned fill, struct profile *profile);
