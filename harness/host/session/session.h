/* From a request to built images, and back to a command that repeats part of it. */
#pragma once

#include "../build/builder.h"
#include "../run/build.h"
#include "declared.h"
#include "request.h"

/* What benchmarks call the vectorised reference. */
#define AUTO_ROW "auto"

/* A spec whose variants for a target cannot be known, since it does not even preprocess there. */
struct unread_spec {
    const char *path;
    const struct target *target;
};

struct session {
    const struct request *request;
    struct project project;
    const char *build_directory;
    recipe_list recipes;         /* every target with every compiler and optimisation level */
    LIST(struct build *) builds; /* one for each recipe */
    bool uses_default_targets;   /* for some spec, at least */
    bool has_all_targets;        /* of the project: no option has narrowed them */
    LIST(struct unread_spec) unread;
};

/* Finds the sources and targets. */
struct session plan_session(const struct request *request);

/* Builds the recipes and opens the images. Dies if a filter matches nothing. */
void build_session(struct session *session);

/* The same without the tools' messages. If it fails, it returns why, in one line, and the
 * session is of no further use. */
const char *try_build_session(struct session *session);

/* The core of those two: it takes the recipes as they are, and applies no filter. */
const char *open_session(struct session *session, struct build_options options);

/* Gives each build its link graph, which a command needs if it sweeps or keeps results. */
void read_link_graphs(const struct session *session);

/* Gives each build its asm statements, which a command needs if it audits. */
void read_statements(const struct session *session);

/* The start of a command for these kernels. Without `build` it names no target or compiler. */
strings command_for(const struct request *request, const char *subcommand,
                    const struct build *build, const char *kernels);
