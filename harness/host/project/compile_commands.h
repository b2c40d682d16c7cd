/* compile_commands.json, as CMake and Meson write it. */
#pragma once

#include "../base/text.h"

struct compile_commands;

typedef LIST(strings) flag_sets;

/* `path` is the file or its directory. `where` starts the message if it is missing. */
const struct compile_commands *load_compile_commands(const char *path, const char *where);

/* A source's include paths, macros and language standard: one set for each way that it is built.
 * A source that is not listed, such as a spec, gets the flags of the nearest listed file among
 * `siblings`, and the include paths of all of them. */
flag_sets recorded_flags(const struct compile_commands *commands, const char *source,
                         strings siblings);
