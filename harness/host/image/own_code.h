/* Which of the user's functions belong to a variant. */
#pragma once

#include "listing.h"

/* The routine at `entry`, and those of the user's that it can reach: by a branch, by running on
 * into them, or by a pointer that stands in the image. It does not go into the one at `excluded`.
 */
symbol_list own_functions(const struct listing *listing, uint64_t entry, uint64_t excluded);

/* Adds the same for an address that a call was seen to reach. */
void add_own_functions(const struct listing *listing, symbol_list *functions, uint64_t reached,
                       uint64_t excluded);

bool lists_function(symbol_list functions, const struct symbol *wanted);

/* Why only a trace can show all that some functions run. The C library may come back to the user's
 * code by a pointer, as qsort does, and so may the stub of an ifunc. */
enum indirection { NO_INDIRECTION, CALLS_LIBRARY, BRANCHES_BY_POINTER };

enum indirection indirection_of(const struct listing *listing, symbol_list functions);
