#include "golden.h"

#include "../report/check_report.h"
#include "../report/golden_report.h"

int golden_command(const struct request *request)
{
    struct golden_run run = {0};
    const char *error = run_golden(request, &run);
    report_golden_notes(&run);
    const bool lists_changes = request->update && equal(request->format, "text");
    if (lists_changes && run.verdicts.count)
        report_golden_changes(run.verdicts);
    if (error)
        die("%s", error);
    return lists_changes && count_failures(run.verdicts) == 0
               ? EXIT_PASSED
               : report_verdicts(request, run.verdicts);
}
