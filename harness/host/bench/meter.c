#include "meter.h"

#include <stdlib.h>

#include "../result/explain.h"
#include "annotate.h"
#include "models/in_order.h"
#include "models/mca.h"

_Static_assert((int)ARGUMENT_REGISTERS == (int)LC_REGISTER_ARGUMENTS,
               "models read the guest's list");

/* The case has passed its check, and a long call takes long to log. */
enum { NO_TIMEOUT = 1000000 };

static struct model *new_model(const struct meter *meter, const struct build *build,
                               const char *core)
{
    const struct target *target = build->recipe.target;
    const size_t limit = instruction_limit(meter->listing);
    if (has_in_order_model(target, core))
        return new_in_order_model(core, limit);
    return new_mca_model(target, core, limit, format("%s.s", image_path(build->image)));
}

static const char *add_asked_model(struct meter *meter, const struct build *build, const char *core)
{
    const struct target *target = build->recipe.target;
    if (!target->core_triple)
        return format("--core needs a 'core_triple' in the description of %s", target->name);
    struct model *model = new_model(meter, build, core);
    PUSH(meter->models, model);
    if (model->blank.why_none && find_mca())
        return format(
            "%s; --core must suit %s, and 'llvm-mca -mtriple=%s -mcpu=help' lists the cores",
            model->blank.why_none, target->name, target->core_triple);
    return NULL;
}

/* What runs on real hardware is traced under QEMU here, if there is a core to model it for. NULL if
 * it cannot be traced. */
static const struct build *build_to_trace(const struct request *request, const struct build *build)
{
    const struct target *real = build->recipe.target;
    if (can_trace(&build->runner))
        return build;
    if (is_native(real) || !(real->core || request->cores.count))
        return NULL;
    struct target *target = allocate(sizeof *target);
    struct build *emulated = allocate(sizeof *emulated);
    *target = *real;
    target->cpu = "max";
    target->remote = (strings){0};
    *emulated = *build;
    emulated->recipe.target = target;
    return find_runner(target, false, &emulated->runner) ? NULL : emulated;
}

/* llvm-mca needs LLVM's syntax. GNU's objdump starts ten times as fast. */
static const struct listing *listing_for(const struct request *request, const struct build *build)
{
    const struct target *target = build->recipe.target;
    bool needs_mca =
        !request->cores.count && target->core && !has_in_order_model(target, target->core);
    EACH (core, request->cores)
        needs_mca |= !has_in_order_model(target, *core);
    return needs_mca ? open_llvm_listing(build->listing, target) : build->listing;
}

static void on_executed(void *context, const struct instruction *instruction)
{
    struct meter *meter = context;
    meter->instructions++;
    for (size_t i = 0; i < meter->models.count; i++) {
        struct estimate *estimate = &meter->rows[i].estimate;
        if (meter->profiles[i])
            count_in_profile(meter->profiles[i], instruction);
        if (!estimate->why_none && !instruction)
            estimate->why_none = "the call ran code that objdump takes for data";
        if (!estimate->why_none)
            meter->models.items[i]->run(meter->models.items[i], instruction);
    }
}

static void on_returned(void *context)
{
    const struct meter *meter = context;
    for (size_t i = 0; i < meter->models.count; i++) {
        if (meter->profiles[i])
            count_in_profile(meter->profiles[i], NULL);
        if (!meter->rows[i].estimate.why_none)
            meter->models.items[i]->end_call(meter->models.items[i]);
    }
}

const char *open_meter(struct meter *meter, const struct request *request,
                       const struct build *build, unsigned vector_bits)
{
    const struct target *target = build->recipe.target;
    *meter = (struct meter){.listing = listing_for(request, build)};
    const struct build *traced = build_to_trace(request, build);
    struct observer observer = {.context = meter, .executed = on_executed, .returned = on_returned};
    if (traced)
        meter->guest =
            open_guest((struct guest_options){.build = traced,
                                              .vector_bits = vector_bits,
                                              .timeout = NO_TIMEOUT,
                                              .is_muted = true,
                                              .observers = {.items = &observer, .count = 1},
                                              .listing = meter->listing});
    if (!request->cores.count)
        PUSH(meter->models, new_model(meter, build, target->core));
    const char *error = NULL;
    for (size_t i = 0; i < request->cores.count && !error; i++)
        error = add_asked_model(meter, build, request->cores.items[i]);
    meter->profiles = (struct profile **)allocate(meter->models.count * sizeof(struct profile *));
    return error;
}

static void start_models(struct meter *meter, const struct outcome *sized, bool annotates)
{
    for (size_t i = 0; i < meter->models.count; i++) {
        struct model *model = meter->models.items[i];
        meter->profiles[i] = annotates ? new_profile(meter->listing) : NULL;
        meter->rows[i].estimate = model->blank;
        model->start_case(
            model, (struct modelled_case){.estimate = &meter->rows[i].estimate,
                                          .profile = meter->profiles[i],
                                          .arguments = sized->arguments.items,
                                          .calls = sized->arguments.count / ARGUMENT_REGISTERS});
    }
}

static void end_models(const struct meter *meter)
{
    for (size_t i = 0; i < meter->models.count; i++) {
        meter->models.items[i]->end_case(meter->models.items[i]);
        meter->rows[i].instructions = meter->instructions;
        if (meter->profiles[i]) {
            meter->rows[i].annotation = annotate(meter->listing, meter->profiles[i]);
            free_profile(meter->profiles[i]);
        }
    }
}

const char *meter_case(struct meter *meter, struct row *rows, struct single_case single,
                       const struct outcome *sized, bool annotates)
{
    const struct kernel *kernel = rows->verdict.kernel;
    if (!meter->guest) {
        for (size_t i = 0; i < meter->models.count; i++)
            rows[i].estimate = (struct estimate){.core = meter->models.items[i]->blank.core,
                                                 .why_none = "the target runs without a trace"};
        return NULL;
    }
    meter->rows = rows;
    start_models(meter, sized, annotates);
    meter->instructions = 0;
    struct outcome outcome = {0};
    single.action = LC_ACTION_TRACE;
    run_case(meter->guest, kernel, &single, &outcome);
    end_models(meter);
    if (error_in(kernel, &outcome))
        return error_in(kernel, &outcome);
    if (outcome.fault.kind != LC_PASS)
        return format("%s passed its check, but failed when traced: %s", rows->name,
                      fault_text(&outcome));
    if (meter->instructions == 0)
        return format("%s: the spec never calls the kernel in this case; choose other parameters",
                      kernel->name);
    return NULL;
}

void close_meter(struct meter *meter)
{
    close_guest(meter->guest);
    EACH (model, meter->models)
        (*model)->finish(*model);
    free((void *)meter->models.items);
    free((void *)meter->profiles);
}
