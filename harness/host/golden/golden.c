#include "golden.h"

#include "../base/table.h"
#include "../target/tool.h"

/* A session for `first`, and then for the targets that were asked for. */
static struct session plan_from(const struct request *request, const char *first)
{
    struct request *widened = allocate(sizeof *widened);
    *widened = *request;
    widened->targets = (strings){0};
    PUSH(widened->targets, first);
    PUSH_ALL(widened->targets, request->targets);
    return plan_session(widened);
}

/* The cross targets that `check` might use, as far as their compilers are installed. */
static target_list stand_ins(const struct request *request)
{
    const struct session session = plan_session(request);
    target_list candidates = {0}, able = {0};
    EACH (recipe, session.recipes)
        PUSH(candidates, recipe->target);
    const target_list optional = optional_targets();
    PUSH_ALL(candidates, optional);
    struct table seen = {0};
    EACH (target, candidates)
        if (!is_native(*target) && add_key(&seen, (*target)->name) &&
            find_compiler(*target, "gcc").path)
            PUSH(able, *target);
    return able;
}

/* The host writes the files, and verifies them unless other targets are named. Where it cannot
 * build the references, the first cross target that builds them takes its place. */
static struct session build_references(const struct request *request, struct golden_run *run)
{
    const bool needs_host = request->update || !request->targets.count;
    struct session session = needs_host ? plan_from(request, "host") : plan_session(request);
    if (!needs_host) {
        build_session(&session);
        return session;
    }
    const char *host_error = try_build_session(&session);
    if (!host_error)
        return session;

    const target_list targets =
        contains(request->targets, "host") ? (target_list){0} : stand_ins(request);
    const size_t tries = request->targets.count && targets.count ? 1 : targets.count;
    bool is_built = false;
    for (size_t i = 0; i < tries && !is_built; i++) {
        session = plan_from(request, targets.items[i]->argument);
        is_built = !try_build_session(&session);
    }
    if (!is_built) {
        /* None can, so the first is built again, to show its tools' messages. */
        session = plan_from(request, targets.count ? targets.items[0]->argument : "host");
        build_session(&session);
    }
    PUSH(run->notes, format("%s stands in for the host, where %s",
                            session.recipes.items[0].target->name, host_error));
    return session;
}

static const char *visit_kernel(const struct request *request, struct guest *guest,
                                const struct kernel *kernel, bool writes, struct golden_run *run)
{
    struct verdict verdict = {.build = build_of(guest),
                              .kernel = kernel,
                              .function = kernel->functions.items,
                              .settled = ALL_CHECKS & ~(1U << CHECK_GOLDEN)};
    const struct golden_file *file = writes ? NULL : load_golden(kernel);
    const char *error = NULL;
    if (writes) {
        error = update_golden(request, guest, &verdict, &run->notes);
    } else if (file) {
        verdict.cases = file->cases.count;
        error = verify_golden(request, guest, kernel, file, &verdict.failure);
    }
    if (writes || file) {
        verdict.golden = verdict.failure ? GOLDEN_FAILED : GOLDEN_PASSED;
        settle(&verdict, CHECK_GOLDEN);
    } else {
        leave_unchecked(&verdict, CHECK_GOLDEN, REASON_VACUOUS,
                        "it has no golden file; 'lanecheck golden --update' writes one");
        verdict.gaps.items[0].is_allowed = true; /* golden files are optional */
    }
    if (!error)
        PUSH(run->verdicts, verdict);
    return error;
}

/* The first build that has a kernel writes its file, and the others verify it. */
static const char *visit_builds(const struct request *request, const struct session *session,
                                struct golden_run *run)
{
    struct table written = {0};
    const char *error = NULL;
    EACH (build, session->builds) {
        struct guest *guest =
            open_guest((struct guest_options){.build = *build, .timeout = request->timeout});
        EACH (kernel, (*build)->kernels)
            if (!error && is_kernel_selected(request, kernel))
                error =
                    visit_kernel(request, guest, kernel,
                                 request->update && add_key(&written, golden_path(kernel)), run);
        close_guest(guest);
    }
    return error;
}

const char *run_golden(const struct request *request, struct golden_run *run)
{
    const struct session session = build_references(request, run);
    const char *error = visit_builds(request, &session, run);
    const struct unused_golden unused = find_unused_golden(&session);
    PUSH_ALL(run->notes, unused.elsewhere);
    PUSH_ALL(run->notes, unused.orphans);
    if (error || !unused.orphans.count)
        return error;
    EACH (verdict, run->verdicts)
        if (verdict->golden != GOLDEN_ABSENT)
            return NULL;
    return "nothing was verified, since no golden file belongs to a kernel";
}
