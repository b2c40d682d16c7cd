#include "../check/check.h"
#include "../base/file.h"
#include "../check/unrun.h"
#include "../golden/orphans.h"
#include "../report/report.h"
#include "commands.h"

/* What a run leaves out fails it, unless the user has narrowed its targets. */
static void add_unrun(const struct session *session, verdict_list *verdicts)
{
    const struct unused_golden unused = find_unused_golden(session);
    if (!session->has_all_targets) {
        EACH (orphan, unused.orphans)
            note("%s", *orphan);
        const strings kernels = unrun_kernels(session);
        if (kernels.count)
            note("not run, since no variant is for these targets: %s", join(kernels, ", "));
    } else if (session->request->shard == 0) {
        PUSH_ALL(*verdicts, unrun_rows(session));
        for (size_t i = 0; i < unused.orphans.count; i++) {
            const char *path = unused.orphan_paths.items[i];
            PUSH(*verdicts, row_without_target(stem_of(path), path, NULL, unused.orphans.items[i]));
        }
    }
}

/* Why nothing was compared, or NULL. A shard is only a part of a run. */
static const char *why_nothing_was_checked(const struct request *request, verdict_list verdicts)
{
    EACH (verdict, verdicts)
        if (verdict->failure || (verdict->build && !has_gap(verdict, REASON_VACUOUS)))
            return NULL;
    if (request->shards > 1 || verdicts.count == 0)
        return NULL;
    return format("no variant was checked: %s: %s", row_name_of(verdicts.items),
                  verdicts.items->gaps.items[0].message);
}

int check_command(const struct request *request)
{
    struct session session = plan_session(request);
    build_session(&session);
    verdict_list verdicts = check_session(&session);
    add_unrun(&session, &verdicts);
    allow_gaps(&session.project, verdicts);
    const int status = report_verdicts(request, verdicts);
    fflush(stdout);
    die_on(why_nothing_was_checked(request, verdicts));
    return status;
}
