/* From a request to built images, and back to a command that repeats part of it. */
#pragma once

#include "../build/builder.h"
#include "../run/build.h"
#include "request.h"

/* What benchmarks call the vectorised reference. */
#define AUTO_ROW "auto"

struct session {
    const struct request *request;
    struct project project;
    const char *build_directory;
    recipe_list recipes;               /* every target with every compiler and optimisation level */
    LIST(const struct build *) builds; /* one for each recipe */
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

/* Opens the build directory. */
struct build_options build_options_for(const struct request *request);

/* Also true if there are no patterns. */
bool matches(strings patterns, const char *name);
bool is_kernel_selected(const struct request *request, const struct kernel *kernel);

/* A bit for each of the kernel's variants that is selected. */
uint32_t selected_variants(const struct request *request, const struct kernel *kernel);

/* The start of a command for one kernel. Without `build` it names no target or compiler. */
strings command_for(const struct request *request, const char *subcommand,
                    const struct build *build, const struct kernel *kernel);
