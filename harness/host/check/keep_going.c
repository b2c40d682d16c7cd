#include "keep_going.h"

#include <string.h>

#include "../shrink/extent.h"

/* Returns the verdict's earlier fault of that kind and buffer, or NULL. */
static const struct failure **find_alike_fault(struct verdict *verdict,
                                               const struct lc_fault *fault)
{
    EACH (listed, verdict->faults) {
        const struct lc_fault *other = &(*listed)->outcome.fault;
        if (lc_signature_of(other->kind, other->subject) ==
            lc_signature_of(fault->kind, fault->subject))
            return listed;
    }
    return NULL;
}

/* For every buffer of that name, ahead of any earlier grant. */
static void grant_slack(struct checker *checker, const struct outcome *stray, uint32_t bytes)
{
    settings granted = {0};
    const strings names = buffers_at_fault(stray);
    EACH (name, names) {
        const enum lc_knob knob = slack_for(stray->fault.kind);
        PUSH(granted, knob_setting(*name, knob, LC_SET_EXACT, bytes));
        PUSH(granted,
             knob_setting(intern_bytes(*name, strcspn(*name, "[")), knob, LC_SET_EXACT, bytes));
    }
    PUSH_ALL(granted, checker->granted);
    checker->granted = granted;
}

bool get_past(struct checker *checker, struct verdict *verdict, const struct failure *failure)
{
    const struct lc_fault *fault = &failure->outcome.fault;
    const struct failure **alike = find_alike_fault(verdict, fault);
    /* A list does not say how far an access goes, so there is no need to find out byte by byte. */
    const uint32_t slack =
        checker->lists
            ? (lc_kinds[fault->kind].is_stray && !alike ? most_slack_for(&failure->outcome) : 0)
        : failure->has_extent ? (uint32_t)fault->outside.bytes
                              : 0;
    if (!alike)
        PUSH(verdict->faults, failure);
    else if (!checker->lists)
        *alike = failure;
    verdict->failure = verdict->faults.items[0];

    if (slack) {
        grant_slack(checker, &failure->outcome, slack);
        return true;
    }
    EACH (skipped, checker->skipped)
        if (skipped->kind == fault->kind && equal(skipped->subject, fault->subject))
            return false;
    PUSH(checker->skipped, *fault);
    return (!is_death(fault) || failure->outcome.left_by) && checker->skipped.count < LC_MAX_KNOWN;
}
