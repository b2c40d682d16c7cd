#include "model.h"

#include <math.h>
#include <stdlib.h>

#include "in_order.h"
#include "out_of_order.h"

/* Baselines compare cycles only under one name, so a changed rule needs a new number. */
static const char in_order_name[] = "lanecheck in-order 2";
static const char out_of_order_name[] = "lanecheck out-of-order 1";

/* Out of order, a call overlaps the next. Its cost is the mean of four in a row, from an empty
 * pipeline, as checkasm takes it on hardware. Only its first HEAD_STEPS are kept and repeated: by
 * their end, the call before no longer matters. */
enum { HEAD_STEPS = 2 * MAX_WINDOW, CALLS = 4 };

union decoded {
    struct operation operation;
    struct micro_ops ops;
};

struct model {
    const struct core *core;
    const struct listing *listing;
    unsigned vector_bits;
    union decoded **by_index;
    LIST(union decoded *) decoded;

    struct modelled_case current;
    struct addresses addresses;
    struct step pending; /* the next instruction tells whether it is taken */
    double cycles;

    struct pipeline pipeline;

    struct scheduler *scheduler; /* NULL if the core runs in order */
    struct step head[HEAD_STEPS];
    size_t steps;
};

struct estimate blank_estimate(const struct target *target, const char *name)
{
    const struct core *core = find_core(target, name);
    if (!name)
        return (struct estimate){.why_none = format("the target %s names no core", target->name)};
    if (!core)
        return (struct estimate){.core = name,
                                 .why_none =
                                     format("there is no model of %s for %s; the models are %s",
                                            name, target->name, join(cores_for(target), ", "))};
    return (struct estimate){.core = core->name,
                             .model = core->machine ? out_of_order_name : in_order_name,
                             .error =
                                 equal(target->arch, "aarch64") ? core->error : core->a32_error};
}

struct model *new_model(const struct core *core, unsigned vector_bits,
                        const struct listing *listing, size_t index_limit)
{
    struct model *model = allocate(sizeof *model);
    model->core = core;
    model->listing = listing;
    model->vector_bits = vector_bits;
    model->by_index = (union decoded **)allocate(index_limit * sizeof(union decoded *));
    model->scheduler = core->machine ? new_scheduler(core->machine) : NULL;
    return model;
}

void free_model(struct model *model)
{
    EACH (decoded, model->decoded)
        free(*decoded);
    free((void *)model->decoded.items);
    free((void *)model->by_index);
    free(model->scheduler);
    free(model);
}

/* Returns why it has no timing, or NULL. */
static const char *decode(struct model *model, const struct instruction *instruction)
{
    const struct core *core = model->core;
    const char *architecture =
        instruction->set == A64 ? core->architecture.a64 : core->architecture.a32;
    const char *extension =
        model->listing ? objection_to(model->listing, architecture, instruction).lacks : NULL;
    if (extension)
        return format("%s lacks %s, which '%s' needs", core->name, extension,
                      instruction_text(instruction));
    if (has_operand(instruction, is_scalable_operand) && model->vector_bits > core->vector_bits)
        return format("the vectors of %s have %u bits, not %u", core->name, core->vector_bits,
                      model->vector_bits);
    union decoded decoded;
    if (core->machine ? !decode_micro_ops(core, instruction, model->vector_bits / 8, &decoded.ops)
        : is_cortex_m(core) ? !decode_for_cortex_m(core, instruction, &decoded.operation)
                            : !decode_for_a55(core, instruction, &decoded.operation))
        return format("the model of %s lacks '%s'", core->name, instruction_text(instruction));
    union decoded *kept = allocate(sizeof *kept);
    *kept = decoded;
    model->by_index[instruction->index] = kept;
    PUSH(model->decoded, kept);
    return NULL;
}

static void run_step(struct model *model, const struct step *step, double weight)
{
    model->cycles += weight * schedule(model->scheduler, step, model->current.profile, weight);
}

static void run_pending(struct model *model, bool is_taken)
{
    struct step *step = &model->pending;
    struct profile *profile = model->current.profile;
    step->is_taken = is_taken;
    if (!model->scheduler) {
        issue_operation(&model->pipeline, &model->by_index[step->instruction->index]->operation,
                        step->address.number, is_taken,
                        profile ? entry_of(profile, step->instruction) : NULL);
    } else if (model->steps < HEAD_STEPS) {
        model->head[model->steps] = *step;
        run_step(model, step, 1.0 / CALLS);
    } else {
        run_step(model, step, 1);
    }
    model->steps++;
}

static void start_call(struct model *model, enum instruction_set set)
{
    struct modelled_case *current = &model->current;
    start_addresses(&model->addresses, set, current->calls ? current->arguments : NULL);
    if (current->calls) {
        current->arguments += MODELLED_ARGUMENTS;
        current->calls--;
    }
    model->steps = 0;
    model->pipeline = (struct pipeline){0};
    if (model->scheduler)
        reset_scheduler(model->scheduler);
}

void model_instruction(struct model *model, const struct instruction *instruction)
{
    struct estimate *estimate = model->current.estimate;
    if (!estimate->why_none && !model->by_index[instruction->index])
        estimate->why_none = decode(model, instruction);
    if (estimate->why_none)
        return;
    const struct instruction *previous = model->pending.instruction;
    if (previous)
        run_pending(model, instruction->address != previous->address + previous->bytes);
    else
        start_call(model, instruction->set);
    model->pending =
        (struct step){.instruction = instruction, .ops = &model->by_index[instruction->index]->ops};
    if (!is_cortex_m(model->core))
        model->pending.address = follow_addresses(&model->addresses, instruction);
}

static void repeat_head(struct model *model, double weight)
{
    forget_arguments(model->scheduler);
    for (size_t i = 0; i < model->steps && i < HEAD_STEPS; i++)
        run_step(model, &model->head[i], weight);
}

void model_return(struct model *model)
{
    if (!model->pending.instruction || model->current.estimate->why_none)
        return;
    run_pending(model, true);
    const struct profile *profile = model->current.profile;
    struct profile_entry *last = profile ? entry_of(profile, model->pending.instruction) : NULL;
    model->pending.instruction = NULL;
    if (!model->scheduler)
        model->cycles += (double)finish_call(&model->pipeline, last);
    else if (model->steps > HEAD_STEPS)
        repeat_head(model, (CALLS - 1.0) / CALLS);
    else
        for (unsigned call = 1; call < CALLS; call++)
            repeat_head(model, 1.0 / CALLS);
}

void start_modelling(struct model *model, struct modelled_case started)
{
    model->current = started;
    model->pending.instruction = NULL;
    model->cycles = 0;
}

void end_modelling(struct model *model)
{
    struct modelled_case *current = &model->current;
    model_return(model);
    current->estimate->cycles = (uint64_t)fmax(round(model->cycles), 1);
    if (current->profile) {
        current->profile->is_timed = !current->estimate->why_none;
        current->profile->has_overlap = model->scheduler != NULL;
    }
}
