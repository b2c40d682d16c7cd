/* Counts the instructions of a build's cases, and models their cycles on each core. */
#pragma once

#include "../run/guest.h"
#include "../session/request.h"
#include "row.h"

/* Each observes the guest, and fills in a row of its own. */
struct core {
    struct model *model;
    struct row *row;
    struct profile *profile; /* for --annotate */
};

struct counter {
    const struct listing *listing;
    struct guest *guest; /* NULL if the build cannot be traced */
    LIST(struct core) cores;
};

/* Both return why they failed, or NULL. A counter is to be closed either way. */
const char *open_counter(struct counter *counter, const struct request *request,
                         const struct build *build, unsigned vector_bits);

/* `rows` has one for each core. They must stay in place until the counter is closed, since a model
 * may give its cycles only then. `sized` is the same case's outcome under LC_ACTION_MEASURE. */
const char *count_case(struct counter *counter, struct row *rows, struct single_case single,
                       const struct outcome *sized, bool annotates);

void close_counter(struct counter *counter);
