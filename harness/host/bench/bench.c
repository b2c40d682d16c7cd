#include "bench.h"

#include "../base/parallel.h"
#include "../target/tool.h"
#include "measure.h"
#include "models/mca.h"
#include "models/memo.h"

struct work {
    const struct session *session;
    struct measurements *measurements; /* for each build */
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

static void measure_builds(struct queue *queue, void *context)
{
    const struct work *work = context;
    const struct session *session = work->session;
    for (size_t i; take_job(queue, &i);)
        report_error(queue, measure_build(session->request, session->builds.items[i],
                                          &work->measurements[i]));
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
    struct work work = {session, allocate(session->builds.count * sizeof(struct measurements))};
    load_memo(session->build_directory);
    /* Jobs that run together would disturb each other's times. */
    const char *error = run_workers("measuring", session->builds.count,
                                    request->measure ? 1 : request->jobs, measure_builds, &work);
    save_memo();
    if (error)
        return error;

    struct usage usage = {0};
    bool has_failed = false;
    for (size_t i = 0; i < session->builds.count; i++) {
        add_usage(&usage, work.measurements[i].usage);
        EACH (row, work.measurements[i].rows) {
            has_failed |= row->verdict.failure != NULL;
            PUSH(results->rows, *row);
        }
    }
    arrange_rows(results->rows);
    add_tools(results, session);
    const char *unused = find_unused_setting(request->settings, usage);
    return unused && !has_failed ? format("--set: %s", unused) : NULL;
}
