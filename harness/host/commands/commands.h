/* The subcommands and their options. */
#pragma once

#include "../session/request.h"

struct command {
    const char *name, *operands, *summary;
    const char *formats; /* the first is the default */
    int (*run)(const struct request *request);
};

/* `arguments` follow the subcommand and end with NULL. --help prints and exits. */
const struct request *parse_options(const char *program, const struct command *command,
                                    char *const *arguments);

/* Each returns the exit status. */
int check_command(const struct request *request);
int bench_command(const struct request *request);
int golden_command(const struct request *request);
int mutate_command(const struct request *request);
int draft_command(const struct request *request);
int list_command(const struct request *request);
int targets_command(const struct request *request);
int doctor_command(const struct request *request);
int new_command(const struct request *request);
int debug_command(const struct request *request);
int lib_command(const struct request *request);
