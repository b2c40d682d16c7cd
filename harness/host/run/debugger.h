/* Runs one case under gdb. */
#pragma once

#include "command.h"

/* Stops at the entry of the case's function, and returns when the user leaves gdb. */
void debug_case(const char *gdb, const struct build *build, unsigned vector_bits,
                const struct kernel *kernel, const struct single_case *single);
