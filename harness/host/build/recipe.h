/* A recipe is one way to build a project: a target, a compiler and flags. */
#pragma once

#include "../base/table.h"
#include "../target/target.h"

struct recipe {
    const struct target *target;
    const char *compiler; /* as the user named it */
    const char *opt;
    bool vectorises_references;       /* for the benchmarks' `auto` rows */
    bool tracks_variables;            /* for the debugger; it doubles GCC's time */
    const struct table *idle_headers; /* for the build that idle.h describes, or NULL */
    strings cflags, ldflags;          /* the user's */
};

typedef LIST(struct recipe) recipe_list;

/* An image that runs as a process and one for a board; a target may lack either. */
struct image_paths {
    const char *user, *system;
    struct product *product; /* what they were linked from */
};
