#include "findings.h"

#include "../result/explain.h"

/* The audit as an oracle, for one kind of finding. */
struct audit_oracle {
    const struct checker *checker;
    struct audited audited;
    enum lc_kind kind;
};

static void put_finding(struct outcome *outcome, const struct finding *finding, uint32_t function)
{
    outcome->message = finding->message;
    outcome->fault = (struct lc_fault){.kind = finding->kind,
                                       .cause = LC_AUDITED,
                                       .function = function,
                                       .in_call = true,
                                       .pc = finding->pc};
}

static void ask_audit(void *context, const struct single_case *single, struct outcome *outcome)
{
    const struct audit_oracle *oracle = context;
    const struct checker *checker = oracle->checker;
    struct single_case warm = *single;
    warm.is_afresh = false;
    if (run_case(checker->recorder.guest, checker->kernel, &warm, outcome) != LC_PASS)
        return;
    const finding_list findings = audit_case(checker->auditor, oracle->audited, &warm).findings;
    EACH (finding, findings)
        if (finding->kind == oracle->kind)
            put_finding(outcome, finding, single->function);
}

/* The audit's settings describe the case, and only the user's are to stay as they are. */
static void unpin(struct outcome *outcome)
{
    EACH (draw, outcome->draws)
        draw->is_pinned = false;
}

static const struct failure *diagnose_finding(const struct checker *checker,
                                              const struct sweep *sweep, struct audited audited,
                                              const struct finding *finding)
{
    struct outcome outcome = {0};
    run_case(checker->recorder.guest, checker->kernel, &finding->single, &outcome);
    put_finding(&outcome, finding, audited.function);
    unpin(&outcome);
    struct audit_oracle context = {checker, audited, finding->kind};
    const struct oracle oracle = {.run_case = ask_audit,
                                  .context = &context,
                                  .timeout = options_of(checker->recorder.guest)->timeout};
    return diagnose(checker, sweep, &oracle, &outcome);
}

static bool is_wanted(const struct checker *checker, const struct verdict *verdict,
                      enum lc_kind kind)
{
    if (lc_kinds[kind].is_warning)
        return (checker->warnings >> kind & 1) && !has_kind(verdict->warnings, kind);
    return !verdict->failure || (keeps_going(checker) && !has_kind(verdict->faults, kind));
}

void add_failure(const struct checker *checker, struct verdict *verdict,
                 const struct failure *failure)
{
    if (lc_kinds[failure->outcome.fault.kind].is_warning) {
        PUSH(verdict->warnings, failure);
        return;
    }
    if (keeps_going(checker)) {
        verdict->faults = faults_of(verdict);
        PUSH(verdict->faults, failure);
    }
    verdict->failure = verdict->failure ? verdict->failure : failure;
}

/* Runs the case as the sweep would have. False if it passes there. */
static bool confirm_fault(const struct checker *checker, const struct sweep *sweep,
                          const struct single_case *single, struct verdict *verdict)
{
    struct outcome outcome = {0};
    run_case(checker->recorder.guest, checker->kernel, single, &outcome);
    if (!has_fault_in(&outcome, single->function))
        return false;
    unpin(&outcome);
    if (is_wanted(checker, verdict, outcome.fault.kind))
        add_failure(checker, verdict, diagnose(checker, sweep, NULL, &outcome));
    return true;
}

const char *add_audit(const struct checker *checker, const struct sweep *sweep, bool has_secrets,
                      struct verdict *verdict)
{
    const struct audited audited = {checker->kernel, function_of(verdict), has_secrets};
    const struct single_case single = case_of_request(checker, sweep);
    struct audit_result result = checker->request->has_case
                                     ? audit_case(checker->auditor, audited, &single)
                                     : audit_sweep(checker->auditor, audited, sweep);
    EACH (finding, result.findings)
        if (is_wanted(checker, verdict, finding->kind))
            add_failure(checker, verdict, diagnose_finding(checker, sweep, audited, finding));
    if (result.faulting_case && !confirm_fault(checker, sweep, result.faulting_case, verdict))
        result.gap = format("a call faulted under the trace, but not without it; see what is "
                            "special about --set %s",
                            settings_text(result.faulting_case->settings));
    if (result.gap)
        leave_unchecked(verdict, CHECK_AUDIT, REASON_INCOMPLETE, result.gap);
    else if (!result.error)
        settle(verdict, CHECK_AUDIT);
    return result.error;
}
