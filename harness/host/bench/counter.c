#include "counter.h"

#include "../result/explain.h"
#include "annotate.h"

_Static_assert((int)MODELLED_ARGUMENTS == (int)LC_REGISTER_ARGUMENTS,
               "models read the guest's list");

/* The case has passed its check, and a long call takes long to log. */
enum { NO_TIMEOUT = 1000000 };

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

static void on_executed(void *context, const struct instruction *instruction)
{
    const struct counted_core *core = context;
    struct estimate *estimate = &core->row->estimate;
    core->row->instructions++;
    if (core->profile)
        count_in_profile(core->profile, instruction);
    if (!estimate->why_none && !instruction)
        estimate->why_none = "the call ran code that objdump takes for data";
    if (!estimate->why_none)
        model_instruction(core->model, instruction);
}

static void on_returned(void *context)
{
    const struct counted_core *core = context;
    if (core->profile)
        count_in_profile(core->profile, NULL);
    if (core->model)
        model_return(core->model);
}

static void add_core(struct counter *counter, const struct target *target, const char *name,
                     unsigned vector_bits)
{
    const struct core *core = find_core(target, name);
    PUSH(counter->cores,
         (struct counted_core){.blank = blank_estimate(target, name),
                               .model = core ? new_model(core, vector_bits, counter->listing,
                                                         instruction_limit(counter->listing))
                                             : NULL});
}

void open_counter(struct counter *counter, const struct request *request, const struct build *build,
                  unsigned vector_bits)
{
    const struct target *target = build->recipe.target;
    *counter = (struct counter){.listing = build->listing};
    if (!request->cores.count)
        add_core(counter, target, target->core, vector_bits);
    EACH (name, request->cores)
        add_core(counter, target, *name, vector_bits);

    struct guest_options options = {.build = build_to_trace(request, build),
                                    .vector_bits = vector_bits,
                                    .timeout = NO_TIMEOUT,
                                    .is_muted = true,
                                    .listing = counter->listing};
    EACH (core, counter->cores)
        PUSH(options.observers,
             (struct observer){core, .executed = on_executed, .returned = on_returned});
    counter->guest = options.build ? open_guest(options) : NULL;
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
        if (core->model)
            start_modelling(core->model, (struct modelled_case){.estimate = &core->row->estimate,
                                                                .profile = core->profile,
                                                                .arguments = sized->arguments.items,
                                                                .calls = sized->arguments.count /
                                                                         MODELLED_ARGUMENTS});
    }
    const struct kernel *kernel = rows->verdict.kernel;
    struct outcome outcome = {0};
    single.action = LC_ACTION_TRACE;
    run_case(counter->guest, kernel, &single, &outcome);
    EACH (core, counter->cores) {
        if (core->model)
            end_modelling(core->model);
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
        if (core->model)
            free_model(core->model);
}
