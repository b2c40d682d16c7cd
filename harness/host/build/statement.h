/* The asm statements of the user's C and C++: where each lies in an image, and what it declares.
 *
 * A file that may have some is compiled again, to assembly. That is assembled with a label at each
 * end of a statement, and must give the same code as the object has. */
#pragma once

#include "../image/image.h"
#include "constraints.h"
#include "product.h"

struct statement {
    uint64_t start, end;
    struct constraints constraints;
    /* Or else it is code whose statements could not be found; this says why, with the remedy. */
    const char *gap;
};

/* Sorted by address. */
typedef LIST(struct statement) statement_list;

struct statement_search {
    const struct product *product;
    const struct image *image; /* that was linked from it */
    statement_list *found;
};

void find_statements(const struct statement_search *searches, size_t count,
                     struct build_options options);

/* NULL if the address is in none. */
const struct statement *statement_at(statement_list statements, uint64_t address);

/* Those that start from `start` up to `end`, as a view into the list. */
statement_list statements_in(statement_list statements, uint64_t start, uint64_t end);

uint64_t hash_statement(const struct statement *statement);
