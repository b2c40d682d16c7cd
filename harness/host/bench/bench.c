#include "bench.h"

#include "../base/parallel.h"
#include "../target/tool.h"
#include "../target/toolchain.h"
#include "cases.h"
#include "reuse.h"

struct work {
    const struct session *session;
    task_list *tasks; /* for each build */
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
    return bench_build(work->session->request, work->session->builds.items[job], work->tasks[job]);
}

static void add_tools(struct bench_results *results, const struct session *session)
{
    EACH (recipe, session->recipes) {
        const struct tool compiler = find_compiler(recipe->target, recipe->compiler);
        if (!version_used(results, compiler.name))
            PUSH(results->tools, (struct tool_used){compiler.name, tool_version(compiler.path)});
    }
}

const char *bench_session(const struct session *session, struct bench_results *results)
{
    const struct request *request = session->request;
    const size_t builds = session->builds.count;
    struct work work = {session, allocate(builds * sizeof *work.tasks)};
    read_link_graphs(session);
    add_tools(results, session);

    struct result_store *store = open_store(session->build_directory);
    for (size_t i = 0; i < builds; i++)
        work.tasks[i] = plan_tasks(request, session->builds.items[i], store);
    /* Jobs that run together would disturb each other's times. */
    const char *error =
        run_jobs("measuring", builds, request->measure ? 1 : request->jobs, bench_one, &work);
    if (error)
        return error;

    struct usage usage = {0};
    for (size_t i = 0; i < builds; i++) {
        keep_figures(store, work.tasks[i]);
        EACH (task, work.tasks[i]) {
            add_usage(&usage, task->usage);
            PUSH_ALL(results->rows, task->rows);
        }
    }
    save_store(store);
    arrange_rows(results->rows);
    bool has_failed = false;
    EACH (row, results->rows)
        has_failed |= row->verdict.failure != NULL;
    const char *unused = find_unused_setting(request->settings, usage);
    return unused && !has_failed ? format("--set: %s", unused) : NULL;
}
