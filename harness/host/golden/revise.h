/* Brings a golden file's text up to date, and changes no more of it than it must. */
#pragma once

#include "format.h"

struct revision {
    const text *contents;
    const struct golden_file *old; /* as read from those */
    const char *kernel, *writer;

    /* For each old case, what the reference makes of it, or NULL to drop it. */
    LIST(const struct golden_case *) kept;
    golden_cases added;
};

/* Every comment stays. Empty if nothing changes but the writer. */
text revise_golden(const struct revision *revision);

/* The first with that name, role, type and size, or NULL. */
const struct values *find_alike(values_list list, const struct values *like);
