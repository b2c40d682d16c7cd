#include "checker.h"

struct checker open_checker(const struct request *request, const struct build *build,
                            unsigned vector_bits)
{
    return (struct checker){.request = request,
                            .recorder.options = {.build = build,
                                                 .vector_bits = vector_bits,
                                                 .timeout = request->timeout},
                            .auditor = new_auditor(build, vector_bits, request->timeout)};
}

void close_checker(struct checker *checker)
{
    close_recorder(&checker->recorder);
    free_auditor(checker->auditor);
}

struct sweep sweep_of(const struct checker *checker, uint32_t functions)
{
    const struct request *request = checker->request;
    settings all = COPY_OF(checker->granted);
    PUSH_ALL(all, request->settings);
    return (struct sweep){.seed = request->seed,
                          .cases = request->cases,
                          .functions = functions,
                          .settings = all,
                          .known = checker->skipped,
                          .hints = checker->hints,
                          .warnings = checker->warnings};
}

struct single_case case_of_request(const struct checker *checker, const struct sweep *sweep)
{
    return (struct single_case){.mode = LC_MODE_SIMPLEST,
                                .seed = checker->request->case_seed,
                                .function = first_function(sweep->functions),
                                .settings = sweep->settings,
                                .warnings = sweep->warnings,
                                .known = sweep->known};
}

/* A single case ends at its first warning, so it is run again without that one. */
static void run_single_case(const struct checker *checker, const struct sweep *sweep,
                            struct outcome *outcome)
{
    struct single_case single = case_of_request(checker, sweep);
    outcome_list warnings = {0};
    while (
        lc_kinds[run_case(checker->recorder.guest, checker->kernel, &single, outcome)].is_warning) {
        PUSH(warnings, copy_of_case(outcome));
        single.warnings &= ~((lc_kind_set)1 << outcome->fault.kind);
    }
    outcome->warnings = warnings;
    outcome->count = 1;
}

/* Code may assume the default floating-point mode, and hang or assert in another. That is no fault,
 * so the sweep is then run again in the default mode alone. */
static void run_whole_sweep(const struct checker *checker, struct sweep sweep,
                            struct outcome *outcome)
{
    run_sweep(checker->recorder.guest, checker->kernel, &sweep, outcome);
    if (!is_death(&outcome->fault) || !knob_value(outcome, LC_CASE_OWNER, LC_KNOB_FP_MODE))
        return;
    const settings given = sweep.settings;
    sweep.settings = (settings){0};
    PUSH_ALL(sweep.settings, given);
    PUSH(sweep.settings, knob_setting(LC_CASE_OWNER, LC_KNOB_FP_MODE, LC_SET_NEAREST, 0));
    run_sweep(checker->recorder.guest, checker->kernel, &sweep, outcome);
}

enum lc_kind run_cases(const struct checker *checker, const struct sweep *sweep,
                       struct outcome *outcome)
{
    if (checker->request->has_case)
        run_single_case(checker, sweep, outcome);
    else
        run_whole_sweep(checker, *sweep, outcome);
    return outcome->fault.kind;
}

const struct failure *diagnose(const struct checker *checker, const struct sweep *sweep,
                               const struct oracle *oracle, const struct outcome *outcome)
{
    struct guest *guest = checker->recorder.guest;
    /* Nobody reads the smallest case of a known fault, and shrinking takes most of the time. A
     * variant's first new one is shrunk even so, to see whether another is to blame. */
    const bool is_further = checker->granted.count || checker->skipped.count;
    if ((checker->request->save_known && is_further) ||
        is_listed(checker->lists, build_of(guest), checker->kernel, &outcome->fault)) {
        stop_guest(guest);
        return describe_failure(checker->request, guest, checker->kernel, outcome);
    }
    const struct failure *failure =
        diagnose_failure(checker->request, guest, checker->kernel, sweep, oracle, outcome);
    /* A list is matched against the fault as the sweep finds it, so that is the one to report. */
    const struct lc_fault *found = &outcome->fault, *shrunk = &failure->outcome.fault;
    return checker->lists && lc_signature_of(found->kind, found->subject) !=
                                 lc_signature_of(shrunk->kind, shrunk->subject)
               ? describe_failure(checker->request, guest, checker->kernel, outcome)
               : failure;
}

bool keeps_going(const struct checker *checker)
{
    return checker->request->keep_going || checker->lists;
}

struct verdict *add_verdict(struct checker *checker, uint32_t function, uint64_t cases)
{
    PUSH(checker->verdicts,
         (struct verdict){.build = checker->recorder.options.build,
                          .vector_bits = checker->recorder.options.vector_bits,
                          .kernel = checker->kernel,
                          .function = &checker->kernel->functions.items[function],
                          .cases = cases});
    return &checker->verdicts.items[checker->verdicts.count - 1];
}
