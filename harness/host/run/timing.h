/* Times a call on hardware. */
#pragma once

#include "guest.h"

struct timing {
    enum lc_clock clock; /* cycles if the counter may be read, else nanoseconds */
    double median;
    double spread; /* between the quartiles */
};

/* The case must have passed its check. Returns why it cannot be timed, or NULL. */
const char *time_case(struct guest *guest, const struct kernel *kernel, struct single_case single,
                      struct timing *timing);
