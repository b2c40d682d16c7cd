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

struct input_section {
    uint64_t start, end;
    enum owner owner;
    const char *name;
    const char *file;    /* as the linker was given it, or ARCHIVE(MEMBER) */
    const char *archive; /* or NULL */
};

typedef LIST(struct input_section) input_sections;

struct link_map {
    input_sections loaded; /* all that went into memory, in the order of the map */
    input_sections code;   /* sorted by address, and each stretched up to the next */
};

/* `map` is the text of GNU ld's -Map for `elf`, and `guest` any address in the guest's code. The
 * lists are empty if the map does not fit the image. */
struct link_map parse_link_map(char *map, const struct elf *elf, uint64_t guest);
