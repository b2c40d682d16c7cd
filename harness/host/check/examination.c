#include "examination.h"

struct sweep sweep_of(const struct examination *examination, uint32_t functions)
{
    const struct request *request = examination->request;
    return (struct sweep){.seed = request->seed,
                          .cases = request->cases,
                          .functions = functions,
                          .settings = request->settings,
                          .hints = examination->hints,
                          .warnings = examination->warnings};
}

struct single_case case_of_request(const struct examination *examination, const struct sweep *sweep)
{
    return (struct single_case){.mode = LC_MODE_SIMPLEST,
                                .seed = examination->request->case_seed,
                                .function = (uint32_t)__builtin_ctz(sweep->functions),
                                .settings = sweep->settings,
                                .warnings = sweep->warnings,
                                .known = sweep->known};
}

/* A single case ends at its first warning, so it is run again without that one. */
static void run_single_case(const struct examination *examination, const struct sweep *sweep,
                            struct outcome *outcome)
{
    struct single_case single = case_of_request(examination, sweep);
    outcome_list warnings = {0};
    while (
        lc_kinds[run_case(examination->guest, examination->kernel, &single, outcome)].is_warning) {
        PUSH(warnings, copy_of_case(outcome));
        single.warnings &= ~((lc_kind_set)1 << outcome->fault.kind);
    }
    outcome->warnings = warnings;
    outcome->count = 1;
}

/* Code may rely on the default floating-point mode so far as to hang or assert in another. */
static void run_whole_sweep(const struct examination *examination, struct sweep sweep,
                            struct outcome *outcome)
{
    run_sweep(examination->guest, examination->kernel, &sweep, outcome);
    if (!is_death(&outcome->fault) || !knob_value(outcome, LC_CASE_OWNER, LC_KNOB_FP_MODE))
        return;
    const settings given = sweep.settings;
    sweep.settings = (settings){0};
    EACH (setting, given)
        PUSH(sweep.settings, *setting);
    PUSH(sweep.settings, knob_setting(LC_CASE_OWNER, LC_KNOB_FP_MODE, LC_SET_NEAREST, 0));
    run_sweep(examination->guest, examination->kernel, &sweep, outcome);
}

enum lc_kind run_cases(const struct examination *examination, const struct sweep *sweep,
                       struct outcome *outcome)
{
    if (examination->request->has_case)
        run_single_case(examination, sweep, outcome);
    else
        run_whole_sweep(examination, *sweep, outcome);
    return outcome->fault.kind;
}

struct investigation investigation_of(const struct examination *examination,
                                      const struct sweep *sweep)
{
    return (struct investigation){.request = examination->request,
                                  .guest = examination->guest,
                                  .kernel = examination->kernel,
                                  .sweep = examination->request->has_case ? NULL : sweep,
                                  .known = sweep->known};
}

struct verdict *add_verdict(struct examination *examination, uint32_t function, uint64_t cases)
{
    PUSH(examination->verdicts,
         (struct verdict){.build = examination->guest->build,
                          .vector_bits = examination->guest->vector_bits,
                          .kernel = examination->kernel,
                          .function = &examination->kernel->functions.items[function],
                          .cases = cases});
    return &examination->verdicts.items[examination->verdicts.count - 1];
}
