#include "verdict.h"

uint32_t function_of(const struct verdict *verdict)
{
    return (uint32_t)(verdict->function - verdict->kernel->functions.items);
}

size_t count_failures(verdict_list verdicts)
{
    size_t failures = 0;
    EACH (verdict, verdicts)
        failures += verdict->failure != NULL;
    return failures;
}

bool has_kind(failure_list failures, enum lc_kind kind)
{
    EACH (failure, failures)
        if ((*failure)->outcome.fault.kind == kind)
            return true;
    return false;
}
