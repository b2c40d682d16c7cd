/* What a target builds of a project, and how: the rules of docs/projects.md. */
#pragma once

#include "project.h"
#include "source.h"

enum unit_role {
    UNIT_PORTABLE,  /* it may hold references as well as variants */
    UNIT_VECTOR,    /* it is named for a feature, or has a twin */
    UNIT_REFERENCE, /* built plainly */

    /* The builder adds these second builds. */
    UNIT_TWIN,  /* built plainly, with the vector features hidden */
    UNIT_PLAIN, /* of a file that turns out to hold code of a reference */
};

/* A unit is a file with one set of flags. A file may have several. */
struct unit {
    const char *source;
    enum unit_role role;
    strings dialect; /* from compile_commands.json: -std and its like, which a spec does not get */
    strings flags, twin_flags;
    bool has_twin;
};

struct left_out {
    const char *file, *reason; /* such as "it is named for sve" */
    bool is_excluded;
};

typedef LIST(struct left_out) left_out_list;

struct unit_set {
    LIST(struct unit) units;
    left_out_list left_out; /* those that were named come first */
    strings ldflags;
};

struct unit_set units_for(const struct project *project, const struct target *target);
