/* Finds each reference of a library, and its variants. */
#pragma once

#include "header.h"

struct pair_variant {
    const char *name;
    const char *feature;      /* that its name gives, or NULL */
    bool needs_whole_vectors; /* it has a sibling with "any" in its name, for other sizes */
};

struct pair {
    const char *name; /* for the kernel: the reference's, without its suffix */
    const struct declaration *reference;
    bool is_twin;                       /* and so its one variant is the same function */
    LIST(struct pair_variant) variants; /* that this target has */
    const char *obstacle;               /* why it cannot be drafted here, or NULL */
};

typedef LIST(struct pair) pair_list;

/* In the header's order. */
pair_list find_pairs(const struct library *library, const struct header *header);
