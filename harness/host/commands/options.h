/* The command line. */
#pragma once

#include "../session/request.h"

struct command {
    const char *name, *operands, *summary;
    const char *formats; /* the first is the default */
    int (*run)(const struct request *request);
};

/* `arguments` follow the subcommand and end with NULL. --help prints and exits. */
struct request parse_options(const char *program, const struct command *command,
                             char *const *arguments);
