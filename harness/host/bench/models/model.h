/* A cycle model of one core. It is told of each instruction that a case runs, and keeps no trace,
 * so a call may have any length. */
#pragma once

#include "../../image/listing.h"
#include "addresses.h"
#include "core.h"
#include "profile.h"

struct estimate {
    const char *core, *model; /* NULL if there is none */
    double error;             /* the model's, as a fraction; 0 if it has not been measured */
    uint64_t cycles;
    const char *why_none; /* NULL if there are cycles */
};

/* What an estimate on that core starts as. With a `why_none`, there is no model of it. */
struct estimate blank_estimate(const struct target *target, const char *core);

struct modelled_case {
    struct estimate *estimate; /* this and the profile are complete after end_modelling */
    struct profile *profile;   /* or NULL */
    const uint64_t *arguments; /* MODELLED_ARGUMENTS for each call, as far as they are known */
    size_t calls;
};

struct model;

/* Instructions' indexes are below `index_limit`. If they come from no listing, the core is taken to
 * have their extensions. */
struct model *new_model(const struct core *core, unsigned vector_bits,
                        const struct listing *listing, size_t index_limit);
void free_model(struct model *model);

void start_modelling(struct model *model, struct modelled_case started);
void model_instruction(struct model *model, const struct instruction *instruction);
void model_return(struct model *model);
void end_modelling(struct model *model);
