/* Counts the instructions of a build's cases, and models their cycles on each core. */
#pragma once

#include "../run/guest.h"
#include "../session/request.h"
#include "row.h"

/* Each observes the guest, and fills in a row of its own. */
struct counted_core {
    struct estimate blank;
    struct model *model; /* NULL if there is none */
    struct row *row;
    struct profile *profile; /* for --annotate */
};

struct counter {
    const struct listing *listing;
    struct guest *guest; /* NULL if the build cannot be traced */
    LIST(struct counted_core) cores;
};

void open_counter(struct counter *counter, const struct request *request, const struct build *build,
                  unsigned vector_bits);

/* `rows` has one for each core. `sized` is the same case's outcome under LC_ACTION_MEASURE. Returns
 * why it failed, or NULL. */
const char *count_case(struct counter *counter, struct row *rows, struct single_case single,
                       const struct outcome *sized, bool annotates);

void close_counter(struct counter *counter);
