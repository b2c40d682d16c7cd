#include "bench.h"

#include "../base/parallel.h"
#include "../target/tool.h"
#include "cases.h"
#include "models/mca.h"
#include "models/memo.h"

struct work {
    const struct session *session;
    row_list *rows; /* these two are for each build */
    struct usage *usages;
};

void add_auto_recipes(struct session *session)
{
    const recipe_list plain = session->recipes;
    session->recipes = (recipe_list){0};
    EACH (recipe, plain) {
        PUSH(session->recipes, *recipe);
        recipe->vectorises_references = true;
        if (matches(session->request->variants, AUTO_ROW))
            PUSH(session->recipes, *recipe);
    }
}

static const char *bench_one(void *context, size_t job)
{
    const struct work *work = context;
    return bench_build(work->session->request, work->session->builds.items[job], &work->rows[job],
                       &work->usages[job]);
}

static void add_tools(struct bench_results *results, const struct session *session)
{
    EACH (recipe, session->recipes) {
        const struct tool compiler = find_compiler(recipe->target, recipe->compiler);
        if (!version_used(results, compiler.name))
            PUSH(results->tools, (struct tool_used){compiler.name, tool_version(compiler.path)});
    }
    if (find_mca())
        PUSH(results->tools, (struct tool_used){"llvm-mca", tool_version(find_mca())});
}

const char *bench_session(const struct session *session, struct bench_results *results)
{
    const struct request *request = session->request;
    const size_t builds = session->builds.count;
    struct work work = {session, allocate(builds * sizeof *work.rows),
                        allocate(builds * sizeof *work.usages)};
    load_memo(session->build_directory);
    /* Jobs that run together would disturb each other's times. */
    const char *error =
        run_jobs("measuring", builds, request->measure ? 1 : request->jobs, bench_one, &work);
    save_memo();
    if (error)
        return error;

    struct usage usage = {0};
    bool has_failed = false;
    for (size_t i = 0; i < builds; i++) {
        add_usage(&usage, work.usages[i]);
        EACH (row, work.rows[i]) {
            has_failed |= row->verdict.failure != NULL;
            PUSH(results->rows, *row);
        }
    }
    arrange_rows(results->rows);
    add_tools(results, session);
    const char *unused = find_unused_setting(request->settings, usage);
    return unused && !has_failed ? format("--set: %s", unused) : NULL;
}
