/* compile_commands.json, as CMake and Meson write it. */
#pragma once

#include "../base/text.h"

struct compile_commands;

typedef LIST(strings) flag_sets;

/* `path` is the file or its directory, as the lanecheck.ini in `ini_directory` names it. `where`
 * starts the message if it is missing, or was made for another copy of the project. */
const struct compile_commands *load_compile_commands(const char *path, const char *ini_directory,
                                                     const char *where);

/* The commands, and which of a project's files lend their flags to those that have none. */
struct lender;
const struct lender *lender_among(const struct compile_commands *commands, strings files);

/* A source's meaningful_flags: one set for each way that it is built. A source that is not listed,
 * such as a spec, gets the flags of the nearest lending file, and the include paths of all. */
flag_sets recorded_flags(const struct lender *lender, const char *source);
