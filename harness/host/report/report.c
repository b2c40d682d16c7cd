#include "report.h"

int report_verdicts(const struct request *request, verdict_list verdicts, strings gone)
{
    if (equal(request->format, "json"))
        report_verdicts_json(verdicts, gone, request->seed);
    else if (equal(request->format, "junit"))
        report_verdicts_junit(verdicts, gone);
    else if (equal(request->format, "markdown"))
        report_verdicts_markdown(verdicts, gone);
    else
        report_verdicts_text(verdicts, gone);
    EACH (verdict, verdicts)
        if (fails_run(verdict))
            return EXIT_FAILED;
    return gone.count ? EXIT_FAILED : EXIT_PASSED;
}
