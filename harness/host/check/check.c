#include "check.h"

#include <stdatomic.h>

#include "../base/parallel.h"
#include "../golden/verify.h"
#include "../result/explain.h"
#include "coverage.h"
#include "idle.h"
#include "job.h"
#include "kernel.h"
#include "luck.h"
#include "names.h"
#include "neighbours.h"
#include "reuse.h"

/* A batch of jobs shares a guest, since starting one takes as long as many a sweep. Batches do not
 * depend on -j, so that one kernel's damage to another shows on every machine or on none. */
enum { FEWEST_BATCHES = 8, LONGEST_BATCH = 40 };

struct plan {
    const struct request *request;
    const struct project *project;
    const struct known_lists *lists;
    job_list jobs;
    job_refs queue;       /* those that have to run */
    LIST(size_t) batches; /* where each starts in the queue, and where the last ends */
    size_t sweeps;        /* one for each job and length */
    atomic_size_t started;
};

static int compare_verdicts(const void *a, const void *b)
{
    return (int)(((const struct verdict *)a)->function - ((const struct verdict *)b)->function);
}

/* Under --strict, the first warning of a variant without a fault takes its place. */
static void make_strict(struct verdict *verdict, bool wants_all)
{
    if (!verdict->failure && verdict->warnings.count)
        verdict->failure = verdict->warnings.items[0];
    EACH (warning, verdict->warnings)
        if (wants_all)
            PUSH(verdict->faults, *warning);
    if (wants_all)
        verdict->warnings.count = 0;
    else if (verdict->warnings.count && verdict->failure == verdict->warnings.items[0])
        verdict->warnings =
            (failure_list){verdict->warnings.items + 1, verdict->warnings.count - 1, 0};
}

static const char *check_golden(struct checker *checker, const struct job *job,
                                bool is_first_length)
{
    enum golden_status golden = job->golden ? GOLDEN_NOT_RUN : GOLDEN_ABSENT;
    bool is_reference_sound = true;
    EACH (verdict, checker->verdicts)
        is_reference_sound &= verdict->function != job->kernel->functions.items;
    const struct failure *failure = NULL;
    if (job->golden && is_first_length && !checker->request->has_case && is_reference_sound) {
        const char *error = verify_golden(checker->request, checker->recorder.guest, job->kernel,
                                          job->golden, &failure);
        if (error)
            return error;
        golden = failure ? GOLDEN_FAILED : GOLDEN_PASSED;
    }
    if (failure)
        add_verdict(checker, 0, job->golden->cases.count)->failure = failure;
    EACH (verdict, checker->verdicts) {
        verdict->golden = golden;
        settle(verdict, CHECK_GOLDEN);
    }
    return NULL;
}

static const char *run_job(struct checker *checker, struct job *job, unsigned vector_bits)
{
    if (!job->reach) {
        job->reach = new_reach(job->build->listing);
        job->swept = new_reach(job->build->listing);
    }
    const char *error = check_kernel(checker, job->kernel, variants_at(job, vector_bits),
                                     job->warnings, job->swept);
    EACH (verdict, checker->verdicts)
        if (!error)
            check_luck(checker, verdict);
    error =
        error ? error : check_golden(checker, job, vector_bits == job->kernel->lengths.items[0]);
    add_reach(job->reach, checker->recorder.reach);
    SORT(checker->verdicts, compare_verdicts);
    EACH (verdict, checker->verdicts) {
        if (checker->request->strict)
            make_strict(verdict, keeps_going(checker));
        PUSH(job->verdicts, *verdict);
    }
    add_usage(&job->usage, checker->usage);
    EACH (name, checker->tested)
        add_unique(&job->tested, *name);
    job->changes_statics |= checker->changes_statics && !checker->request->has_case;
    job->has_printed |= has_printed(checker->recorder.guest);
    return error;
}

static void finish_job(const struct request *request, struct job *job)
{
    EACH (verdict, job->verdicts)
        if (request->coverage && !verdict->failure)
            verdict->coverage = measure_coverage(job->reach, verdict);
    confirm_footprint(job);
    free_reach(job->reach);
    free_reach(job->swept);
    job->reach = job->swept = NULL;
}

static const char *run_batch(void *context, size_t batch)
{
    struct plan *plan = context;
    const job_refs jobs = {plan->queue.items + plan->batches.items[batch],
                           plan->batches.items[batch + 1] - plan->batches.items[batch], 0};
    const struct job *first = jobs.items[0];
    const char *error = NULL;
    EACH (bits, first->kernel->lengths) {
        struct checker checker = open_checker(plan->request, first->build, *bits);
        checker.lists = plan->lists;
        EACH (job, jobs) {
            if (error || (bits > first->kernel->lengths.items && !(*job)->scalable_variants))
                continue;
            show_progress("checking", ++plan->started, plan->sweeps);
            name_progress(
                format("%s on %s", (*job)->kernel->name, first->build->recipe.target->name));
            error = run_job(&checker, *job, *bits);
        }
        close_checker(&checker);
    }
    EACH (job, jobs)
        if (!error)
            finish_job(plan->request, *job);
    return error;
}

static bool can_share_guests(const struct job *a, const struct job *b)
{
    return a->build == b->build &&
           hash_lengths(a->kernel->lengths) == hash_lengths(b->kernel->lengths);
}

static void plan_batches(struct plan *plan)
{
    EACH (job, plan->jobs) {
        if (job->is_in_shard && !job->is_cached) {
            PUSH(plan->queue, job);
            plan->sweeps += job->scalable_variants ? job->kernel->lengths.count : 1;
        }
    }
    struct job *const *jobs = plan->queue.items;
    const size_t share = (plan->queue.count + FEWEST_BATCHES - 1) / FEWEST_BATCHES;
    const size_t most = share < LONGEST_BATCH ? share : LONGEST_BATCH;
    for (size_t i = 0, start = 0; i < plan->queue.count; i++) {
        if (i == 0 || i - start == most || !can_share_guests(jobs[i], jobs[start])) {
            start = i;
            PUSH(plan->batches, start);
        }
    }
    PUSH(plan->batches, plan->queue.count);
}

static lc_kind_set warnings_for(const struct plan *plan, const struct job *job)
{
    lc_kind_set warnings = 0;
    for (enum lc_kind kind = 0; kind < LC_KINDS; kind++)
        if (lc_kinds[kind].is_warning && !is_allowed(plan->project, lc_kinds[kind].name,
                                                     job->kernel->file, job->build->recipe.target))
            warnings |= (lc_kind_set)1 << kind;
    return warnings;
}

static void plan_jobs(struct plan *plan, const struct build *build)
{
    const struct request *request = plan->request;
    if (request->coverage && !can_trace(&build->runner))
        die("--coverage needs QEMU, and the target %s runs natively", build->recipe.target->name);
    const struct keyer keyer = open_keyer(request, build);
    EACH (kernel, build->kernels) {
        if (!is_kernel_selected(request, kernel))
            continue;
        struct job job = {.build = build,
                          .kernel = kernel,
                          .variants = selected_variants(request, kernel),
                          .golden = load_golden(kernel)};
        if (job.golden && job.golden->error)
            die("%s", job.golden->error);
        if (!job.variants && (!job.golden || request->has_case || request->variants.count))
            continue;
        job.warnings = warnings_for(plan, &job);
        if (kernel->lengths.count > 1)
            job.scalable_variants = scalable_variants(&keyer, kernel, job.variants);
        job.key = key_of_job(request, &keyer, &job);
        PUSH(plan->jobs, job);
    }
}

static bool has_portable_variant(const struct kernel *kernel)
{
    EACH (function, kernel->functions)
        if (equal(function->feature, "any"))
            return true;
    return false;
}

/* A kernel with an `any` variant stays in one shard, since one of its rows may excuse another. */
static void plan_shard(struct plan *plan)
{
    struct table firsts = {0}; /* the first job of each such kernel */
    size_t next = 0;
    EACH (job, plan->jobs) {
        const bool stays_whole = has_portable_variant(job->kernel);
        const struct job *first = stays_whole ? look_up(&firsts, job->kernel->name) : NULL;
        job->is_in_shard =
            first ? first->is_in_shard : next++ % plan->request->shards == plan->request->shard;
        if (stays_whole && !first)
            store(&firsts, job->kernel->name, job);
    }
}

verdict_list check_session(const struct session *session, const struct known_lists *lists)
{
    const struct request *request = session->request;
    struct plan plan = {.request = request, .project = &session->project, .lists = lists};
    read_link_graphs(session);
    read_statements(session);
    EACH (build, session->builds)
        plan_jobs(&plan, *build);
    bool has_variant = false;
    EACH (job, plan.jobs)
        has_variant |= job->variants != 0;
    if (!has_variant)
        die("no variant was checked: the kernels have none for these targets; add an LC_VARIANT, "
            "or choose another --target");
    plan_shard(&plan);
    struct result_store *store = open_store(session->build_directory);
    if (!request->no_cache)
        recall_verdicts(store, plan.jobs);
    plan_batches(&plan);
    die_on(run_jobs(NULL, plan.batches.count - 1, request->jobs, run_batch, &plan));
    require_tested_names(session, plan.jobs);
    die_on(check_neighbours(request, plan.jobs));
    keep_verdicts(store, plan.jobs);
    die_on(check_idle_lanes(session, lists, store, plan.jobs));
    save_store(store);

    verdict_list verdicts = {0};
    for (job_list rest = plan.jobs, jobs; (jobs = take_build(&rest)).count;) {
        const length_list lengths =
            lengths_to_run(jobs.items->build->recipe.target, request->vector_bits);
        EACH (bits, lengths)
            EACH (job, jobs)
                EACH (verdict, job->verdicts)
                    if (verdict->vector_bits == *bits)
                        PUSH(verdicts, *verdict);
    }
    /* A failure may have ended its case before the draw. */
    if (count_status(verdicts, STATUS_FAIL) == 0)
        require_used_settings(request, plan.jobs);
    return verdicts;
}

static const char *row_key(const struct verdict *verdict)
{
    return format("%s %s", verdict->kernel->name, verdict->function->name);
}

void allow_gaps(const struct project *project, verdict_list verdicts)
{
    struct table compared = {0}; /* the variants that are not vacuous somewhere */
    EACH (verdict, verdicts)
        if (verdict->build && !has_gap(verdict, REASON_VACUOUS))
            add_key(&compared, row_key(verdict));
    EACH (verdict, verdicts) {
        EACH (gap, verdict->gaps) {
            /* A portable function may well fall back to the reference on some targets. */
            const bool falls_back = gap->reason == REASON_VACUOUS &&
                                    equal(verdict->function->feature, "any") &&
                                    look_up(&compared, row_key(verdict));
            gap->is_allowed =
                falls_back || is_allowed(project, reason_names[gap->reason], verdict->kernel->file,
                                         verdict->build ? verdict->build->recipe.target : NULL);
        }
    }
}
