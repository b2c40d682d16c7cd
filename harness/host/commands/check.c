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

/* Other cases than the usual ones may well miss a rare fault, so those get the last word. */
static void look_again(const struct session *session, struct known_lists *lists,
                       verdict_list verdicts)
{
    struct request request = *session->request;
    if (request.seed == DEFAULT_SEED && !request.cases)
        return;
    request.kernels = kernels_in_doubt(lists, verdicts);
    request.seed = DEFAULT_SEED;
    request.cases = request.shard = 0;
    request.shards = 1;
    struct session usual = *session;
    usual.request = &request;
    if (request.kernels.count)
        accept_known(lists, check_session(&usual, lists));
}

int check_command(const struct request *request)
{
    struct session session = plan_session(request);
    struct known_lists *lists = load_known(&session);
    build_session(&session);
    verdict_list verdicts = check_session(&session, lists);
    strings gone = {0};
    if (lists) {
        accept_known(lists, verdicts);
        look_again(&session, lists, verdicts);
        if (request->save_known)
            save_known(lists, verdicts);
        else
            gone = gone_faults(lists, verdicts);
    }
    add_unrun(&session, &verdicts);
    allow_gaps(&session.project, verdicts);
    const int status = report_verdicts(request, verdicts, gone);
    fflush(stdout);
    die_on(why_nothing_was_checked(request, verdicts));
    if (request->save_known && status != EXIT_PASSED)
        note("the list takes only faults; a run still fails on the unchecked rows above");
    return request->save_known ? EXIT_PASSED : status;
}
