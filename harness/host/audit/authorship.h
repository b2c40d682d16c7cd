/* Tells an author's use of a register from a compiler's. */
#pragma once

#include "../run/build.h"

enum author { BY_PERSON, BY_COMPILER, BY_UNKNOWN };

/* A person wrote all assembly. In compiled code, it is taken for a person's if the source has one
 * of `names`, such as "x18 w18", in a string: within the instruction's function, or in a macro of
 * its file or of a header. Without the source, it is not known. */
enum author author_of(const struct build *build, const struct instruction *instruction,
                      const char *names);
