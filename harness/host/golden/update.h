/* Writes a kernel's golden file, and loses nothing that it held. */
#pragma once

#include "verify.h"

/* What a file holds that its successor does not, or what was wrong with it. */
struct golden_remark {
    int line;
    const char *message;
};

struct golden_update {
    const char *path;
    LIST(struct golden_remark) remarks;
    const char *copy; /* where the old file was kept, or NULL */
};

/* Fills in the verdict's `change` and `cases`, or its `failure` if the reference faults, which
 * leaves the file alone. Returns why there is neither, or NULL. */
const char *update_golden(const struct request *request, struct guest *guest,
                          struct verdict *verdict, struct golden_update *update);
