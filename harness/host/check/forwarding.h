/* Tells code that works on a kernel's data from code that only hands the work on. */
#pragma once

#include "../image/listing.h"
#include "../image/type.h"

/* An instruction of a variant that has run. */
struct ran {
    const struct instruction *instruction;
    bool is_borrowed; /* the reference runs it too, or the same line of source */
};

typedef LIST(struct ran) ran_list;

/* `code` is of one function, in the order of addresses. Adapters, dispatchers and guards move
 * arguments and results, look at flags and tables, and call. Anything else that is not borrowed is
 * work: a store to a buffer, a loop that reads one, vector code, or arithmetic towards a result. */
bool does_own_work(const struct image *image, ran_list code, const struct type *prototype);
