#include "check.h"

#include "../base/parallel.h"
#include "../golden/verify.h"
#include "../result/explain.h"
#include "coverage.h"
#include "kernel.h"

/* A batch of jobs shares a guest, since starting one takes as long as many a sweep. Batches do not
 * depend on -j, so that one kernel's damage to another shows on every machine or on none. */
enum { FEWEST_BATCHES = 8, LONGEST_BATCH = 40 };

/* One kernel in one build, at one vector length. */
struct job {
    const struct build *build;
    unsigned vector_bits;
    const struct kernel *kernel;
    uint32_t variants;
    lc_kind_set warnings;
    const struct golden_file *golden;
    bool verifies_golden;
    struct reach *reach; /* for --coverage: the kernel's, over all vector lengths */

    verdict_list verdicts;
    struct usage usage;
};

struct plan {
    const struct request *request;
    const struct project *project;
    LIST(struct job) jobs;
    LIST(size_t) batches; /* where each starts among the jobs, and where the last ends */
};

static int compare_verdicts(const void *a, const void *b)
{
    return (int)(((const struct verdict *)a)->function - ((const struct verdict *)b)->function);
}

/* Under --strict, the first warning of a variant without a fault takes its place. */
static void make_strict(struct verdict *verdict, bool keeps_going)
{
    if (!verdict->failure && verdict->warnings.count)
        verdict->failure = verdict->warnings.items[0];
    EACH (warning, verdict->warnings)
        if (keeps_going)
            PUSH(verdict->faults, *warning);
    if (keeps_going)
        verdict->warnings.count = 0;
    else if (verdict->warnings.count && verdict->failure == verdict->warnings.items[0])
        verdict->warnings =
            (failure_list){verdict->warnings.items + 1, verdict->warnings.count - 1, 0};
}

static const char *check_golden(struct checker *checker, const struct job *job)
{
    enum golden_status golden = job->golden ? GOLDEN_NOT_RUN : GOLDEN_ABSENT;
    bool is_reference_sound = true;
    EACH (verdict, checker->verdicts)
        is_reference_sound &= verdict->function != job->kernel->functions.items;
    const struct failure *failure = NULL;
    if (job->golden && job->verifies_golden && is_reference_sound) {
        const char *error = verify_golden(checker->request, checker->recorder.guest, job->kernel,
                                          job->golden, &failure);
        if (error)
            return error;
        golden = failure ? GOLDEN_FAILED : GOLDEN_PASSED;
    }
    if (failure)
        add_verdict(checker, 0, job->golden->cases.count)->failure = failure;
    EACH (verdict, checker->verdicts)
        verdict->golden = golden;
    return NULL;
}

static const char *run_job(struct checker *checker, struct job *job)
{
    const char *error = check_kernel(checker, job->kernel, job->variants, job->warnings);
    error = error ? error : check_golden(checker, job);
    if (job->reach)
        add_reach(job->reach, checker->recorder.reach);
    EACH (verdict, checker->verdicts)
        if (checker->request->strict)
            make_strict(verdict, checker->request->keep_going);
    job->verdicts = checker->verdicts;
    job->usage = checker->usage;
    SORT(job->verdicts, compare_verdicts);
    return error;
}

static const char *run_batch(void *context, size_t batch)
{
    const struct plan *plan = context;
    struct job *job = &plan->jobs.items[plan->batches.items[batch]];
    const struct job *end = &plan->jobs.items[plan->batches.items[batch + 1]];
    struct checker checker = open_checker(plan->request, job->build, job->vector_bits);
    const char *error = NULL;
    while (job < end && !error)
        error = run_job(&checker, job++);
    close_checker(&checker);
    return error;
}

static void plan_batches(struct plan *plan)
{
    const struct job *jobs = plan->jobs.items;
    const size_t share = (plan->jobs.count + FEWEST_BATCHES - 1) / FEWEST_BATCHES;
    const size_t most = share < LONGEST_BATCH ? share : LONGEST_BATCH;
    for (size_t i = 0, start = 0; i < plan->jobs.count; i++) {
        if (i == 0 || i - start == most || jobs[i].build != jobs[start].build ||
            jobs[i].vector_bits != jobs[start].vector_bits) {
            start = i;
            PUSH(plan->batches, start);
        }
    }
    PUSH(plan->batches, plan->jobs.count);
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

typedef LIST(struct reach *) reach_list;

static void add_jobs(struct plan *plan, struct job job, reach_list reaches, bool is_first_length)
{
    const struct request *request = plan->request;
    EACH (kernel, job.build->kernels) {
        if (!is_kernel_selected(request, kernel))
            continue;
        job.kernel = kernel;
        job.reach = reaches.count ? reaches.items[kernel - job.build->kernels.items] : NULL;
        job.variants = selected_variants(request, kernel);
        job.warnings = warnings_for(plan, &job);
        job.golden = load_golden(kernel);
        if (job.golden && job.golden->error)
            die("%s", job.golden->error);
        job.verifies_golden = is_first_length && !request->has_case;
        if (job.variants || (job.golden && job.verifies_golden && !request->variants.count))
            PUSH(plan->jobs, job);
    }
}

static void plan_jobs(struct plan *plan, const struct build *build)
{
    const struct request *request = plan->request;
    if (request->coverage && !can_trace(&build->runner))
        die("--coverage needs QEMU, and the target %s runs natively", build->recipe.target->name);
    reach_list reaches = {0};
    EACH (kernel, build->kernels)
        if (request->coverage)
            PUSH(reaches, new_reach(build->listing));
    const length_list lengths = lengths_to_run(build->recipe.target, request->vector_bits);
    EACH (bits, lengths)
        add_jobs(plan, (struct job){.build = build, .vector_bits = *bits}, reaches,
                 bits == lengths.items);
}

static void require_a_variant(const struct plan *plan)
{
    EACH (job, plan->jobs)
        if (job->variants)
            return;
    die("no variant was checked: the kernels have none for these targets; add an LC_VARIANT, or "
        "choose another --target");
}

/* A function that is compared with itself was not checked. */
static const struct job *find_only_vacuous_job(const struct plan *plan)
{
    const struct job *found = NULL;
    EACH (job, plan->jobs) {
        for (uint32_t left = job->variants; left; left &= left - 1) {
            if (!is_reference_again(job->kernel,
                                    &job->kernel->functions.items[first_function(left)]))
                return NULL;
            found = job;
        }
    }
    return found;
}

static void keep_shard(struct plan *plan)
{
    size_t kept = 0;
    for (size_t i = plan->request->shard; i < plan->jobs.count; i += plan->request->shards)
        plan->jobs.items[kept++] = plan->jobs.items[i];
    plan->jobs.count = kept;
}

verdict_list check_session(const struct session *session)
{
    const struct request *request = session->request;
    struct plan plan = {.request = request, .project = &session->project};
    EACH (build, session->builds)
        plan_jobs(&plan, *build);
    require_a_variant(&plan);
    const struct job *vacuous = find_only_vacuous_job(&plan);
    const struct function *vacuous_variant =
        vacuous ? &vacuous->kernel->functions.items[first_function(vacuous->variants)] : NULL;
    keep_shard(&plan);
    plan_batches(&plan);
    die_on(run_jobs("checking", plan.batches.count - 1, request->jobs, run_batch, &plan));

    verdict_list verdicts = {0};
    struct usage usage = {0};
    EACH (job, plan.jobs) {
        add_usage(&usage, job->usage);
        EACH (verdict, job->verdicts) {
            if (job->reach && !verdict->failure)
                verdict->coverage = measure_coverage(job->reach, verdict);
            PUSH(verdicts, *verdict);
        }
    }
    if (vacuous_variant && count_failures(verdicts) == 0)
        die("no variant was checked: %s is compared with itself; %s", vacuous_variant->name,
            vacuity_advice(vacuous_variant));
    /* A failure may have ended its case before the draw, and another shard may have the kernel. */
    const char *unused = find_unused_setting(request->settings, usage);
    if (unused && count_failures(verdicts) == 0 && request->shards == 1)
        die("--set: %s", unused);
    return verdicts;
}
