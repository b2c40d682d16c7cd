/* An image's debug information: source lines, and the kernels' prototypes. Thread-safe. */
#pragma once

#include "../base/memory.h"
#include "ranges.h"
#include "type.h"

struct debug_info;

/* NULL if the file has none. */
struct debug_info *read_debug_info(const char *path);

/* The type of the kernel's functions, or NULL. C's macros cannot see a function's parameters, so
 * lanecheck.h declares a type lc_prototype_KERNEL for this to find. */
const struct type *find_prototype(const struct debug_info *info, const char *kernel);

typedef LIST(struct member) variable_list;

/* Those that are declared `extern`, if the compiler was told to describe them all. */
variable_list find_external_variables(struct debug_info *info);

/* The element type of a buffer in a spec; see LC_MARKER. */
struct marker {
    uint64_t address;
    const struct type *type;
    const char *kernel; /* whose body has it; NULL if it is in another function */
};

typedef LIST(struct marker) marker_list;

marker_list find_markers(const struct debug_info *info);

/* A function of the source, and a line in it. The names are NULL where they are not known. */
struct frame {
    const char *function, *file;
    int line;
};

typedef LIST(struct frame) frame_list;

/* The function that the instruction was written in, then the one that inlined that, and so on.
 * Intrinsics are left out. The caller frees the list, which is empty without debug information. */
frame_list find_frames(struct debug_info *info, uint64_t address);

/* Where a line starts, or where a stretch of an inlined function starts or ends. */
struct mark {
    uint64_t address;
    uint64_t function; /* a hash of the function's name, or 0 for a line */
    uint64_t line;     /* a hash of the file's name and the number; for a function, of its call */
    size_t order;      /* among those at one address */
};

typedef LIST(struct mark) mark_list;

/* All that find_frames goes by, for the files that have code in these ranges, sorted by address. */
mark_list read_marks(struct debug_info *info, range_list code);
