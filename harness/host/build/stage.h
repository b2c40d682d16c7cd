/* Brings the outputs of independent steps up to date. */
#pragma once

#include "ninja.h"

/* Of several steps for one output, the first counts. Returns NULL, or why it failed, as in "could
 * not link for armv7". */
const char *run_stage(step_list steps, struct ninja_options options);
