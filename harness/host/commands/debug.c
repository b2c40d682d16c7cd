#include "../check/check.h"
#include "../run/debugger.h"
#include "commands.h"

/* The first case that fails, or else the one that was asked for. */
static struct verdict choose_verdict(const struct session *session)
{
    const verdict_list verdicts = check_session(session, NULL);
    EACH (verdict, verdicts)
        if (verdict->failure && verdict->failure->outcome.fault.kind != LC_GOLDEN)
            return *verdict;
    const struct request *request = session->request;
    if (verdicts.count == 0 || !(request->has_case || request->settings.count))
        die("nothing fails, so there is no case to stop in; choose one with --kernel, --target and "
            "--set");
    return verdicts.items[0];
}

static struct single_case case_of(const struct request *request, const struct verdict *verdict)
{
    const struct outcome *failed = verdict->failure ? &verdict->failure->outcome : NULL;
    return (struct single_case){.mode = LC_MODE_SIMPLEST,
                                .seed = failed ? failed->seed : request->case_seed,
                                .function = function_of(verdict),
                                .settings = failed ? settings_of(failed, true) : request->settings};
}

int debug_command(const struct request *request)
{
    const char *gdb = require_tool(find_tool("gdb-multiarch", "gdb-multiarch"));
    struct session session = plan_session(request);
    EACH (recipe, session.recipes)
        recipe->tracks_variables = true;
    build_session(&session);
    const struct verdict verdict = choose_verdict(&session);
    if (!can_trace(&verdict.build->runner))
        die("debug needs QEMU, and the target %s %s", verdict.build->recipe.target->name,
            runner_text(&verdict.build->runner));
    const struct single_case single = case_of(request, &verdict);
    note("stopping in %s on %s, with %s%s", verdict.function->name,
         build_text(verdict.build, verdict.vector_bits),
         single.settings.count ? settings_text(single.settings) : "no parameters",
         verdict.failure ? format(": %s", verdict.failure->message) : "");

    debug_case(gdb, verdict.build, verdict.vector_bits, verdict.kernel, &single);
    return EXIT_PASSED;
}
