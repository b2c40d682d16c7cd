#include "../check/check.h"
#include "../report/check_report.h"
#include "../report/golden_report.h"
#include "commands.h"

int check_command(const struct request *request)
{
    struct session session = plan_session(request);
    build_session(&session);
    report_orphans(find_unused_golden(&session).orphans);
    return report_verdicts(request, check_session(&session));
}
