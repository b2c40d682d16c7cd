#include "../check/check.h"
#include "../report/report.h"
#include "commands.h"

int mutate_command(const struct request *request)
{
    struct session session = plan_session(request);
    build_session(&session);
    score_list scores = {0};
    die_on(mutate_session(&session, &scores));
    verdict_list verdicts = {0}; /* these share their gaps with the scores */
    EACH (score, scores)
        PUSH(verdicts, score->verdict);
    allow_gaps(&session.project, verdicts);

    if (equal(request->format, "json"))
        report_scores_json(scores, request->seed);
    else
        report_scores_text(scores);
    EACH (verdict, verdicts)
        if (fails_run(verdict))
            return EXIT_FAILED;
    return EXIT_PASSED;
}
