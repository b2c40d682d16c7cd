/* Times a call on hardware. */
#pragma once

#include "../run/guest.h"
#include "row.h"

/* The case must have passed its check. Returns why it cannot be timed, or NULL. */
const char *time_case(struct guest *guest, const struct kernel *kernel, struct single_case single,
                      struct measured *measured);
