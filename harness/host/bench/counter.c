#include "counter.h"

#include "../result/explain.h"
#include "annotate.h"
#include "models/in_order.h"
#include "models/mca.h"

_Static_assert((int)ARGUMENT_REGISTERS == (int)LC_REGISTER_ARGUMENTS,
               "models read the guest's list");

/* The case has passed its check, and a long call takes long to log. */
enum { NO_TIMEOUT = 1000000 };

static struct model *new_model(const struct counter *counter, const struct build *build,
                               const char *core)
{
    const struct target *target = build->recipe.target;
    const size_t limit = instruction_limit(counter->listing);
    if (has_in_order_model(target, core))
        return new_in_order_model(core, limit);
    return new_mca_model(target, core, limit, format("%s.s", image_path(build->image)));
}

static const char *add_asked_model(struct counter *counter, const struct build *build,
                                   const char *core)
{
    const struct target *target = build->recipe.target;
    if (!target->core_triple)
        return format("--core needs a 'core_triple' in the description of %s", target->name);
    struct model *model = new_model(counter, build, core);
    PUSH(counter->cores, (struct core){.model = model});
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
    const struct core *core = context;
    struct estimate *estimate = &core->row->estimate;
    core->row->instructions++;
    if (core->profile)
        count_in_profile(core->profile, instruction);
    if (!estimate->why_none && !instruction)
        estimate->why_none = "the call ran code that objdump takes for data";
    if (!estimate->why_none)
        core->model->run(core->model, instruction);
}

static void on_returned(void *context)
{
    const struct core *core = context;
    if (core->profile)
        count_in_profile(core->profile, NULL);
    if (!core->row->estimate.why_none)
        core->model->end_call(core->model);
}

const char *open_counter(struct counter *counter, const struct request *request,
                         const struct build *build, unsigned vector_bits)
{
    *counter = (struct counter){.listing = listing_for(request, build)};
    if (!request->cores.count)
        PUSH(counter->cores,
             (struct core){.model = new_model(counter, build, build->recipe.target->core)});
    const char *error = NULL;
    for (size_t i = 0; i < request->cores.count && !error; i++)
        error = add_asked_model(counter, build, request->cores.items[i]);

    struct guest_options options = {.build = build_to_trace(request, build),
                                    .vector_bits = vector_bits,
                                    .timeout = NO_TIMEOUT,
                                    .is_muted = true,
                                    .listing = counter->listing};
    EACH (core, counter->cores)
        PUSH(options.observers,
             (struct observer){core, .executed = on_executed, .returned = on_returned});
    counter->guest = options.build ? open_guest(options) : NULL;
    return error;
}

const char *count_case(struct counter *counter, struct row *rows, struct single_case single,
                       const struct outcome *sized, bool annotates)
{
    if (!counter->guest) {
        for (struct row *row = rows; row < rows + counter->cores.count; row++)
            row->estimate = (struct estimate){.core = row->estimate.core,
                                              .why_none = "the target runs without a trace"};
        return NULL;
    }
    EACH (core, counter->cores) {
        core->row = &rows[core - counter->cores.items];
        core->profile = annotates ? new_profile(counter->listing) : NULL;
        core->model->start_case(
            core->model,
            (struct modelled_case){.estimate = &core->row->estimate,
                                   .profile = core->profile,
                                   .arguments = sized->arguments.items,
                                   .calls = sized->arguments.count / ARGUMENT_REGISTERS});
    }
    const struct kernel *kernel = rows->verdict.kernel;
    struct outcome outcome = {0};
    single.action = LC_ACTION_TRACE;
    run_case(counter->guest, kernel, &single, &outcome);
    EACH (core, counter->cores) {
        core->model->end_case(core->model);
        if (core->profile) {
            core->row->annotation = annotate(counter->listing, core->profile);
            free_profile(core->profile);
        }
    }

    if (error_in(kernel, &outcome))
        return error_in(kernel, &outcome);
    if (outcome.fault.kind != LC_PASS)
        return format("%s passed its check, but failed when traced: %s", rows->name,
                      fault_text(&outcome));
    if (rows->instructions == 0)
        return format("%s: the spec never calls the kernel in this case; choose other parameters",
                      kernel->name);
    return NULL;
}

void close_counter(struct counter *counter)
{
    close_guest(counter->guest);
    EACH (core, counter->cores)
        core->model->finish(core->model);
}
