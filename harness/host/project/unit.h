/* What a target builds of a project, and how: the rules of docs/projects.md. */
#pragma once

#include "project.h"
#include "source.h"

enum unit_role {
    UNIT_PORTABLE,  /* it may hold references as well as variants */
    UNIT_VECTOR,    /* it is named for a feature, or has a twin */
    UNIT_REFERENCE, /* built plainly */
    UNIT_TWIN,      /* the same, and blind to the vector features */
    UNIT_CONTROL,   /* a twin that is not blind; it is only compared with the twin, never linked */
};

/* One build of one file. A file may have several. */
struct unit {
    const char *source;
    enum language language;
    enum unit_role role;
    strings flags;
    strings last_flags; /* they overrule those of its role */
    const char *prefix; /* given to every global name that units with this prefix define, or NULL */
    bool is_spec;

    /* C++ that was found but not named may be a program for the host. It is built only if the link
     * fails without it. */
    bool is_on_demand;
};

struct unit_set {
    LIST(struct unit) units;
    strings ldflags;
};

struct unit_set units_for(const struct project *project, const struct target *target);
