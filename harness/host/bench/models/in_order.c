#include "in_order.h"

#include <assert.h>
#include <stdlib.h>

#include "../../isa/constants.h"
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

/* The models want only the alignment of addresses, and following constants costs far less than a
 * log of the registers. A pointer that is read from a structure counts as 0, which is aligned. */
enum { SPILLS = 256 };

struct addresses {
    struct constants constants;
    struct spill {
        uint64_t address;
        struct constant value;
    } spills[SPILLS]; /* core registers that were lately stored on the stack, by address */
};

/* Anywhere that no buffer is, so that spills are not mistaken for data. */
static const uint64_t stack_top = UINT64_C(1) << 60;

struct in_order {
    struct model model;
    enum design design;
    struct operation **by_index;
    LIST(struct operation *) operations;

    struct modelled_case current;
    struct pipeline pipeline;
    struct addresses addresses;
    const struct instruction *previous; /* NULL before a call */
};

/* NULL if it is lacking. */
static const struct operation *decode(struct in_order *self, const struct instruction *instruction)
{
    struct operation **known = &self->by_index[instruction->index], operation;
    if (*known)
        return *known;
    if (self->design == CORTEX_M55
            ? !decode_for_m55(instruction, &operation)
            : !decode_for_a55(instruction, self->design == CORTEX_A53, &operation))
        return NULL;
    *known = allocate(sizeof operation);
    **known = operation;
    PUSH(self->operations, *known);
    return *known;
}

/* Applies the instruction to what is known. Returns the address of a load or a store. */
static uint64_t follow(struct addresses *addresses, const struct instruction *instruction)
{
    struct constants *constants = &addresses->constants;
    const struct access *access = instruction->access;
    if (!access) {
        set_result(constants, instruction, result_of(constants, instruction));
        return 0;
    }
    const uint64_t address = address_of(constants, instruction).number;
    if (access->base.is_written_back)
        constants->registers[access->base.number].number +=
            value_of(constants, &access->step).number;
    uint64_t at = address;
    EACH (data, instruction->operands) {
        struct spill *spill = &addresses->spills[at / 4 % SPILLS];
        if (data->place > IN_LIST)
            break;
        if (!(data->role & WRITTEN) && at >= stack_top / 2)
            *spill = (struct spill){at, value_of(constants, data)};
        else if ((data->role & WRITTEN) && data->kind == CORE_BANK && data->span)
            constants->registers[data->number] =
                spill->address == at ? spill->value : (struct constant){0};
        at += data->bytes;
    }
    return address;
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
    const unsigned bubble = self->by_index[self->previous->index]->bubble;
    lose_cycles(&self->pipeline, bubble);
    charge(self, self->previous, &(struct issue){.cycles[CAUSE_TAKEN_BRANCH] = bubble});
}

static void start_call(struct in_order *self)
{
    struct modelled_case *current = &self->current;
    self->pipeline = (struct pipeline){0};
    self->addresses = (struct addresses){.constants.registers[A64_SP].number = stack_top};
    if (current->calls) {
        for (size_t i = 0; i < ARGUMENT_REGISTERS; i++)
            self->addresses.constants.registers[i].number = current->arguments[i];
        current->arguments += ARGUMENT_REGISTERS;
        current->calls--;
    }
}

static void run(struct model *model, const struct instruction *instruction)
{
    struct in_order *self = (struct in_order *)model;
    if (self->current.estimate->why_none)
        return;
    const struct operation *operation = decode(self, instruction);
    if (!operation) {
        note_lacking(self->current.estimate, instruction_text(instruction));
        return;
    }
    if (!self->previous)
        start_call(self);
    else if (instruction->address != self->previous->address + self->previous->bytes)
        take_branch(self);
    const uint64_t address = instruction->set == A64 ? follow(&self->addresses, instruction) : 0;
    const struct issue issue = issue_operation(&self->pipeline, operation, address);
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
    EACH (operation, self->operations)
        free(*operation);
    free((void *)self->operations.items);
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
    self->by_index = (struct operation **)allocate(index_limit * sizeof(struct operation *));
    return &self->model;
}
