#include "../check/check.h"
#include "../golden/orphans.h"
#include "../report/report.h"
#include "commands.h"

int check_command(const struct request *request)
{
    struct session session = plan_session(request);
    build_session(&session);
    const struct unused_golden unused = find_unused_golden(&session);
    EACH (orphan, unused.orphans)
        note("%s", *orphan);
    return report_verdicts(request, check_session(&session));
}
