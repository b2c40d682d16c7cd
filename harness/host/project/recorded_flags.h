/* Which of the flags in another build's command decide what a source means. */
#pragma once

#include "../base/text.h"

/* Include paths, forced includes, macros, the standard, and the rules of arithmetic and aliasing,
 * each in its usual spelling. Paths are made absolute, from `directory`. */
strings meaningful_flags(strings command, const char *directory);

/* Whether it is the standard or one of those rules, such as -fwrapv or -ffast-math. */
bool is_dialect_flag(const char *flag);
