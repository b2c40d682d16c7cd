/* Times a call, for hardware. */
#pragma once

#include "../state/case.h"

/* Sends a `sample` record for each batch of calls. */
enum lc_kind lc_time_case(struct lc_case *c, uint32_t function);
