/* Measures every selected case and function of one build. */
#ifndef HOST_MEASURE_H
#define HOST_MEASURE_H

#include "../session/request.h"
#include "row.h"

struct measurements {
    row_list rows;
    struct usage usage;
};

/* Returns why it could not, or NULL. */
const char *measure_build(const struct request *request, const struct build *build,
                          struct measurements *measurements);

#endif
