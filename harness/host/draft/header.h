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

/* The words and signs of preprocessed C, without those from system headers. */
strings tokens_of(const char *preprocessed);

/* The names in the parameter list that opens at this token, with NULL for any that is missing. */
strings parameter_names(strings tokens, size_t opening);
