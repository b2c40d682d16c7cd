#include "../report/report.h"
#include "commands.h"

int mutate_command(const struct request *request)
{
    struct session session = plan_session(request);
    build_session(&session);
    score_list scores = {0};
    die_on(mutate_session(&session, &scores));

    if (equal(request->format, "json"))
        report_scores_json(scores, request->seed);
    else
        report_scores_text(scores);
    EACH (score, scores)
        if (score->verdict.failure)
            return EXIT_FAILED;
    return EXIT_PASSED;
}
