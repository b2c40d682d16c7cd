/* What the user's headers declare. The compiler gives the functions and their types. */
#pragma once

#include "library.h"

struct declaration {
    const char *name;
    const struct type *type;
    strings parameters; /* their names, with NULL for one that has none */
};

struct header {
    LIST(struct declaration) functions; /* in their order */
    variable_list variables;
};

/* Dies if they do not compile. */
struct header read_headers(const struct library *library);
