#include "report.h"

int report_verdicts(const struct request *request, verdict_list verdicts)
{
    if (equal(request->format, "json"))
        report_verdicts_json(verdicts, request->seed);
    else if (equal(request->format, "junit"))
        report_verdicts_junit(verdicts);
    else
        report_verdicts_text(verdicts);
    EACH (verdict, verdicts)
        if (fails_run(verdict))
            return EXIT_FAILED;
    return EXIT_PASSED;
}
