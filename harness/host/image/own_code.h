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

/* Themselves, or through a routine that is not the user's. Then only a trace shows all they run. */
bool branches_by_pointer(const struct listing *listing, symbol_list functions);
