/* Traces cases of one build, and feeds a cycle model for each core that was asked for. */
#pragma once

#include "../run/guest.h"
#include "../session/request.h"
#include "row.h"

struct meter {
    const struct listing *listing;
    struct guest *guest; /* NULL if the build cannot be traced */
    LIST(struct model *) models;

    /* Of the case that is being traced. There is a row and a profile for each model. */
    uint64_t instructions;
    struct row *rows;
    struct profile **profiles;
};

/* Both return why they failed, or NULL. A meter is to be closed either way. */
const char *open_meter(struct meter *meter, const struct request *request,
                       const struct build *build, unsigned vector_bits);

/* `rows` has one for each model, and must stay in place until the meter is closed, when their
 * figures are complete. `sized` is the outcome of the same case under LC_ACTION_MEASURE. */
const char *meter_case(struct meter *meter, struct row *rows, struct single_case single,
                       const struct outcome *sized, bool annotates);

void close_meter(struct meter *meter);
