#include "idle.h"

#include <stdlib.h>

#include "../base/parallel.h"
#include "../build/idle.h"
#include "../result/explain.h"
#include "findings.h"
#include "kernel.h"

enum { TASKS_IN_BATCH = 12 };

/* One variant at one length. */
struct task {
    const struct job *job;
    struct verdict *verdict;
    size_t recipe;
    struct key key; /* in the build with junk */
    bool is_repeatable, has_passed;
};

struct idle_work {
    const struct request *request;
    const struct known_lists *lists;
    LIST(struct task) tasks;
    LIST(size_t) batches; /* where each starts, and where the last ends */
};

static bool uses_source_in(const struct job *job, const struct table *sources)
{
    EACH (node, job->key.footprint.nodes) {
        const struct object *object = find_object(job->build->product, (*node)->file);
        if (object && look_up(sources, object->unit.source))
            return true;
    }
    return !job->key.footprint.is_known;
}

static bool reads_junk(const struct footprint *footprint)
{
    EACH (node, footprint->nodes)
        EACH (section, (*node)->sections)
            EACH (relocation, (*section)->relocations)
                if (equal(relocation->symbol->name, "lc_idle_junk"))
                    return true;
    return !footprint->is_known;
}

/* Junk shows under any predicate that is not full, so the shortest and the longest vectors do. */
static void add_tasks(struct idle_work *work, job_list jobs, const struct table *sources,
                      size_t recipe)
{
    const bool wants_all = work->request->keep_going || work->lists;
    for (int is_longest = 0; is_longest <= 1; is_longest++) {
        EACH (job, jobs) {
            const length_list lengths = job->kernel->lengths;
            if ((is_longest && lengths.count == 1) || !uses_source_in(job, sources))
                continue;
            EACH (verdict, job->verdicts)
                if (verdict->vector_bits == lengths.items[is_longest ? lengths.count - 1 : 0] &&
                    function_of(verdict) != 0 && (!verdict->failure || wants_all))
                    PUSH(work->tasks, (struct task){job, verdict, recipe,
                                                    .is_repeatable = !verdict->failure &&
                                                                     !job->changes_statics &&
                                                                     !job->has_printed});
        }
    }
}

static void add_idle_fault(const struct checker *checker, const struct sweep *sweep,
                           const struct outcome *outcome, struct verdict *verdict)
{
    struct failure *failure = allocate(sizeof *failure);
    *failure = *diagnose(checker, sweep, NULL, outcome);
    failure->depends_on = (strings){0};
    PUSH(failure->depends_on, "junk in idle lanes");
    failure->hint =
        "an _x intrinsic leaves the lanes outside its predicate undefined, and this "
        "build only happens to keep them harmless; use the _m or _z form where they matter";
    verdict->is_cached = false;
    add_failure(checker, verdict, failure);
}

static void run_task(struct checker *checker, struct task *task)
{
    struct verdict *verdict = task->verdict;
    select_kernel(checker, task->key.kernel, task->key.variants);
    checker->skipped = (known_list){0};
    const failure_list faults = faults_of(verdict);
    EACH (fault, faults)
        PUSH(checker->skipped, (*fault)->outcome.fault);
    struct sweep sweep = sweep_of(checker, task->key.variants);
    sweep.is_brief = true;
    struct outcome outcome = {0};
    task->has_passed = run_cases(checker, &sweep, &outcome) == LC_PASS;
    if (has_fault_in(&outcome, function_of(verdict)) && !has_kind(faults, outcome.fault.kind))
        add_idle_fault(checker, &sweep, &outcome, verdict);
    else if (!task->has_passed && !verdict->failure)
        leave_unchecked(verdict, CHECK_LUCK, REASON_INCOMPLETE,
                        format("with junk in the idle lanes of _x intrinsics, the spec or the "
                               "reference goes wrong (%s); use the _m or _z form there",
                               error_in(task->key.kernel, &outcome)
                                   ? error_in(task->key.kernel, &outcome)
                                   : fault_text(&outcome)));
    if (!task->has_passed || task->job->changes_statics)
        stop_guest(checker->recorder.guest);
}

static const char *run_idle_batch(void *context, size_t batch)
{
    const struct idle_work *work = context;
    struct task *first = &work->tasks.items[work->batches.items[batch]];
    struct checker checker =
        open_checker(work->request, first->key.build, first->verdict->vector_bits);
    checker.lists = work->lists;
    checker.recorder.options.is_muted = true;
    checker.recorder.guest = open_guest(checker.recorder.options);
    for (struct task *task = first; task < work->tasks.items + work->batches.items[batch + 1];
         task++)
        run_task(&checker, task);
    const char *error = guest_error(checker.recorder.guest);
    close_checker(&checker);
    return error;
}

/* Keeps the tasks that have to run, each with its key. */
static void plan_tasks(struct idle_work *work, const struct session *idle,
                       struct result_store *store)
{
    LIST(struct keyer) keyers = {0};
    EACH (build, idle->builds)
        PUSH(keyers, open_keyer(work->request, *build));
    size_t kept = 0, start = 0;
    EACH (task, work->tasks) {
        const struct keyer *keyer = &keyers.items[task->recipe];
        const unsigned bits = task->verdict->vector_bits;
        task->key = key_of(keyer, find_kernel(keyer->build, task->job->kernel->name),
                           1U << function_of(task->verdict), HASH(hash_text("idle"), bits));
        task->key.hash = work->request->has_case ? 0 : task->key.hash;
        if (!reads_junk(&task->key.footprint) ||
            (!work->request->no_cache && recall_result(store, &task->key)))
            continue;
        const struct task *first = &work->tasks.items[start];
        if (kept == 0 || kept - start == TASKS_IN_BATCH || first->recipe != task->recipe ||
            first->verdict->vector_bits != bits) {
            start = kept;
            PUSH(work->batches, start);
        }
        work->tasks.items[kept++] = *task;
    }
    work->tasks.count = kept;
    PUSH(work->batches, kept);
}

/* The same, with a recipe for each build that has tasks. */
static struct session plan_idle_session(struct idle_work *work, const struct session *session,
                                        job_list jobs, struct build_options options)
{
    LIST(const struct product *) products = {0};
    job_list rest = jobs;
    for (job_list of_build; (of_build = take_build(&rest)).count;)
        PUSH(products, of_build.items->build->product);
    struct table **headers = (struct table **)allocate((products.count + 1) * sizeof *headers);
    write_idle_headers(products.items, products.count, options, headers);

    struct session idle = {.request = session->request, .project = session->project};
    for (job_list of_build; (of_build = take_build(&jobs)).count; headers++) {
        const size_t earlier_tasks = work->tasks.count;
        struct recipe recipe = of_build.items->build->recipe;
        recipe.idle_headers = *headers;
        if (recipe.idle_headers)
            add_tasks(work, of_build, recipe.idle_headers, idle.recipes.count);
        if (work->tasks.count > earlier_tasks)
            PUSH(idle.recipes, recipe);
    }
    return idle;
}

const char *check_idle_lanes(const struct session *session, const struct known_lists *lists,
                             struct result_store *store, job_list jobs)
{
    const struct request *request = session->request;
    const struct build_options options = {session->build_directory, request->jobs, true};
    struct idle_work work = {.request = request, .lists = lists};
    struct session idle = plan_idle_session(&work, session, jobs, options);
    const char *failure = work.tasks.count ? open_session(&idle, options) : NULL;
    EACH (task, work.tasks)
        if (failure)
            leave_unchecked(
                task->verdict, CHECK_LUCK, REASON_INCOMPLETE,
                format("with junk in the idle lanes of _x intrinsics, %s; they are macros "
                       "there, so call them only in a function's body",
                       failure));
    if (failure || !work.tasks.count)
        return NULL;
    read_link_graphs(&idle);
    plan_tasks(&work, &idle, store);
    const char *error = run_jobs("checking idle lanes", work.batches.count - 1, request->jobs,
                                 run_idle_batch, &work);
    EACH (task, work.tasks)
        keep_result(store, &task->key,
                    task->has_passed && task->is_repeatable ? json_array() : NULL, 1);
    return error;
}
