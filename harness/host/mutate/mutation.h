/* Small changes to single instructions, such as a person makes by mistake. */
#pragma once

#include "difference.h"
#include "substitute.h"

struct mutation {
    struct substitute substitute;
    enum change change;
    const struct symbol *function;
    const char *after; /* the altered instruction's text */
};

typedef LIST(struct mutation) mutation_list;

struct mutation_request {
    const struct listing *listing;
    const struct target *target;
    symbol_list functions;
    uint32_t seed;
    size_t limit;
};

/* For each instruction, at most one of each kind of change, in the order of addresses. Beyond the
 * limit they are a sample, which does not depend on where the functions lie in the image. Returns
 * why they could not be made, or NULL. */
const char *choose_mutations(const struct mutation_request *request, mutation_list *mutations);

/* For qsort: by address, then by kind. */
int compare_mutations(const void *a, const void *b);

/* "drop", "immediate", "condition", "register" or "operation". */
const char *change_name(enum change change);
