/* One way to build a project, and what comes of it. */
#pragma once

#include "../target/target.h"

struct recipe {
    const struct target *target;
    const char *compiler; /* as the user named it */
    const char *opt;
    bool vectorises_references; /* for the benchmarks' `auto` rows */
    bool tracks_variables;      /* for the debugger; it doubles GCC's time */
    strings cflags, ldflags;    /* the user's */
};

/* An image that runs as a process and one for a board; a target may lack either. */
struct image_paths {
    const char *user, *system;
    const struct twins *const *twins; /* once they are built; NULL there if they have none */
};
