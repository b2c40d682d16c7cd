#include "neighbours.h"

#include <sys/param.h>

#include "../base/parallel.h"
#include "../result/explain.h"
#include "../shrink/failure.h"
#include "kernel.h"

/* The cost must not grow with the square of a library. Past these limits, several writers share a
 * guest, and the kernels that follow them get only the start of their sweeps. */
enum { MOST_GROUPS = 8, MOST_WHOLE_SWEEPS = 64, SHORT_SWEEP_CASES = 500 };

struct damage {
    struct job *victim;
    const struct failure *failure;
    uint64_t cases;
};

/* Some kernels that change static memory, and all that share their image. */
struct group {
    job_refs writers;
    job_refs neighbours; /* those that use static memory */
    unsigned vector_bits;
    uint32_t cases; /* for each neighbour; 0 for its whole sweep */
    LIST(struct damage) damages;
};

struct work {
    const struct request *request;
    LIST(struct group) groups;
};

/* One sweep of a job's. */
struct turn {
    struct job *job;
    uint32_t variants, cases;
};

typedef LIST(struct turn) turn_list;

static struct turn turn_of(struct job *job, unsigned vector_bits, uint32_t cases)
{
    struct turn turn = {job, job->variants, cases};
    EACH (verdict, job->verdicts)
        if (verdict->failure && verdict->failure->outcome.fault.kind != LC_GOLDEN &&
            (verdict->vector_bits == vector_bits ||
             !(job->scalable_variants >> function_of(verdict) & 1)))
            turn.variants &= function_of(verdict) ? ~(1U << function_of(verdict)) : 0;
    return turn;
}

static bool passes(struct checker *checker, struct turn turn, struct outcome *outcome)
{
    select_kernel(checker, turn.job->kernel, turn.job->variants);
    struct sweep sweep = sweep_of(checker, turn.variants);
    if (turn.cases && (!sweep.cases || turn.cases < sweep.cases))
        sweep.cases = turn.cases;
    return run_cases(checker, &sweep, outcome) == LC_PASS;
}

/* In a new guest, after `earlier` unless that is NULL. */
static bool passes_after(struct checker *checker, const struct turn *earlier, struct turn turn)
{
    struct outcome outcome = {0};
    stop_guest(checker->recorder.guest);
    if (earlier)
        passes(checker, *earlier, &outcome);
    return passes(checker, turn, &outcome);
}

/* One that is enough to damage the victim, or else all of them. */
static strings find_culprits(struct checker *checker, turn_list writers, struct turn victim)
{
    strings all = {0}, one = {0};
    EACH (writer, writers) {
        add_unique(&all, writer->job->kernel->name);
        if (!one.count && writer->job != victim.job && !passes_after(checker, writer, victim))
            PUSH(one, writer->job->kernel->name);
    }
    return one.count ? one : all;
}

/* Runs the turns in a new guest, up to the first fault. Then it takes the function at fault out of
 * them, and returns false. `done` counts the turns after the writers' that have passed. */
static bool run_turns(struct checker *checker, struct group *group, turn_list turns, size_t *done)
{
    turn_list writers = {0};
    stop_guest(checker->recorder.guest);
    for (size_t i = 0; i < turns.count && !guest_error(checker->recorder.guest); i++) {
        const struct turn turn = turns.items[i];
        struct outcome outcome = {0};
        if (!turn.variants || (i >= group->writers.count && i < *done))
            continue;
        if (passes(checker, turn, &outcome)) {
            *done = MAX(*done, i + 1);
            if (outcome.has_changed_statics)
                PUSH(writers, turn);
            continue;
        }
        const uint32_t function = outcome.fault.function;
        /* A fault that needs no neighbour is found by the job itself. */
        if (has_fault_in(&outcome, function) &&
            passes_after(
                checker, NULL,
                (struct turn){turn.job, function ? 1U << function : turn.variants, turn.cases})) {
            const strings culprits = find_culprits(checker, writers, turn);
            PUSH(group->damages,
                 (struct damage){turn.job,
                                 describe_damage(checker->request, checker->recorder.guest,
                                                 turn.job->kernel, &outcome, culprits),
                                 outcome.count});
        }
        EACH (other, turns)
            if (other->job == turn.job)
                other->variants &= function ? ~(1U << function) : 0;
        return false;
    }
    return true;
}

static const char *run_group(void *context, size_t index)
{
    const struct work *work = context;
    struct group *group = &work->groups.items[index];
    const struct job *first = group->writers.items[0];
    name_progress(first->kernel->name);
    turn_list turns = {0};
    EACH (writer, group->writers)
        PUSH(turns, turn_of(*writer, group->vector_bits, 0));
    EACH (job, group->neighbours)
        if (*job != first || group->writers.count > 1)
            PUSH(turns, turn_of(*job, group->vector_bits, group->cases));

    struct checker checker = open_checker(work->request, first->build, group->vector_bits);
    checker.recorder.options.is_muted = true;
    start_recording(&checker.recorder, (symbol_list){0}, false);
    for (size_t done = 0; !run_turns(&checker, group, turns, &done);)
        continue;
    const char *error = guest_error(checker.recorder.guest);
    close_checker(&checker);
    return error;
}

static void add_groups(struct work *work, job_list jobs, unsigned vector_bits)
{
    job_refs writers = {0}, neighbours = {0};
    bool does_length_matter = false;
    EACH (job, jobs) {
        if (!has_length(job->kernel->lengths, vector_bits) ||
            (!job->changes_statics && job->key.footprint.is_known &&
             !job->key.footprint.has_variables))
            continue;
        PUSH(neighbours, job);
        does_length_matter |=
            job->scalable_variants || vector_bits == job->kernel->lengths.items[0];
        if (job->changes_statics)
            PUSH(writers, job);
    }
    const size_t count =
        does_length_matter && neighbours.count > 1 ? MIN(writers.count, MOST_GROUPS) : 0;
    for (size_t i = 0; i < count; i++) {
        const size_t start = i * writers.count / count, end = (i + 1) * writers.count / count;
        PUSH(work->groups, (struct group){.writers = {writers.items + start, end - start, 0},
                                          .neighbours = neighbours,
                                          .vector_bits = vector_bits,
                                          .cases = count * neighbours.count > MOST_WHOLE_SWEEPS
                                                       ? SHORT_SWEEP_CASES
                                                       : 0});
    }
}

static void report_damage(const struct damage *damage, unsigned vector_bits)
{
    struct job *job = damage->victim;
    const struct function *function =
        &job->kernel->functions.items[damage->failure->outcome.fault.function];
    EACH (verdict, job->verdicts) {
        if (verdict->function == function && verdict->vector_bits == vector_bits) {
            verdict->is_cached = false;
            if (verdict->faults.count)
                PUSH(verdict->faults, damage->failure);
            verdict->failure = verdict->failure ? verdict->failure : damage->failure;
            return;
        }
    }
    PUSH(job->verdicts, (struct verdict){.build = job->build,
                                         .vector_bits = vector_bits,
                                         .kernel = job->kernel,
                                         .function = function,
                                         .cases = damage->cases,
                                         .golden = GOLDEN_NOT_RUN,
                                         .failure = damage->failure});
}

const char *check_neighbours(const struct request *request, job_list jobs)
{
    struct work work = {.request = request};
    for (job_list rest = jobs, of_build; (of_build = take_build(&rest)).count;) {
        const length_list lengths =
            lengths_to_run(of_build.items->build->recipe.target, request->vector_bits);
        EACH (bits, lengths)
            add_groups(&work, of_build, *bits);
    }
    const char *error =
        run_jobs("checking together", work.groups.count, request->jobs, run_group, &work);
    if (error)
        return error;
    EACH (group, work.groups)
        EACH (damage, group->damages)
            report_damage(damage, group->vector_bits);
    EACH (job, jobs)
        EACH (verdict, job->verdicts)
            settle(verdict, CHECK_NEIGHBOURS);
    return NULL;
}
