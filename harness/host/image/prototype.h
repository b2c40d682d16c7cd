/* Reads a function's parameter types from debug information. C's macros cannot see them, and the
 * call wrapper must know which registers carry what. */
#pragma once

#include <elfutils/libdw.h>

#include "image.h"

/* `type` is a pointer to a function. */
prototype read_prototype(Dwarf_Die *type);

/* One under which the wrapper passes on every register and plenty of stack. */
prototype unknown_prototype(void);
