/* Finds the programs that lanecheck runs. */
#pragma once

#include "target.h"

struct tool {
    const char *name, *package; /* Debian's; NULL for a compiler of the user's choice */
    const char *path;           /* NULL if it is missing */
};

struct tool find_tool(const char *name, const char *package);

/* The highest of NAME-22, NAME-19... or else NAME, in the first directory that has either. */
struct tool find_llvm_tool(const char *name, const char *package);

/* qemu-arm, qemu-aarch64 or qemu-system-arm; LANECHECK_QEMU_DIR comes before PATH. */
struct tool find_qemu(const struct target *target, bool system_mode);

/* `compiler` is "gcc" or such as "gcc-13", which take the target's prefix; "clang", for the newest;
 * or else one program for all targets, by its name or path. */
struct tool find_compiler(const struct target *target, const char *compiler);
bool is_one_program(const char *compiler);

struct tool find_binutil(const struct target *target, const char *name);

/* Their paths are the target's libc.a and libstdc++.a. They need the target's GCC. */
struct tool find_c_library(const struct target *target);
struct tool find_cxx_library(const struct target *target);

/* The Debian package that brings the target's C++ library. */
const char *cxx_package(const struct target *target);

/* The path; dies, naming the package, if there is none. */
const char *require_tool(struct tool tool);
const char *missing_tool_text(struct tool tool);

/* Such as "12.2.0". */
const char *tool_version(const char *path);
