/* Tells an author's use of a register from a compiler's. */
#pragma once

#include "../image/listing.h"

/* True of assembly, and of compiled code whose source has one of `names`, such as "x18 w18", in a
 * string: within the instruction's function, or in a macro of its file or of a header beside it. */
bool author_names(const struct listing *listing, const struct instruction *instruction,
                  const char *names);
