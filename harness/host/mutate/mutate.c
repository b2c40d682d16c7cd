#include "mutate.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "../base/file.h"
#include "../base/parallel.h"
#include "../base/scratch_file.h"
#include "../check/examine.h"
#include "../check/hints.h"
#include "../run/reach.h"

/* A mutant hangs if one case takes twice the processor time of the whole unmutated sweep. */
static const double hang_factor = 2, least_hang_seconds = 0.2;

/* That limit is short, so a mutant that only waits for a busy processor is given this much more. */
static const double patience_seconds = 30;

/* The check of the unmutated variant at one vector length, which each mutant goes through. */
struct course {
    unsigned vector_bits;
    struct sweep sweep;
    uint64_t cases; /* in all of its rounds */
    struct reach *reach;
};

/* A variant in one build. */
struct subject {
    struct verdict verdict;
    LIST(struct course) courses;
    mutation_list mutations;
    struct usage usage;
};

struct mutant {
    const struct subject *subject;
    const struct mutation *mutation;
    enum { NEVER_RAN, SURVIVED, KILLED, ILLEGAL } fate;
};

struct study {
    const struct request *request;
    LIST(struct subject) subjects;
    LIST(struct mutant) mutants;
};

static bool is_alive(const struct mutant *mutant)
{
    return mutant->fate == NEVER_RAN || mutant->fate == SURVIVED;
}

static const struct listing *listing_for(const struct build *build)
{
    return listing_of(build->image, build->recipe.target);
}

static uint64_t reference_address(const struct subject *subject)
{
    return subject->verdict.kernel->functions.items[0].address;
}

static const char *check_unmutated(const struct request *request, struct subject *subject,
                                   unsigned vector_bits)
{
    struct verdict *verdict = &subject->verdict;
    const struct build *build = verdict->build;
    const struct listing *listing = listing_for(build);
    const bool calls_by_pointer = branches_by_pointer(
        listing, own_functions(listing, verdict->function->address, reference_address(subject)));
    struct guest *guest = new_guest(build, vector_bits, request->timeout);
    struct examination examination = {
        .request = request,
        .guest = guest,
        /* It is for coverage that a watch follows pointers. */
        .watch = watch_guest(guest, calls_by_pointer ? new_executed_code(build) : NULL),
        .auditor = new_auditor(build, vector_bits),
        .kernel = verdict->kernel,
        .variants = UINT32_C(1) << (verdict->function - verdict->kernel->functions.items)};
    examination.hints = hints_for(build, verdict->kernel, examination.variants);
    const char *error = examine(&examination);
    add_usage(&subject->usage, examination.usage);
    if (!error && examination.verdicts.items[0].failure) {
        verdict->vector_bits = vector_bits;
        verdict->failure = examination.verdicts.items[0].failure;
    } else if (!error) {
        struct course course = {.vector_bits = vector_bits,
                                .sweep = sweep_of(&examination, examination.variants),
                                .cases = examination.verdicts.items[0].cases,
                                .reach = reach_of(examination.watch)};
        course.sweep.skips_diagnosis = true;
        course.sweep.timeout =
            fmin(fmax(hang_factor * guest_seconds(guest), least_hang_seconds), guest->timeout);
        PUSH(subject->courses, course);
    }
    free_auditor(examination.auditor);
    free_guest(guest);
    return error;
}

/* A change to code that the reference runs too would change both sides of the comparison. */
static symbol_list functions_to_mutate(const struct subject *subject)
{
    const uint64_t entry = subject->verdict.function->address;
    const uint64_t reference = reference_address(subject);
    const symbol_list shared = own_functions(listing_for(subject->verdict.build), reference, entry);
    symbol_list functions = {0};
    EACH (course, subject->courses) {
        const symbol_list reached = functions_reached(course->reach, entry, reference);
        EACH (function, reached)
            if (!lists_function(shared, *function) && !lists_function(functions, *function))
                PUSH(functions, *function);
    }
    return functions;
}

static length_list chosen_lengths(const struct request *request, const struct target *target)
{
    const length_list all = lengths_of(target);
    if (all.count && !request->vector_bits)
        return all;
    length_list one = {0};
    PUSH(one, all.count ? request->vector_bits : 0);
    return one;
}

static const char *prepare_subject(const struct request *request, struct subject *subject)
{
    const struct build *build = subject->verdict.build;
    const length_list lengths = chosen_lengths(request, build->recipe.target);
    EACH (bits, lengths) {
        const char *error = check_unmutated(request, subject, *bits);
        if (error || subject->verdict.failure)
            return error;
    }
    return choose_mutations(
        &(struct mutation_request){.listing = listing_for(build),
                                   .target = build->recipe.target,
                                   .functions = functions_to_mutate(subject),
                                   .seed = request->seed,
                                   .limit = request->mutants ? request->mutants : DEFAULT_MUTANTS},
        &subject->mutations);
}

static void prepare_subjects(struct queue *queue, void *context)
{
    const struct study *study = context;
    for (size_t i; take_job(queue, &i);)
        report_error(queue, prepare_subject(study->request, &study->subjects.items[i]));
}

/* Each has its own copy of an image. */
struct worker {
    const struct build *build;
    struct scratch_file image;
    struct outcome outcome;
};

static const char *copy_image(struct worker *worker, const struct build *build)
{
    if (worker->image.path && worker->build == build)
        return NULL;
    worker->build = build;
    close_scratch_file(&worker->image);
    return copy_to_scratch_file(&worker->image, image_path(build->image));
}

static const char *put_instruction(struct worker *worker, struct substitute substitute)
{
    uint8_t bytes[LONGEST_INSTRUCTION];
    const size_t count = store_encoding(substitute, bytes);
    const uint64_t offset = file_offset(listing_for(worker->build), substitute.original->address);
    return write_scratch_file(&worker->image, offset, bytes, count);
}

static const char *sweep_mutant(struct worker *worker, struct mutant *mutant,
                                const struct course *course)
{
    struct guest *guest = new_guest(worker->build, course->vector_bits, 0);
    guest->image_path = worker->image.path;
    guest->is_muted = true;
    guest->channel.patience = patience_seconds;
    enum lc_kind kind = LC_PASS;
    struct sweep sweep = course->sweep;
    for (uint64_t cases = 0; cases < course->cases && kind == LC_PASS; sweep.round++) {
        kind = run_sweep(guest, mutant->subject->verdict.kernel, &sweep, &worker->outcome);
        cases += worker->outcome.count ? worker->outcome.count : course->cases;
    }
    const char *error = guest->error;
    free_guest(guest);

    /* objdump knows instructions that the target's processor lacks. */
    const bool is_illegal =
        kind == LC_ILLEGAL_INSTRUCTION &&
        worker->outcome.fault.pc == mutant->mutation->substitute.original->address;
    mutant->fate = kind == LC_PASS ? SURVIVED : is_illegal ? ILLEGAL : KILLED;
    return error;
}

static const char *try_mutant(struct worker *worker, struct mutant *mutant)
{
    const struct substitute substitute = mutant->mutation->substitute;
    const struct instruction *original = substitute.original;
    const char *error = copy_image(worker, mutant->subject->verdict.build);
    error = error ? error : put_instruction(worker, substitute);
    EACH (course, mutant->subject->courses)
        if (!error && is_alive(mutant) && has_run(course->reach, original))
            error = sweep_mutant(worker, mutant, course);
    return error ? error
                 : put_instruction(worker, (struct substitute){original, original->encoding});
}

static void try_mutants(struct queue *queue, void *context)
{
    const struct study *study = context;
    struct worker worker = {0};
    for (size_t i; take_job(queue, &i);)
        report_error(queue, try_mutant(&worker, &study->mutants.items[i]));
    close_scratch_file(&worker.image);
}

static void add_subjects(struct study *study, const struct build *build)
{
    const struct request *request = study->request;
    EACH (kernel, build->kernels) {
        const uint32_t variants =
            is_kernel_selected(request, kernel) ? selected_variants(request, kernel) : 0;
        for (uint32_t i = 1; i < kernel->functions.count; i++)
            if (variants >> i & 1)
                PUSH(study->subjects,
                     (struct subject){.verdict = {.build = build,
                                                  .kernel = kernel,
                                                  .function = &kernel->functions.items[i]}});
    }
}

static int compare_survivors(const void *a, const void *b)
{
    const struct survivor *x = a, *y = b;
    const int by_file =
        strcmp(x->location.file ? x->location.file : "", y->location.file ? y->location.file : "");
    if (by_file || x->location.line != y->location.line)
        return by_file ? by_file : x->location.line - y->location.line;
    return compare_mutations(&x->mutation, &y->mutation);
}

static struct score score_of(const struct subject *subject, const struct mutant *mutants)
{
    struct score score = {.verdict = subject->verdict};
    for (size_t i = 0; i < subject->mutations.count; i++) {
        const struct mutant *mutant = &mutants[i];
        score.mutants += mutant->fate != ILLEGAL;
        score.killed += mutant->fate == KILLED;
        if (!is_alive(mutant))
            continue;
        struct location location =
            locate(subject->verdict.build->image, mutant->mutation->substitute.original->address);
        location.file = location.file ? shown_path(location.file) : NULL;
        PUSH(score.survivors,
             (struct survivor){*mutant->mutation, location, mutant->fate == SURVIVED});
    }
    SORT(score.survivors, compare_survivors);
    return score;
}

/* Returns why there is nothing to score, or NULL. */
static const char *list_mutants(struct study *study)
{
    struct usage usage = {0};
    bool has_failure = false;
    EACH (subject, study->subjects) {
        add_usage(&usage, subject->usage);
        has_failure |= subject->verdict.failure != NULL;
        EACH (mutation, subject->mutations)
            PUSH(study->mutants, (struct mutant){.subject = subject, .mutation = mutation});
    }
    if (has_failure)
        return NULL;
    if (!study->mutants.count)
        return "no variant was mutated: on these targets the kernels have none with code of its "
               "own; add an LC_VARIANT, or choose another --target";
    const char *unused = find_unused_setting(study->request->settings, usage);
    return unused ? format("--set: %s", unused) : NULL;
}

const char *mutate_session(const struct session *session, score_list *scores)
{
    struct study study = {.request = session->request};
    const unsigned jobs = study.request->jobs;
    EACH (build, session->builds) {
        if (!can_trace(&(*build)->runner))
            return format("mutate needs QEMU, and the target %s runs without it; choose another "
                          "--target",
                          (*build)->recipe.target->name);
        add_subjects(&study, *build);
    }
    const char *error =
        run_workers("checking", study.subjects.count, jobs, prepare_subjects, &study);
    error = error ? error : list_mutants(&study);
    error = error ? error : run_workers("mutating", study.mutants.count, jobs, try_mutants, &study);
    if (error)
        return error;

    const struct mutant *mutants = study.mutants.items;
    EACH (subject, study.subjects) {
        PUSH(*scores, score_of(subject, mutants));
        mutants += subject->mutations.count;
    }
    return NULL;
}
