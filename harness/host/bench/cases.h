/* Runs the benchmark cases of one build, for each selected function. */
#pragma once

#include "../session/request.h"
#include "row.h"

/* Adds to `rows` and `usage`. Returns why it could not, or NULL. */
const char *bench_build(const struct request *request, const struct build *build, row_list *rows,
                        struct usage *usage);
