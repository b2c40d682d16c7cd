/* A cycle model of one core. It is told of each instruction that a case runs, and gives an
 * estimate.
 */
#pragma once

#include "profile.h"

struct estimate {
    const char *core, *model; /* NULL if there is none */
    double error;             /* the model's, as a fraction; 0 if it has not been measured */
    uint64_t cycles;
    const char *why_none; /* NULL if there are cycles */
};

/* The integer registers that carry a call's first arguments. */
enum { ARGUMENT_REGISTERS = 8 };

struct modelled_case {
    struct estimate *estimate; /* is complete after `finish` */
    struct profile *profile;   /* or NULL; is complete after `end_case` */
    const uint64_t *arguments; /* for each call, as far as they are known */
    size_t calls;
};

struct model {
    struct estimate
        blank; /* what each estimate starts as; with a `why_none`, the model is not used */

    void (*start_case)(struct model *model, struct modelled_case started);
    void (*run)(struct model *model, const struct instruction *instruction);
    void (*end_call)(struct model *model);
    void (*end_case)(struct model *model);
    void (*finish)(struct model *model); /* and frees it */
};

/* Says that the model cannot time this instruction, unless the estimate is null already. */
void note_lacking(struct estimate *estimate, const char *instruction);
