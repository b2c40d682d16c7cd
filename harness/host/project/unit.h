/* What a target builds of a project, and how: the rules of docs/projects.md. */
#pragma once

#include "project.h"
#include "source.h"

enum unit_role {
    UNIT_PORTABLE,  /* it may hold references as well as variants */
    UNIT_VECTOR,    /* it is named for a feature, or has a twin */
    UNIT_REFERENCE, /* built plainly */

    /* The builder adds these for a unit that has a twin. */
    UNIT_TWIN,    /* built plainly, with the vector features hidden */
    UNIT_CONTROL, /* built plainly; it is only compared with the twin, and never linked */
};

/* A unit is a file with one set of flags. A file may have several. */
struct unit {
    const char *source;
    enum unit_role role;
    const char *standard; /* the -std flag from compile_commands.json, or NULL */
    strings flags, twin_flags;
    bool has_twin;
};

struct unit_set {
    LIST(struct unit) units;
    strings ldflags;
};

struct unit_set units_for(const struct project *project, const struct target *target);
