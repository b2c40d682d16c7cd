/* What specs declare for targets that a run does not build. Only the preprocessor is asked. */
#pragma once

#include "../build/builder.h"
#include "request.h"

/* Whether the target's tools are installed. */
bool can_preprocess_for(const struct target *target);

/* In all of the project, whatever its `targets` say. */
struct declarations declared_for(struct project project, const struct request *request,
                                 const struct target *target);

/* In these files, each for the first target that would build it and can be asked; or with
 * `on_every_target`, for all of those. */
struct declarations declared_in(const struct project *project, const struct request *request,
                                strings files, bool on_every_target);

/* Opens the build directory. */
struct build_options build_options_for(const struct request *request);
