#include "report.h"

int report_verdicts(const struct request *request, verdict_list verdicts)
{
    if (equal(request->format, "json"))
        report_verdicts_json(verdicts, request->seed);
    else if (equal(request->format, "junit"))
        report_verdicts_junit(verdicts);
    else
        report_verdicts_text(verdicts);
    return count_failures(verdicts) ? EXIT_FAILED : EXIT_PASSED;
}
