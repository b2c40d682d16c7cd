/* What specs declare for targets that a run does not build. Only the preprocessor is asked. */
#pragma once

#include "../build/builder.h"
#include "request.h"

/* Of these files, each for the first target that would build it and whose tools are installed; or
 * with `on_every_target`, for all of those. */
struct declarations declared_in(const struct project *project, const struct request *request,
                                strings files, bool on_every_target);

/* Opens the build directory. */
struct build_options build_options_for(const struct request *request);
