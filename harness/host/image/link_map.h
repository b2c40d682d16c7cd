/* Whose code is where in an image, according to the linker's map.
 *
 * The build links in this order: targets/statics/first.S, the user's objects and libraries,
 * last.S, the call wrapper and other routines that a call may run, the guest and its platform, and
 * the toolchain's libraries. A file's place in that order says whose it is. */
#pragma once

#include "elf.h"

enum owner {
    OWNER_RUNTIME, /* the C library, the compiler's routines, the call wrapper, linker stubs */
    OWNER_USER,
    OWNER_HARNESS, /* the guest and its platform */
};

/* The code from one input section up to the next. */
struct input_section {
    uint64_t start, end;
    enum owner owner;
    const char *file; /* as the linker was given it */
};

typedef LIST(struct input_section) input_sections;

/* `map` is the text of GNU ld's -Map for `elf`, and `guest` any address in the guest's code. Sorted
 * by address, and empty if the map does not fit the image. */
input_sections parse_link_map(char *map, const struct elf *elf, uint64_t guest);
