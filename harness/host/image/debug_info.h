/* An image's debug information: source lines, and the kernels' prototypes. Thread-safe. */
#pragma once

#include "type.h"

struct debug_info;

/* NULL if the file has none. */
struct debug_info *read_debug_info(const char *path);

/* The type of the kernel's functions, or NULL. C's macros cannot see a function's parameters, so
 * lanecheck.h declares a type lc_prototype_KERNEL for this to find. */
const struct type *find_prototype(const struct debug_info *info, const char *kernel);

/* Returns the file, or NULL. For an inlined intrinsic it gives the line that used the intrinsic. */
const char *find_line(struct debug_info *info, uint64_t address, int *line);
