#include "check.h"

#include "../base/parallel.h"
#include "../result/explain.h"
#include "coverage.h"
#include "examine.h"

#include "../golden/verify.h"
#include "hints.h"

/* A batch of jobs shares a guest. What it has reached steers the search, so batches must not depend
 * on -j. There are enough for several processors, but not so many that starting guests counts. */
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
    struct executed_code *executed;

    verdict_list verdicts;
    struct usage usage;
};

struct checker {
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

static const char *check_golden(struct examination *examination, const struct job *job)
{
    enum golden_status golden = job->golden ? GOLDEN_NOT_RUN : GOLDEN_ABSENT;
    bool is_reference_sound = true;
    EACH (verdict, examination->verdicts)
        is_reference_sound &= verdict->function != job->kernel->functions.items;
    const struct failure *failure = NULL;
    if (job->golden && job->verifies_golden && is_reference_sound) {
        const char *error = verify_golden(examination->request, examination->guest, job->kernel,
                                          job->golden, &failure);
        if (error)
            return error;
        golden = failure ? GOLDEN_FAILED : GOLDEN_PASSED;
    }
    if (failure)
        add_verdict(examination, 0, job->golden->cases.count)->failure = failure;
    EACH (verdict, examination->verdicts)
        verdict->golden = golden;
    return NULL;
}

static const char *run_job(struct examination examination, struct job *job)
{
    const struct request *request = examination.request;
    examination.kernel = job->kernel;
    examination.variants = job->variants;
    examination.hints = hints_for(job->build, job->kernel, job->variants);
    examination.warnings = job->warnings;
    examination.guest->lines_shown = 0;
    const char *error = examine(&examination);
    error = error ? error : check_golden(&examination, job);
    EACH (verdict, examination.verdicts)
        if (request->strict)
            make_strict(verdict, request->keep_going);
    job->verdicts = examination.verdicts;
    job->usage = examination.usage;
    SORT(job->verdicts, compare_verdicts);
    return error;
}

static const char *run_batch(const struct request *request, struct job *first,
                             const struct job *end)
{
    struct examination shared = {.request = request,
                                 .guest =
                                     new_guest(first->build, first->vector_bits, request->timeout),
                                 .auditor = new_auditor(first->build, first->vector_bits)};
    shared.watch = watch_guest(shared.guest, first->executed);
    const char *error = NULL;
    for (struct job *job = first; job < end && !error; job++)
        error = run_job(shared, job);
    free_guest(shared.guest);
    free_auditor(shared.auditor);
    return error;
}

static void run_batches(struct queue *queue, void *context)
{
    const struct checker *checker = context;
    struct job *jobs = checker->jobs.items;
    const size_t *starts = checker->batches.items;
    for (size_t i; take_job(queue, &i);)
        report_error(queue, run_batch(checker->request, &jobs[starts[i]], &jobs[starts[i + 1]]));
}

static void plan_batches(struct checker *checker)
{
    const struct job *jobs = checker->jobs.items;
    const size_t share = (checker->jobs.count + FEWEST_BATCHES - 1) / FEWEST_BATCHES;
    const size_t most = share < LONGEST_BATCH ? share : LONGEST_BATCH;
    for (size_t i = 0, start = 0; i < checker->jobs.count; i++) {
        if (i == 0 || i - start == most || jobs[i].build != jobs[start].build ||
            jobs[i].vector_bits != jobs[start].vector_bits) {
            start = i;
            PUSH(checker->batches, start);
        }
    }
    PUSH(checker->batches, checker->jobs.count);
}

static lc_kind_set warnings_for(const struct checker *checker, const struct job *job)
{
    lc_kind_set warnings = 0;
    for (enum lc_kind kind = 0; kind < LC_KINDS; kind++)
        if (lc_kinds[kind].is_warning && !is_allowed(checker->project, lc_kinds[kind].name,
                                                     job->kernel->file, job->build->recipe.target))
            warnings |= (lc_kind_set)1 << kind;
    return warnings;
}

static void add_jobs(struct checker *checker, struct job job, bool is_first_length)
{
    const struct request *request = checker->request;
    EACH (kernel, job.build->kernels) {
        if (!is_kernel_selected(request, kernel))
            continue;
        job.kernel = kernel;
        job.variants = selected_variants(request, kernel);
        job.warnings = warnings_for(checker, &job);
        job.golden = load_golden(kernel);
        if (job.golden && job.golden->error)
            die("%s", job.golden->error);
        job.verifies_golden = is_first_length && !request->has_case;
        if (job.variants || (job.golden && job.verifies_golden && !request->variants.count))
            PUSH(checker->jobs, job);
    }
}

static void plan_jobs(struct checker *checker, const struct build *build)
{
    const length_list lengths = lengths_of(build->recipe.target);
    const unsigned asked_bits = lengths.count ? checker->request->vector_bits : 0;
    struct job job = {.build = build,
                      .vector_bits = asked_bits,
                      .executed = checker->request->coverage ? new_executed_code(build) : NULL};
    if (asked_bits || !lengths.count) {
        add_jobs(checker, job, true);
        return;
    }
    EACH (bits, lengths) {
        job.vector_bits = *bits;
        add_jobs(checker, job, bits == lengths.items);
    }
}

static void require_a_variant(const struct checker *checker)
{
    EACH (job, checker->jobs)
        if (job->variants)
            return;
    die("no variant was checked: the kernels have none for these targets; add an LC_VARIANT, or "
        "choose another --target");
}

/* A function that is compared with itself was not checked. */
static const struct job *find_only_vacuous_job(const struct checker *checker)
{
    const struct job *found = NULL;
    EACH (job, checker->jobs) {
        for (uint32_t left = job->variants; left; left &= left - 1) {
            if (!is_reference_again(job->kernel,
                                    &job->kernel->functions.items[__builtin_ctz(left)]))
                return NULL;
            found = job;
        }
    }
    return found;
}

static void keep_shard(struct checker *checker)
{
    size_t kept = 0;
    for (size_t i = checker->request->shard; i < checker->jobs.count; i += checker->request->shards)
        checker->jobs.items[kept++] = checker->jobs.items[i];
    checker->jobs.count = kept;
}

verdict_list check_session(const struct session *session)
{
    const struct request *request = session->request;
    struct checker checker = {.request = request, .project = &session->project};
    EACH (build, session->builds)
        plan_jobs(&checker, *build);
    require_a_variant(&checker);
    const struct job *vacuous = find_only_vacuous_job(&checker);
    const struct function *vacuous_variant =
        vacuous ? &vacuous->kernel->functions.items[__builtin_ctz(vacuous->variants)] : NULL;
    keep_shard(&checker);
    plan_batches(&checker);
    const char *error =
        run_workers("checking", checker.batches.count - 1, request->jobs, run_batches, &checker);
    if (error)
        die("%s", error);

    verdict_list verdicts = {0};
    struct usage usage = {0};
    EACH (job, checker.jobs) {
        add_usage(&usage, job->usage);
        EACH (verdict, job->verdicts) {
            if (job->executed && !verdict->failure)
                verdict->coverage = measure_coverage(job->executed, job->kernel, verdict->function);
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
