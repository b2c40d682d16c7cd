/* Reads a kernel's golden file, runs its cases again, and writes it if anything has changed. */
#pragma once

#include "verify.h"

/* Fills in the verdict's `change` and `cases`, and adds a note for each thing that it drops. If the
 * reference faults, it sets the verdict's `failure`. That or an error leaves the file alone. */
const char *update_golden(const struct request *request, struct guest *guest,
                          struct verdict *verdict, strings *notes);
