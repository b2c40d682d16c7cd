#include "audited.h"

/* The audit as a judge, of one kind of finding. */
struct audit_judge {
    const struct examination *examination;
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

static void judge_by_audit(void *context, const struct single_case *single, struct outcome *outcome)
{
    const struct audit_judge *judge = context;
    const struct examination *examination = judge->examination;
    struct single_case warm = *single;
    warm.is_afresh = false;
    finding_list findings = {0};
    if (run_case(examination->guest, examination->kernel, &warm, outcome) != LC_PASS ||
        audit_case(examination->auditor, judge->audited, &warm, &findings))
        return;
    EACH (finding, findings)
        if (finding->kind == judge->kind)
            put_finding(outcome, finding, single->function);
}

static const struct failure *investigate_finding(const struct examination *examination,
                                                 const struct sweep *sweep, struct audited audited,
                                                 const struct finding *finding)
{
    struct outcome outcome = {0};
    run_case(examination->guest, examination->kernel, &finding->single, &outcome);
    put_finding(&outcome, finding, audited.function);
    /* The finding's settings describe the case, and only the user's are to stay as they are. */
    EACH (draw, outcome.draws)
        draw->is_pinned = false;

    struct audit_judge judge = {examination, audited, finding->kind};
    struct investigation investigation = investigation_of(examination, sweep);
    investigation.judge = (struct judge){
        .run_case = judge_by_audit, .context = &judge, .timeout = examination->guest->timeout};
    return investigate(&investigation, &outcome);
}

const char *add_audit(const struct examination *examination, const struct sweep *sweep,
                      bool has_secrets, struct verdict *verdict)
{
    const struct request *request = examination->request;
    const uint32_t function = (uint32_t)(verdict->function - verdict->kernel->functions.items);
    const struct audited audited = {examination->kernel, function, has_secrets};
    const struct single_case single = case_of_request(examination, sweep);
    finding_list findings = {0};
    const char *error = request->has_case
                            ? audit_case(examination->auditor, audited, &single, &findings)
                            : audit_sweep(examination->auditor, audited, sweep, &findings);
    EACH (finding, findings) {
        const bool is_warning = lc_kinds[finding->kind].is_warning;
        if (is_warning ? !(examination->warnings >> finding->kind & 1) ||
                             has_kind(verdict->warnings, finding->kind)
                       : verdict->failure &&
                             (!request->keep_going || has_kind(verdict->faults, finding->kind)))
            continue;
        const struct failure *failure = investigate_finding(examination, sweep, audited, finding);
        if (is_warning)
            PUSH(verdict->warnings, failure);
        else if (request->keep_going)
            PUSH(verdict->faults, failure);
        if (!is_warning && !verdict->failure)
            verdict->failure = failure;
    }
    return error;
}
