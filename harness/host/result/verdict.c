#include "verdict.h"

uint32_t function_of(const struct verdict *verdict)
{
    return (uint32_t)(verdict->function - verdict->kernel->functions.items);
}

void settle(struct verdict *verdict, enum check check)
{
    verdict->settled |= 1U << check;
}

void leave_unchecked(struct verdict *verdict, enum check check, enum reason reason,
                     const char *message)
{
    settle(verdict, check);
    PUSH(verdict->gaps, (struct gap){reason, message, false});
}

enum status status_of(const struct verdict *verdict)
{
    if (verdict->failure)
        return STATUS_FAIL;
    if (verdict->gaps.count)
        return STATUS_UNCHECKED;
    if (verdict->known.count)
        return STATUS_KNOWN;
    return verdict->settled == ALL_CHECKS ? STATUS_PASS : STATUS_UNCHECKED;
}

size_t count_status(verdict_list verdicts, enum status status)
{
    size_t count = 0;
    EACH (verdict, verdicts)
        count += status_of(verdict) == status;
    return count;
}

struct gap gap_of(const struct verdict *verdict)
{
    EACH (gap, verdict->gaps)
        if (!gap->is_allowed)
            return *gap;
    if ((verdict->settled == ALL_CHECKS || verdict->known.count) && verdict->gaps.count)
        return verdict->gaps.items[0];
    return (struct gap){
        REASON_INCOMPLETE,
        "one of its checks never ran; that is a bug in lanecheck, so please report it", false};
}

bool has_gap(const struct verdict *verdict, enum reason reason)
{
    EACH (gap, verdict->gaps)
        if (gap->reason == reason)
            return true;
    return false;
}

bool fails_run(const struct verdict *verdict)
{
    return verdict->failure ||
           (status_of(verdict) == STATUS_UNCHECKED && !gap_of(verdict).is_allowed);
}

bool has_kind(failure_list failures, enum lc_kind kind)
{
    EACH (failure, failures)
        if ((*failure)->outcome.fault.kind == kind)
            return true;
    return false;
}

double percent_run(const struct coverage *coverage)
{
    return 100.0 * (double)coverage->executed / (double)coverage->instructions;
}

failure_list faults_of(const struct verdict *verdict)
{
    failure_list faults = COPY_OF(verdict->faults);
    if (verdict->failure && faults.count == 0)
        PUSH(faults, verdict->failure);
    return faults;
}
