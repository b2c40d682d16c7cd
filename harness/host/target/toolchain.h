/* The compilers that build for one target, and what they can do. */
#pragma once

#include "target.h"

struct compiler {
    strings command;    /* the program, and the target's flags for it */
    strings libc_flags; /* to find the C library's headers, which must come after those of C++ */
    bool is_clang;
    uint64_t tools; /* changes with it, and with any program that it runs */
};

struct toolchain {
    const struct target *target;
    struct compiler user; /* for the user's files */
    struct compiler gcc;  /* for the harness and the link */
};

/* Dies if a tool is missing. */
const struct toolchain *toolchain_for(const struct target *target, const char *compiler);

/* Changes with the program's contents, and not when it is merely installed again. */
uint64_t hash_program(const char *path);

/* False if `compiler` is one particular GCC, and that is for another machine or C library. */
bool can_build_for(const char *compiler, const struct target *target);

/* Where it has its own headers, without links. */
strings system_directories(const struct toolchain *toolchain);

struct cxx_support {
    bool has_library;
    strings flags;
};

struct cxx_support cxx_support(const struct toolchain *toolchain);
