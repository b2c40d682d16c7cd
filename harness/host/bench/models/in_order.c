#include "in_order.h"

#include <assert.h>
#include <stdlib.h>

#include "a55.h"
#include "m55.h"
#include "pipeline.h"

/* Baselines compare cycles only under one name, so a change of rule or timing needs a new number.
 */
#define MODEL_NAME "lanecheck in-order 1"

enum design { CORTEX_A55, CORTEX_A53, CORTEX_M55, DESIGNS };

/* docs/benchmarks.md says how the errors were measured. */
static const struct core {
    const char *name, *triple_start;
    double error;
} cores[] = {[CORTEX_A55] = {"cortex-a55", "aarch64", 0.04},
             [CORTEX_A53] = {"cortex-a53", "aarch64", 0.03},
             [CORTEX_M55] = {"cortex-m55", "thumb", 0}};

struct in_order {
    struct model model;
    enum design design;
    struct decoded **by_index;
    LIST(struct decoded *) all_decoded;

    struct modelled_case current;
    struct pipeline pipeline;
    struct a64_values values;
    const struct instruction *previous; /* NULL before a call */
};

/* NULL if it is lacking. */
static const struct decoded *decode(struct in_order *self, const struct instruction *instruction)
{
    struct decoded **known = &self->by_index[instruction->index];
    if (*known)
        return *known;
    struct decoded decoded = {0};
    /* Without the address that it names, which GNU writes like a register if it is d8. */
    const char *operands = intern_bytes(instruction->operands, instruction->address_at);
    const char *mnemonic = instruction->mnemonic;
    if (self->design == CORTEX_M55
            ? !decode_for_m55(mnemonic, operands, instruction->bytes == 2, &decoded.operation)
            : !decode_for_a55(mnemonic, operands, self->design == CORTEX_A53, &decoded))
        return NULL;
    *known = allocate(sizeof decoded);
    **known = decoded;
    PUSH(self->all_decoded, *known);
    return *known;
}

static void charge(const struct in_order *self, const struct instruction *instruction,
                   const struct issue *issue)
{
    if (!self->current.profile)
        return;
    struct profile_entry *entry = entry_of(self->current.profile, instruction);
    for (enum cause cause = 0; cause < CAUSES; cause++) {
        entry->cycles += issue->cycles[cause];
        add_share(&entry->uses, cause_name(cause), issue->cycles[cause]);
    }
    add_share(&entry->stalls, cause_name(issue->stall_cause), issue->stalls);
    for (enum cause cause = CAUSE_MISALIGNED; cause <= CAUSE_TAKEN_BRANCH; cause++)
        add_share(&entry->stalls, cause_name(cause), issue->cycles[cause]);
}

static void take_branch(struct in_order *self)
{
    const unsigned bubble = self->by_index[self->previous->index]->operation.bubble;
    lose_cycles(&self->pipeline, bubble);
    charge(self, self->previous, &(struct issue){.cycles[CAUSE_TAKEN_BRANCH] = bubble});
}

static void start_call(struct in_order *self)
{
    struct modelled_case *current = &self->current;
    self->pipeline = (struct pipeline){0};
    start_a64_values(&self->values, current->calls ? current->arguments : NULL);
    if (current->calls) {
        current->arguments += ARGUMENT_REGISTERS;
        current->calls--;
    }
}

static void run(struct model *model, const struct instruction *instruction)
{
    struct in_order *self = (struct in_order *)model;
    if (self->current.estimate->why_none)
        return;
    const struct decoded *decoded = decode(self, instruction);
    if (!decoded) {
        note_lacking(self->current.estimate, instruction_text(instruction));
        return;
    }
    if (!self->previous)
        start_call(self);
    else if (instruction->address != self->previous->address + self->previous->bytes)
        take_branch(self);
    const uint64_t address = apply_a64_effect(&self->values, decoded->effect, &decoded->operands);
    const struct issue issue = issue_operation(&self->pipeline, &decoded->operation, address);
    charge(self, instruction, &issue);
    self->previous = instruction;
}

static void end_call(struct model *model)
{
    struct in_order *self = (struct in_order *)model;
    if (!self->previous)
        return;
    take_branch(self);
    self->current.estimate->cycles += self->pipeline.now;
    self->previous = NULL;
}

static void start_case(struct model *model, struct modelled_case started)
{
    struct in_order *self = (struct in_order *)model;
    self->current = started;
    self->previous = NULL;
}

static void end_case(struct model *model)
{
    const struct in_order *self = (struct in_order *)model;
    end_call(model);
    if (self->current.profile)
        self->current.profile->is_timed = !self->current.estimate->why_none;
}

static void finish(struct model *model)
{
    struct in_order *self = (struct in_order *)model;
    EACH (decoded, self->all_decoded)
        free(*decoded);
    free((void *)self->all_decoded.items);
    free((void *)self->by_index);
    free(self);
}

static enum design design_of(const char *core)
{
    enum design design = 0;
    while (design < DESIGNS && !equal(core, cores[design].name))
        design++;
    return design;
}

bool has_in_order_model(const struct target *target, const char *core)
{
    return design_of(core) < DESIGNS && target->core_triple &&
           starts_with(target->core_triple, cores[design_of(core)].triple_start);
}

struct model *new_in_order_model(const char *core, size_t index_limit)
{
    struct in_order *self = allocate(sizeof *self);
    self->design = design_of(core);
    assert(self->design < DESIGNS);
    self->model = (struct model){
        .blank = {.core = core, .model = MODEL_NAME, .error = cores[self->design].error},
        .start_case = start_case,
        .run = run,
        .end_call = end_call,
        .end_case = end_case,
        .finish = finish};
    self->by_index = (struct decoded **)allocate(index_limit * sizeof(struct decoded *));
    return &self->model;
}
