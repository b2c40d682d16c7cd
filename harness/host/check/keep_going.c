#include "keep_going.h"

#include <string.h>

#include "../result/explain.h"
#include "../shrink/extent.h"

/* Each byte that an access goes further may take a sweep. */
enum { MAX_SWEEPS = 200 };

static void list_fault(struct verdict *verdict, const struct failure *failure)
{
    const struct lc_fault *fault = &failure->outcome.fault;
    EACH (listed, verdict->faults) {
        const struct lc_fault *other = &(*listed)->outcome.fault;
        if (lc_signature_of(other->kind, other->subject) ==
            lc_signature_of(fault->kind, fault->subject)) {
            *listed = failure;
            return;
        }
    }
    PUSH(verdict->faults, failure);
}

/* For every buffer of that name, ahead of any earlier grant. */
static void grant_slack(struct sweep *sweep, const struct outcome *stray)
{
    settings granted = {0};
    const strings names = buffers_at_fault(stray);
    EACH (name, names) {
        const enum lc_knob knob = slack_for(stray->fault.kind);
        const uint32_t bytes = (uint32_t)stray->fault.outside.bytes;
        PUSH(granted, knob_setting(*name, knob, LC_SET_EXACT, bytes));
        PUSH(granted,
             knob_setting(intern_bytes(*name, strcspn(*name, "[")), knob, LC_SET_EXACT, bytes));
    }
    PUSH_ALL(granted, sweep->settings);
    sweep->settings = granted;
}

/* False if the guest cannot live through it. */
static bool get_past(struct sweep *sweep, const struct failure *failure)
{
    const struct lc_fault *fault = &failure->outcome.fault;
    if (failure->has_extent)
        grant_slack(sweep, &failure->outcome);
    else
        PUSH(sweep->known, *fault);
    return !is_death(fault) && sweep->known.count < LC_MAX_KNOWN;
}

void find_further_faults(const struct checker *checker, struct verdict *verdict)
{
    const uint32_t function = verdict->failure->outcome.fault.function;
    struct sweep sweep = sweep_of(checker, 1U << function);
    sweep.warnings = 0;
    const struct failure *latest = verdict->failure;
    list_fault(verdict, latest);
    for (int i = 0; i < MAX_SWEEPS && get_past(&sweep, latest); i++) {
        struct outcome outcome = {0};
        run_cases(checker, &sweep, &outcome);
        if (!has_fault_in(&outcome, function))
            break;
        latest = diagnose(checker, &sweep, NULL, &outcome);
        list_fault(verdict, latest);
    }
    verdict->failure = verdict->faults.items[0];
    stop_guest(checker->recorder.guest);
}
