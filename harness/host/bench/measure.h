/* Measures every selected case and function of one build. */
#pragma once

#include "../session/request.h"
#include "row.h"

struct measurements {
    row_list rows;
    struct usage usage;
};

/* Returns why it could not, or NULL. */
const char *measure_build(const struct request *request, const struct build *build,
                          struct measurements *measurements);
