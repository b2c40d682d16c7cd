#include "findings.h"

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
    finding_list findings = {0};
    if (run_case(checker->recorder.guest, checker->kernel, &warm, outcome) != LC_PASS ||
        audit_case(checker->auditor, oracle->audited, &warm, &findings))
        return;
    EACH (finding, findings)
        if (finding->kind == oracle->kind)
            put_finding(outcome, finding, single->function);
}

static const struct failure *diagnose_finding(const struct checker *checker,
                                              const struct sweep *sweep, struct audited audited,
                                              const struct finding *finding)
{
    struct outcome outcome = {0};
    run_case(checker->recorder.guest, checker->kernel, &finding->single, &outcome);
    put_finding(&outcome, finding, audited.function);
    /* The finding's settings describe the case, and only the user's are to stay as they are. */
    EACH (draw, outcome.draws)
        draw->is_pinned = false;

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
    return !verdict->failure || (checker->request->keep_going && !has_kind(verdict->faults, kind));
}

const char *add_audit(const struct checker *checker, const struct sweep *sweep, bool has_secrets,
                      struct verdict *verdict)
{
    const struct request *request = checker->request;
    const uint32_t function = function_of(verdict);
    const struct audited audited = {checker->kernel, function, has_secrets};
    const struct single_case single = case_of_request(checker, sweep);
    finding_list findings = {0};
    const char *error = request->has_case
                            ? audit_case(checker->auditor, audited, &single, &findings)
                            : audit_sweep(checker->auditor, audited, sweep, &findings);
    EACH (finding, findings) {
        if (!is_wanted(checker, verdict, finding->kind))
            continue;
        const bool is_warning = lc_kinds[finding->kind].is_warning;
        const struct failure *failure = diagnose_finding(checker, sweep, audited, finding);
        if (is_warning)
            PUSH(verdict->warnings, failure);
        else if (request->keep_going)
            PUSH(verdict->faults, failure);
        if (!is_warning && !verdict->failure)
            verdict->failure = failure;
    }
    return error;
}
